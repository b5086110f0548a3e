// Two caches and the home over an unordered network keep SWMR and the data-value invariant.
//
// The caches and the home are anything that their contracts allow, and so the RTL too, which other
// proofs show to keep them. Here each one's surroundings are shown to keep the other side.
`include "hearth_proof.svh"

module hearth_system_proof
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter bit Options = 1'b1
) (
    input logic                  clk_i,
    input logic     [      20:0] choices_i,
    input sent_t    [Caches-1:0] sent_i,
    input ready_t   [Caches-1:0] offered_ready_i,
    input answer_t  [Caches-1:0] answer_i,
    input step_t                 step_i,
    input offered_t              home_sent_i,
    input logic     [       2:0] addressee_i
);

  `FIRST_CYCLE_RESET

  localparam config_t Cfg = minimal(Options);

  offered_t [Caches-1:0] offered;
  ready_t [Caches-1:0] sent_ready;
  rights_t [Caches-1:0] rights;
  message_t [2:0] received;
  logic [2:0] sender, home_ready;

  for (genvar n = 0; n < Caches; n++) begin : gen_cache
    hearth_cache_contract #(
        .Cfg(Cfg),
        .FreeCache(1'b1)
    ) u_contract (
        .clk_i,
        .rst_i,
        .sent_i         (sent_i[n]),
        .sent_ready_i   (sent_ready[n]),
        .offered_i      (offered[n]),
        .offered_ready_i(offered_ready_i[n]),
        .answer_i       (answer_i[n]),
        .rights_o       (rights[n])
    );
  end

  hearth_unordered_network u_network (
      .clk_i,
      .rst_i,
      .choices_i,
      .sent_i         (sent_i),
      .sent_ready_o   (sent_ready),
      .offered_o      (offered),
      .offered_ready_i(offered_ready_i),
      .received_o     (received),
      .sender_o       (sender),
      .home_sent_i    (home_sent_i),
      .addressee_i    (addressee_i),
      .home_ready_o   (home_ready)
  );

  hearth_home_contract #(
      .Cfg(Cfg),
      .FreeHome(1'b1)
  ) u_contract (
      .clk_i,
      .rst_i,
      .step_i      (step_i),
      .received_i  (received),
      .sender_i    (sender),
      .sent_i      (home_sent_i),
      .addressee_i (addressee_i),
      .sent_ready_i(home_ready)
  );

  // The value of each line's last store, in the order of the answers.
  logic [Lines-1:0] last_q;

  always_ff @(posedge clk_i) begin
    for (int unsigned n = 0; n < Caches; n++) begin
      if (answer_i[n].valid && answer_i[n].access.kind inside {Store, Swap}) begin
        last_q[answer_i[n].access.line] <= answer_i[n].access.value;
      end
    end
    if (rst_i) last_q <= '0;
  end

  for (genvar n = 0; n < Caches; n++) begin : gen_invariant
    logic loads;
    assign loads = answer_i[n].valid && answer_i[n].access.kind inside {Load, Swap};

    `PROVE(Swmr, (rights[n].write & rights[1-n].read) == '0)
    `PROVE(CopiesAreCurrent, (rights[n].read & (rights[n].value ^ last_q)) == '0)
    `PROVE(LoadsAreCurrent, loads -> answer_i[n].read == last_q[answer_i[n].access.line])
  end

  `REACH(ShareAWrittenLine, |(rights[0].read & rights[1].read & last_q))
  `REACH(Invalidates, offered[0].forward.valid && offered[0].forward.kind == Inv)

endmodule
