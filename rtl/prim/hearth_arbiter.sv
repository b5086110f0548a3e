// A round-robin choice. The grant follows the requests within the cycle.
module hearth_arbiter
  import hearth_pkg::*;
#(
    parameter int unsigned Count = 2
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic [Count-1:0] request_i,
    input  logic             used_i,     // the grant was used, so its holder goes to the back
    output logic [Count-1:0] grant_o     // one bit, or none
);

  logic [Count-1:0] first_in_turn_q, in_turn, candidates, above;

  assign in_turn = request_i & first_in_turn_q;
  assign candidates = |in_turn ? in_turn : request_i;
  assign above = Count'(above_lowest(bits_t'(candidates), Count));
  assign grant_o = candidates & ~above;

  always_ff @(posedge clk_i) begin
    if (rst_i) first_in_turn_q <= '0;
    else if (used_i) first_in_turn_q <= above;
  end

endmodule
