// Any item that is pushed comes out unchanged, after just those that were ahead of it.
`include "hearth_proof.svh"

module hearth_fifo_proof #(
    parameter int unsigned Depth = 4,
    parameter bit FallThrough = 1'b0
) (
    input logic       clk_i,
    input logic       push_i,
    input logic [1:0] data_i,
    input logic       ready_i,
    input logic       follow_i  // pick this push as the item to follow
);

  `FIRST_CYCLE_RESET

  typedef logic [$clog2(Depth+1)-1:0] count_t;

  count_t count, count_q, ahead, ahead_q;
  logic [1:0] data, item, item_q;
  logic valid, pop, following, following_q;

  hearth_fifo #(
      .Width(2),
      .Depth(Depth),
      .FallThrough(FallThrough)
  ) u_fifo (
      .*,
      .valid_o(valid),
      .data_o (data),
      .count_o(count)
  );

  assign pop = valid && ready_i;
  assign following = following_q || (push_i && follow_i);
  assign {ahead, item} = following_q ? {ahead_q, item_q} : {count_q, data_i};

  always_ff @(posedge clk_i) begin
    count_q <= rst_i ? '0 : count_q + count_t'(push_i) - count_t'(pop);
    following_q <= !rst_i && following && !(pop && ahead == '0);
    ahead_q <= ahead - count_t'(pop);
    item_q <= item;
  end

  `GIVEN(PusherHasRoom, push_i -> count_q != count_t'(Depth))
  `PROVE(Counts, count == count_q)
  `PROVE(OffersWhatItHas, valid == (count_q != '0 || (FallThrough && push_i)))
  `PROVE(KeepsOrderAndData, following && valid && ahead == '0 -> data == item)
  `REACH(FollowsTheLastOfAFullQueue, following_q && ahead_q == count_t'(Depth - 1))

endmodule
