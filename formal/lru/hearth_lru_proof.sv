// The victim is the candidate that was used longest ago, as a list in order of use has it.
`include "hearth_proof.svh"

module hearth_lru_proof #(
    parameter int unsigned Ways = 4
) (
    input logic                    clk_i,
    input logic [        Ways-1:0] candidates_i,
    input logic                    touches_i,
    input logic [$clog2(Ways)-1:0] way_i,
    input logic                    set_i          // the list follows set 0
);

  `FIRST_CYCLE_RESET

  logic [Ways-1:0] oldest, expected;
  logic [Ways-1:0][$clog2(Ways)-1:0] age_q;

  hearth_cache_lru #(
      .Sets(2),
      .Ways(Ways)
  ) u_lru (
      .clk_i,
      .read_set_i (1'b0),
      .candidates_i,
      .oldest_o   (oldest),
      .write_set_i(set_i && !rst_i),
      .touch_i    (rst_i ? '1 : Ways'(touches_i) << way_i)
  );

  always_ff @(posedge clk_i) begin
    for (int unsigned way = 0; way < Ways; way++) begin
      if (touches_i && !set_i && age_q[way] <= age_q[way_i]) begin
        age_q[way] <= way == way_i ? '0 : age_q[way] + 1'b1;
      end
      if (rst_i) age_q[way] <= Ways - 1 - way;
    end
  end

  always_comb begin
    expected = '0;
    for (int unsigned age = 0; age < Ways; age++) begin
      for (int unsigned way = 0; way < Ways; way++) begin
        if (candidates_i[way] && age_q[way] == age) expected = Ways'(1) << way;
      end
    end
  end

  `PROVE(PicksTheOldest, oldest == expected)
  `REACH(LastWayGetsOldest, &candidates_i && oldest[Ways-1])

endmodule
