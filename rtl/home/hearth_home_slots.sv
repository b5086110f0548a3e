// The open transactions of a bank: which set each owns, and how far it is through its plan.
// Replies land here directly, without a pass.
module hearth_home_slots
  import hearth_pkg::*;
  import hearth_home_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Slots = Cfg.home_slots,
    localparam int unsigned Sets = bank_sets(Cfg),
    localparam type set_t = logic [index_bits(Sets)-1:0],
    localparam type slots_t = logic [Slots-1:0],
    localparam type caches_t = logic [Cfg.caches-1:0]
) (
    input  logic    clk_i,
    input  logic    rst_i,
    // Stage 1: a new request takes a free slot, unless one owns its set already.
    input  logic    s1_new_i,
    input  set_t    s1_set_i,
    output slots_t  s1_owner_o,
    output slots_t  s1_free_o,         // the one it takes
    output slots_t  open_o,
    // Stage 2: the plan of a pass.
    input  slots_t  s2_slot_i,
    input  plan_t   s2_plan_i,
    input  caches_t s2_acks_i,
    // Actions that may be done now, and the slots whose action is being done.
    output slots_t  ack_due_o,
    output slots_t  grant_due_o,
    output slots_t  stash_due_o,
    output slots_t  write_back_due_o,
    output slots_t  fetch_due_o,
    input  slots_t  acted_i,
    // What arrives.
    input  logic    ack_valid_i,
    input  head_t   ack_head_i,
    input  slots_t  data_written_i,
    input  slots_t  answered_i,
    input  slots_t  failed_i,
    output slots_t  failed_o,
    // At the end of its plan a slot passes again, or serves a request that waits, or closes.
    input  slots_t  wanted_i,          // a request waits for it, or is about to
    output slots_t  done_o,
    output slots_t  passes_again_o,
    input  slots_t  resumed_i,
    output logic    quiet_o
);

  slots_t open_q, in_pass_q, needs_data_q, needs_answer_q, passes_again_q, failed_q;
  slots_t ack_q, grant_q, stash_q, write_back_q, fetch_q;
  set_t set_q[Slots];
  slots_t needs_acks_q;
  caches_t acks_q[Slots];

  slots_t acked, replied, has_action, taken, by_ack;
  caches_t acker;

  assign by_ack = ack_valid_i ? slots_t'(one_hot(6'(ack_head_i.slot), Slots)) : '0;
  assign acked  = ack_head_i.kind == InvAck ? by_ack : '0;
  assign acker  = caches_t'(one_hot(ack_head_i.src, Cfg.caches));

  always_comb begin
    for (int unsigned s = 0; s < Slots; s++) begin
      s1_owner_o[s] = s1_new_i && open_q[s] && set_q[s] == s1_set_i;
    end
  end

  assign s1_free_o = slots_t'(lowest(bits_t'(slots_t'(~open_q)), Slots));
  assign taken = s1_new_i && s1_owner_o == '0 ? s1_free_o : '0;
  assign open_o = open_q;

  // A three-hop FwdS needs Data but has no action, so Installed may come first.
  assign replied = ~(needs_acks_q | needs_data_q);
  assign has_action = ack_q | grant_q | stash_q | write_back_q | fetch_q;
  assign ack_due_o = ack_q & replied;
  assign grant_due_o = grant_q & replied;
  assign stash_due_o = stash_q;
  assign write_back_due_o = write_back_q;
  assign fetch_due_o = fetch_q;
  assign done_o = open_q & replied & ~(in_pass_q | has_action | needs_answer_q);
  assign passes_again_o = passes_again_q;
  assign failed_o = failed_q;
  assign quiet_o = ((has_action & replied) | done_o | in_pass_q) == '0;

  function automatic slots_t planned(logic bit_of_plan);
    return bit_of_plan ? s2_slot_i : '0;
  endfunction

  slots_t data_came, answer_came;
  assign data_came   = data_written_i | (ack_head_i.kind == Data ? by_ack : '0);
  assign answer_came = answered_i | (ack_head_i.kind inside {InvAck, Data} ? '0 : by_ack);

  // A pass finds all of these clear, so its plan only has to set bits.
  always_ff @(posedge clk_i) begin
    open_q <= (open_q & ~(done_o & ~passes_again_q & ~wanted_i)) | taken;
    in_pass_q <= (in_pass_q & ~s2_slot_i) | taken | resumed_i;
    needs_data_q <= (needs_data_q & ~data_came) | planned(s2_plan_i.needs_data);
    ack_q <= (ack_q & ~acted_i) | planned(s2_plan_i.action.ack);
    grant_q <= (grant_q & ~acted_i) | planned(s2_plan_i.action.grant);
    stash_q <= (stash_q & ~acted_i) | planned(s2_plan_i.action.stash);
    write_back_q <= (write_back_q & ~acted_i) | planned(s2_plan_i.action.write_back);
    fetch_q <= (fetch_q & ~acted_i) | planned(s2_plan_i.action.fetch);
    needs_answer_q <= (needs_answer_q & ~answer_came) | planned(s2_plan_i.needs_answer);
    passes_again_q <= (passes_again_q & ~s2_slot_i) | planned(s2_plan_i.passes_again);
    failed_q <= (failed_q & ~s2_slot_i) | failed_i | (ack_head_i.kind == StashNack ? by_ack : '0);
    for (int unsigned s = 0; s < Slots; s++) begin
      if (!open_q[s]) set_q[s] <= s1_set_i;
      if (s2_slot_i[s]) begin
        acks_q[s] <= s2_acks_i;
        needs_acks_q[s] <= s2_acks_i != '0;
      end else if (acked[s]) begin
        acks_q[s] <= acks_q[s] & ~acker;
        needs_acks_q[s] <= (acks_q[s] & ~acker) != '0;
      end
    end
    if (rst_i) begin
      open_q <= '0;
      in_pass_q <= '0;
      needs_acks_q <= '0;
      needs_data_q <= '0;
      ack_q <= '0;
      grant_q <= '0;
      stash_q <= '0;
      write_back_q <= '0;
      fetch_q <= '0;
      needs_answer_q <= '0;
      passes_again_q <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      NewRequestFindsASlot : assert (!s1_new_i || !(&open_q));
      InvAckIsAwaited : assert ((acked & ~needs_acks_q) == '0);
      DataIsAwaited : assert ((data_came & ~needs_data_q) == '0);
      AnswerIsAwaited : assert ((answer_came & ~needs_answer_q) == '0);
    end
  end

endmodule
