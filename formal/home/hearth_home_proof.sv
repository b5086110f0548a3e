// The home keeps its contract, whatever memory does and whatever else the contract allows.
`include "hearth_proof.svh"

module hearth_home_proof
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter bit Options = 1'b1
) (
    input logic           clk_i,
    input logic     [4:0] memory_moves_i,
    input message_t [2:0] received_i,
    input logic     [2:0] sender_i,
    input ready_t         sent_ready_i
);

  `FIRST_CYCLE_RESET

  step_t step;
  offered_t sent;
  logic [2:0] addressee;

  hearth_minimal_home #(
      .Cfg(minimal(Options))
  ) u_home (
      .*,
      .step_o(step),
      .sent_o(sent),
      .addressee_o(addressee)
  );

  hearth_home_contract #(
      .Cfg(minimal(Options)),
      .FreeCaches(1'b1)
  ) u_contract (
      .*,
      .step_i(step),
      .sent_i(sent),
      .addressee_i(addressee)
  );

  `SHORTCUT(NothingStalls, memory_moves_i == '1 && sent_ready_i == '1)
  `REACH(Recalls, step.valid && step.recall)
  `REACH(GrantsAWrittenLine, sent.data.valid && sent.data.value)
  `REACH(Invalidates, sent.forward.valid && sent.forward.kind == Inv)

endmodule
