// The arbiter grants one of its requests, and one that stays is granted before any other is twice.
`include "hearth_proof.svh"

module hearth_arbiter_proof #(
    parameter int unsigned Count = 6
) (
    input logic             clk_i,
    input logic [Count-1:0] request_i,
    input logic             used_i
);

  `FIRST_CYCLE_RESET

  logic [Count-1:0] grant;

  hearth_arbiter #(
      .Count(Count)
  ) u_arbiter (
      .*,
      .grant_o(grant)
  );

  `PROVE(GrantsOneIfAsked, $countones(grant) == (request_i != '0) && (grant & ~request_i) == '0)

  for (genvar n = 0; n < Count; n++) begin : gen_waiter
    logic [Count-1:0] ahead_q;

    always_ff @(posedge clk_i) begin
      if (used_i) ahead_q <= ahead_q | grant;
      if (rst_i || !request_i[n] || (used_i && grant[n])) ahead_q <= '0;
    end

    `PROVE(NobodyGoesAheadTwice, request_i[n] -> (ahead_q & grant) == '0)
    `REACH(WaitsForAllOthers, $countones(ahead_q) == Count - 1)
  end

endmodule
