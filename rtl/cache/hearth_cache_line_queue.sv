// Whole lines on their way out of a cache. A line may start to leave after its first beat,
// because the pipeline delivers the others in the cycles that follow.
module hearth_cache_line_queue
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    parameter int unsigned Lines = 4,
    localparam type beat_t = logic [Cfg.link_bits-1:0],
    localparam type strb_t = logic [Cfg.link_bits/8-1:0]
) (
    input  logic  clk_i,
    input  logic  rst_i,
    input  logic  push_i,         // with the first beat
    input  head_t head_i,
    input  logic  to_home_too_i,  // afterwards, send the same line to the home as Data
    input  beat_t data_i,
    input  strb_t strb_i,
    output logic  valid_o,
    input  logic  ready_i,
    output head_t head_o,
    output beat_t data_o,
    output strb_t strb_o,
    output logic  left_o          // the oldest line's very last beat is leaving
);

  localparam int unsigned Beats = line_beats(Cfg);
  localparam int unsigned Rows = Lines * Beats;
  typedef logic [index_bits(Rows)-1:0] row_t;
  localparam row_t BeatMask = row_t'(Beats - 1);

  function automatic row_t after(row_t row);
    return row == row_t'(Rows - 1) ? '0 : row + 1'b1;
  endfunction

  row_t write_q, read_q;
  logic writing, to_home_too, repeating_q, repeats;
  head_t oldest;

  assign writing = push_i || (write_q & BeatMask) != '0;
  assign repeats = Cfg.three_hop && to_home_too && !repeating_q;
  assign left_o  = valid_o && ready_i && head_o.last && !repeats;

  hearth_fifo #(
      .Width(1 + $bits(head_t)),
      .Depth(Lines)
  ) u_heads (
      .clk_i,
      .rst_i,
      .push_i,
      .data_i ({to_home_too_i, head_i}),
      .valid_o,
      .ready_i(left_o),
      .data_o ({to_home_too, oldest}),
      .count_o()
  );

  hearth_ram #(
      .Width(Cfg.link_bits),
      .Depth(Rows)
  ) u_data (
      .clk_i,
      .write_i     (writing),
      .write_addr_i(write_q),
      .write_data_i(data_i),
      .read_addr_i (read_q),
      .read_data_o (data_o)
  );

  hearth_ram #(
      .Width(Cfg.link_bits / 8),
      .Depth(Rows)
  ) u_strobes (
      .clk_i,
      .write_i     (writing),
      .write_addr_i(write_q),
      .write_data_i(strb_i),
      .read_addr_i (read_q),
      .read_data_o (strb_o)
  );

  always_comb begin
    head_o = oldest;
    head_o.last = (read_q & BeatMask) == BeatMask;
    if (repeating_q) begin
      head_o.kind = Data;
      head_o.dst  = HomeNode;
    end
  end

  always_ff @(posedge clk_i) begin
    if (writing) write_q <= after(write_q);
    if (valid_o && ready_i) begin
      read_q <= head_o.last && repeats ? read_q & ~BeatMask : after(read_q);
      if (head_o.last) repeating_q <= repeats;
    end
    if (rst_i) begin
      write_q <= '0;
      read_q <= '0;
      repeating_q <= 1'b0;
    end
  end

endmodule
