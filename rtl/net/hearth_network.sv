// The default network: crossbars that take one cycle, with separate wires for requests, forwards,
// responses with data and responses without. Requesters are the caches, then the I/O port.
module hearth_network
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Caches = Cfg.caches,
    localparam int unsigned Requesters = Caches + 1,
    localparam int unsigned Banks = Cfg.home_banks,
    // The data channel joins every node: the requesters, then the banks.
    localparam int unsigned Nodes = Requesters + Banks,
    localparam type beat_t = logic [Cfg.link_bits-1:0],
    localparam type strb_t = logic [Cfg.link_bits/8-1:0]
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    // Requests, and acks to the home. The banks are always ready.
    input  logic  [Requesters-1:0] req_valid_i,
    output logic  [Requesters-1:0] req_ready_o,
    input  head_t                  req_head_i      [Requesters],
    output logic  [     Banks-1:0] req_valid_o,
    output head_t                  req_head_o      [     Banks],
    input  logic  [Requesters-1:0] up_ack_valid_i,
    output logic  [Requesters-1:0] up_ack_ready_o,
    input  head_t                  up_ack_head_i   [Requesters],
    output logic  [     Banks-1:0] up_ack_valid_o,
    output head_t                  up_ack_head_o   [     Banks],
    // Forwards, and acks from the home.
    input  logic  [     Banks-1:0] fwd_valid_i,
    output logic  [     Banks-1:0] fwd_ready_o,
    input  head_t                  fwd_head_i      [     Banks],
    input  beat_t                  fwd_data_i      [     Banks],
    output logic  [    Caches-1:0] fwd_valid_o,
    input  logic  [    Caches-1:0] fwd_ready_i,
    output head_t                  fwd_head_o      [    Caches],
    output beat_t                  fwd_data_o      [    Caches],
    input  logic  [     Banks-1:0] down_ack_valid_i,
    output logic  [     Banks-1:0] down_ack_ready_o,
    input  head_t                  down_ack_head_i [     Banks],
    output logic  [Requesters-1:0] down_ack_valid_o,
    input  logic  [Requesters-1:0] down_ack_ready_i,
    output head_t                  down_ack_head_o [Requesters],
    // Responses with data.
    input  logic  [     Nodes-1:0] data_valid_i,
    output logic  [     Nodes-1:0] data_ready_o,
    input  head_t                  data_head_i     [     Nodes],
    input  beat_t                  data_i          [     Nodes],
    input  strb_t                  data_strb_i     [     Nodes],
    output logic  [     Nodes-1:0] data_valid_o,
    input  logic  [     Nodes-1:0] data_ready_i,
    output head_t                  data_head_o     [     Nodes],
    output beat_t                  data_o          [     Nodes],
    output strb_t                  data_strb_o     [     Nodes]
);

  typedef logic [Banks-1:0] banks_t;
  typedef logic [Requesters-1:0] requesters_t;

  function automatic banks_t to_bank(head_t head);
    return banks_t'(1) << 32'(head.line) % Banks;
  endfunction

  function automatic requesters_t to_requester(head_t head);
    return requesters_t'(one_hot(head.dst, Requesters));
  endfunction

  // Data goes to and from the home, and with three hops from one cache to another.
  function automatic logic [Nodes*Nodes-1:0] data_paths();
    logic [Nodes*Nodes-1:0] wired = '0;
    for (int unsigned to = 0; to < Nodes; to++) begin
      for (int unsigned from = 0; from < Nodes; from ++) begin
        wired[to*Nodes+from] = (to < Requesters) != (from < Requesters) ||
            (Cfg.three_hop && to < Caches && from < Caches && to != from);
      end
    end
    return wired;
  endfunction

  localparam int unsigned HeadBits = $bits(head_t);
  localparam int unsigned FwdBits = HeadBits + Cfg.link_bits;
  localparam int unsigned DataBits = FwdBits + Cfg.link_bits / 8;

  banks_t req_route[Requesters], up_ack_route[Requesters];
  requesters_t down_ack_route[Banks];
  logic [Caches-1:0] fwd_route[Banks];
  logic [Nodes-1:0] data_route[Nodes], data_last;
  logic [FwdBits-1:0] fwd_in[Banks], fwd_out[Caches];
  logic [DataBits-1:0] data_in[Nodes], data_out[Nodes];
  banks_t fwd_last;

  for (genvar n = 0; n < Requesters; n++) begin : gen_requester
    assign req_route[n] = to_bank(req_head_i[n]);
    assign up_ack_route[n] = to_bank(up_ack_head_i[n]);
  end

  for (genvar n = 0; n < Banks; n++) begin : gen_bank
    assign down_ack_route[n] = to_requester(down_ack_head_i[n]);
    assign fwd_route[n] = Caches'(to_requester(fwd_head_i[n]));
    assign fwd_last[n] = fwd_head_i[n].last;
    assign fwd_in[n] = {fwd_data_i[n], fwd_head_i[n]};
  end

  for (genvar n = 0; n < Caches; n++) begin : gen_cache
    assign {fwd_data_o[n], fwd_head_o[n]} = fwd_out[n];
  end

  for (genvar n = 0; n < Nodes; n++) begin : gen_node
    logic to_home;
    banks_t bank;
    requesters_t requester;
    assign to_home = n < Requesters && (data_head_i[n].dst & HomeNode) == HomeNode;
    assign bank = to_bank(data_head_i[n]);
    assign requester = to_requester(data_head_i[n]);
    assign data_route[n] = to_home ? {bank, requesters_t'(0)} : Nodes'(requester);
    assign data_last[n] = data_head_i[n].last;
    assign data_in[n] = {data_strb_i[n], data_i[n], data_head_i[n]};
    assign {data_strb_o[n], data_o[n], data_head_o[n]} = data_out[n];
  end

  hearth_crossbar #(
      .Inputs (Requesters),
      .Outputs(Banks),
      .Width  (HeadBits)
  ) u_requests (
      .clk_i,
      .rst_i,
      .in_valid_i (req_valid_i),
      .in_ready_o (req_ready_o),
      .in_route_i (req_route),
      .in_last_i  ('1),
      .in_data_i  (req_head_i),
      .out_valid_o(req_valid_o),
      .out_ready_i('1),
      .out_data_o (req_head_o)
  );

  hearth_crossbar #(
      .Inputs (Requesters),
      .Outputs(Banks),
      .Width  (HeadBits)
  ) u_up_acks (
      .clk_i,
      .rst_i,
      .in_valid_i (up_ack_valid_i),
      .in_ready_o (up_ack_ready_o),
      .in_route_i (up_ack_route),
      .in_last_i  ('1),
      .in_data_i  (up_ack_head_i),
      .out_valid_o(up_ack_valid_o),
      .out_ready_i('1),
      .out_data_o (up_ack_head_o)
  );

  hearth_crossbar #(
      .Inputs(Banks),
      .Outputs(Caches),
      .Width(FwdBits),
      .Bursts(Banks > 1),
      .FullRate(1'b0)
  ) u_forwards (
      .clk_i,
      .rst_i,
      .in_valid_i (fwd_valid_i),
      .in_ready_o (fwd_ready_o),
      .in_route_i (fwd_route),
      .in_last_i  (fwd_last),
      .in_data_i  (fwd_in),
      .out_valid_o(fwd_valid_o),
      .out_ready_i(fwd_ready_i),
      .out_data_o (fwd_out)
  );

  hearth_crossbar #(
      .Inputs (Banks),
      .Outputs(Requesters),
      .Width  (HeadBits)
  ) u_down_acks (
      .clk_i,
      .rst_i,
      .in_valid_i (down_ack_valid_i),
      .in_ready_o (down_ack_ready_o),
      .in_route_i (down_ack_route),
      .in_last_i  ('1),
      .in_data_i  (down_ack_head_i),
      .out_valid_o(down_ack_valid_o),
      .out_ready_i(down_ack_ready_i),
      .out_data_o (down_ack_head_o)
  );

  hearth_crossbar #(
      .Inputs(Nodes),
      .Outputs(Nodes),
      .Width(DataBits),
      .Wired(data_paths()),
      .Bursts(1'b1),
      .ChoosesAhead(1'b1),
      .Favourite(Requesters)
  ) u_data (
      .clk_i,
      .rst_i,
      .in_valid_i (data_valid_i),
      .in_ready_o (data_ready_o),
      .in_route_i (data_route),
      .in_last_i  (data_last),
      .in_data_i  (data_in),
      .out_valid_o(data_valid_o),
      .out_ready_i(data_ready_i),
      .out_data_o (data_out)
  );

endmodule
