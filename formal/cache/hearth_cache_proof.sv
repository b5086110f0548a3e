// The cache keeps its contract, whatever the core does and whatever else the contract allows.
`include "hearth_proof.svh"

module hearth_cache_proof
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter bit Options = 1'b1,
    parameter node_t Node = '0
) (
    input logic     clk_i,
    input logic     access_valid_i,
    input access_t  access_i,
    input ready_t   sent_ready_i,
    input offered_t offered_i
);

  `FIRST_CYCLE_RESET

  sent_t   sent;
  ready_t  offered_ready;
  answer_t answer;
  rights_t rights;

  hearth_minimal_cache #(
      .Cfg (minimal(Options)),
      .Node(Node)
  ) u_cache (
      .*,
      .answer_o       (answer),
      .sent_o         (sent),
      .offered_ready_o(offered_ready),
      .rights_i       (rights)
  );

  hearth_cache_contract #(
      .Cfg(minimal(Options)),
      .FreeHome(1'b1)
  ) u_contract (
      .*,
      .sent_i         (sent),
      .offered_ready_i(offered_ready),
      .answer_i       (answer),
      .rights_o       (rights)
  );

  message_t [2:0] sends;
  assign sends = {sent.request, sent.ack, sent.data};

  for (genvar lane = 0; lane < 3; lane++) begin : gen_lane
    hearth_handshake #(
        .Width($bits(message_t))
    ) u_sent (
        .clk_i,
        .rst_i,
        .valid_i(sends[lane].valid),
        .ready_i(sent_ready_i[lane]),
        .data_i (sends[lane])
    );
  end

  `REACH(WritesBack, sent.data.valid && sent.data.kind == WriteData && sent.data.value)
  `REACH(SwapReadsAOne, answer.valid && answer.access.kind == Swap && answer.read)
  `REACH(PutCrossesAForward, sent.request.valid && sent.request.kind == PutM && sent.data.valid)

  logic upgrades, loses;
  assign upgrades = sent.request.valid && sent.request.kind == GetM;
  assign loses = sent.ack.valid && sent.ack.kind == InvAck;

  `REACH(UpgradeLosesItsCopy, upgrades && loses && sent.ack.line == sent.request.line)

endmodule
