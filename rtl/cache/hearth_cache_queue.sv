// Keeps a core's requests until the pipeline has finished with them. The pipeline never stalls:
// a request that cannot go on is replayed from here, together with those behind it.
module hearth_cache_queue
  import hearth_pkg::*;
#(
    parameter int unsigned WordBits = 32
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic                     valid_i,
    output logic                     ready_o,
    input  core_req_t                req_i,
    input  logic      [WordBits-1:0] wdata_i,
    // Stage 0. With nothing older to offer, the port's request is offered in the cycle it arrives.
    output logic                     offer_o,
    output core_req_t                offered_o,
    input  logic                     take_i,
    // Stage 1: the request that was offered in the cycle before.
    output core_req_t                s1_req_o,
    output logic      [WordBits-1:0] s1_wdata_o,
    // Stage 2: the oldest request's fate.
    input  logic                     retire_i,
    input  logic                     replay_i,
    input  logic                     sleep_i,     // offer nothing until wake_i
    input  logic                     wake_i,
    output logic                     quiet_o
);

  // Three are in the pipeline at full rate. The fourth lets ready_o ignore what retires.
  localparam int unsigned Depth = 4;

  logic [2:0] write_q, offer_q, retire_q;
  logic [1:0] s1_index_q;
  logic asleep_q, push, backlog;
  core_req_t queued;

  assign ready_o = write_q != (retire_q ^ 3'b100);
  assign push = valid_i && ready_o;
  assign backlog = offer_q != write_q;
  assign offer_o = !asleep_q && (backlog || push);
  assign offered_o = backlog ? queued : req_i;
  assign quiet_o = asleep_q || !backlog;

  hearth_ram #(
      .Width($bits(core_req_t)),
      .Depth(Depth)
  ) u_requests (
      .clk_i,
      .write_i     (push),
      .write_addr_i(write_q[1:0]),
      .write_data_i(req_i),
      .read_addr_i (offer_q[1:0]),
      .read_data_o (queued)
  );

  hearth_ram #(
      .Width(WordBits),
      .Depth(Depth)
  ) u_words (
      .clk_i,
      .write_i     (push),
      .write_addr_i(write_q[1:0]),
      .write_data_i(wdata_i),
      .read_addr_i (s1_index_q),
      .read_data_o (s1_wdata_o)
  );

  always_ff @(posedge clk_i) begin
    s1_index_q <= offer_q[1:0];
    s1_req_o   <= offered_o;
    if (push) write_q <= write_q + 1'b1;
    if (retire_i) retire_q <= retire_q + 1'b1;
    if (replay_i) offer_q <= retire_q;
    else if (take_i) offer_q <= offer_q + 1'b1;
    asleep_q <= (asleep_q || sleep_i) && !wake_i;
    if (rst_i) begin
      write_q  <= '0;
      offer_q  <= '0;
      retire_q <= '0;
      asleep_q <= 1'b0;
    end
  end

endmodule
