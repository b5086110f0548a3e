// The home's protocol: what one pass does, given the directory entry it found. It has no state.
// The entry takes its final value as the forwards go out; the slot keeps the set busy until that
// value has come true.
module hearth_home_rules
  import hearth_pkg::*;
  import hearth_home_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam type caches_t = logic [Cfg.caches-1:0]
) (
    input  head_t    request_i,
    input  caches_t  requester_i,    // one bit; none for the I/O port
    input  stage_e   stage_i,
    input  logic     failed_i,       // the last answer was an error or a StashNack
    input  logic     lost_i,
    input  entry_t   entry_i,        // the line's own, or that of the way in hand; zero if neither
    input  logic     dirty_i,
    input  logic     set_empty_i,
    input  logic     set_full_i,
    input  logic     stash_busy_i,
    output stage_e   stage_o,
    output logic     lost_o,
    output logic     write_entry_o,
    output entry_t   entry_o,
    output plan_t    plan_o,
    output message_e reply_o,        // what the plan's ack or grant sends
    output logic     reply_flag_o,
    output caches_t  targets_o,      // each gets a forward:
    output message_e forward_o,
    output logic     direct_o,
    output commit_t  commit_o        // the steps only
);

  message_e kind;
  caches_t holders, others;
  logic whole_set, flushes;

  assign kind = request_i.kind;
  assign holders = caches_t'(entry_i.holders);
  assign others = holders & ~requester_i;
  assign whole_set = kind == Flush && request_i.flag;
  assign flushes = kind inside {Flush, Recall};

  function automatic caches_t only(logic [4:0] cache);
    return caches_t'(one_hot(6'(cache), Cfg.caches));
  endfunction

  // The part of the protocol that this pass applies.
  logic fresh, puts, looks_up_flush, needs_line, misses, serves;
  logic evicts, revokes, writes_back, drops, fetches;

  assign fresh = stage_i == Fresh;
  assign puts = fresh && kind inside {PutS, PutM};
  assign looks_up_flush = fresh && flushes;
  assign needs_line = fresh && !puts && !flushes;
  assign misses = needs_line && !entry_i.valid;
  assign serves = (needs_line && entry_i.valid) || (stage_i == Fetched && !failed_i);
  assign evicts = stage_i inside {Chosen, Revoked, WrittenBack};
  assign revokes = evicts && |holders;
  assign writes_back = evicts && !revokes && dirty_i && stage_i != WrittenBack;
  assign drops = evicts && !revokes && !writes_back;
  assign fetches = (misses && !set_full_i) || (drops && !flushes);

  logic write_failed, flush_finds_line, sends_forwarder, writes_line;

  assign write_failed = stage_i == WrittenBack && failed_i;
  assign flush_finds_line = whole_set ? !set_empty_i : entry_i.valid;
  assign sends_forwarder = Cfg.forwarder && entry_i.forwarded && kind == GetS;
  assign writes_line = kind inside {WriteLine, WriteStash};

  always_comb begin
    stage_o = Served;
    lost_o = lost_i || write_failed;
    write_entry_o = serves || puts || evicts;
    entry_o = entry_i;
    plan_o = '0;
    reply_o = GrantM;
    reply_flag_o = 1'b0;
    targets_o = '0;
    forward_o = entry_i.owned ? FwdM : Inv;
    direct_o = 1'b0;

    // Revoking every copy.
    if (revokes || (serves && writes_line)) begin
      targets_o = holders;
      plan_o.needs_data = entry_i.owned;
      entry_o = '{valid: 1'b1, default: '0};
    end

    if (puts) begin
      // A Put that a forward overtook finds its sender gone from the entry, or a mere sharer.
      entry_o.holders = 32'(others);
      entry_o.owned = entry_i.owned && |others;
      entry_o.forwarded = entry_i.forwarded && |(only(entry_i.forwarder) & others);
      reply_o = PutAck;
      reply_flag_o = kind == PutM && entry_i.owned && !(|others);
      plan_o.action.ack = 1'b1;
      plan_o.needs_answer = reply_flag_o;
    end

    if (serves) begin
      entry_o.valid = 1'b1;
      plan_o.needs_answer = kind != Prefetch;
      unique case (kind)
        GetS, ReadOnce: begin
          forward_o = FwdS;
          direct_o = Cfg.three_hop && kind == GetS;
          targets_o = entry_i.owned ? holders : sends_forwarder ? only(entry_i.forwarder) : '0;
          plan_o.needs_data = entry_i.owned;
          plan_o.action.grant = !(direct_o && (entry_i.owned || sends_forwarder));
          entry_o.holders = 32'(holders) | 32'(requester_i);
          entry_o.owned = Cfg.exclusive && kind == GetS && !(|holders);
          if (kind == GetS) begin
            entry_o.forwarded = Cfg.forwarder && !entry_o.owned;
            entry_o.forwarder = 5'(request_i.src);
          end
          if (kind == ReadOnce) reply_o = DataOnce;
          else reply_o = entry_o.owned ? GrantE : Cfg.forwarder ? GrantF : GrantS;
        end
        GetM: begin
          direct_o = Cfg.three_hop && entry_i.owned;
          targets_o = others;
          plan_o.needs_data = entry_i.owned && !direct_o;
          plan_o.action.ack = Cfg.bare_upgrade && |(holders & requester_i);
          plan_o.action.grant = !direct_o && !plan_o.action.ack;
          entry_o = '{valid: 1'b1, owned: 1'b1, holders: 32'(requester_i), default: '0};
        end
        WriteLine, WriteStash: begin
          reply_o = WriteAck;
          plan_o.action.ack = 1'b1;
          plan_o.passes_again = kind == WriteStash;
          if (kind == WriteStash) stage_o = Written;
        end
        default: ;  // Prefetch
      endcase
    end

    if (stage_i == Fetched && failed_i) begin
      reply_o = Error;
      plan_o.action.ack = kind != Prefetch;
      plan_o.needs_answer = kind != Prefetch;
    end

    // Stashing. One line at a time can be on its way out; another passes again until then.
    if (stage_i == Written) begin
      forward_o = Stash;
      targets_o = stash_busy_i ? '0 : only(5'(request_i.peer));
      plan_o.action.stash = !stash_busy_i;
      plan_o.needs_answer = !stash_busy_i;
      plan_o.passes_again = 1'b1;
      stage_o = stash_busy_i ? Written : Stashed;
    end
    if (stage_i == Stashed) begin
      write_entry_o   = !failed_i;
      entry_o.holders = 32'(only(5'(request_i.peer)));
    end

    // Emptying a way, to make room or for a flush.
    if ((misses && set_full_i) || (looks_up_flush && flush_finds_line)) begin
      stage_o = Chosen;
      plan_o.passes_again = 1'b1;
    end
    if (revokes || writes_back) begin
      stage_o = revokes ? Revoked : WrittenBack;
      plan_o.action.write_back = writes_back;
      plan_o.needs_answer = writes_back;
      plan_o.passes_again = 1'b1;
    end
    if (drops) entry_o = '0;
    if (drops && whole_set) begin
      stage_o = Fresh;
      plan_o.passes_again = 1'b1;
    end
    if (kind == Flush) begin
      reply_o = FlushAck;
      reply_flag_o = lost_o;
      plan_o.action.ack = (drops && !whole_set) || (looks_up_flush && !flush_finds_line);
    end

    if (fetches) begin
      stage_o = Fetched;
      plan_o.action.fetch = !writes_line || request_i.flag;
      plan_o.needs_answer = plan_o.action.fetch;
      plan_o.passes_again = 1'b1;
    end
  end

  // A Flush starts when it reaches its line. One for a whole set recalls each line first.
  always_comb begin
    commit_o = '0;
    commit_o.deliver = (fresh && kind == Prefetch) || stage_i == Stashed;
    commit_o.kind = stage_i != Stashed ? kind : failed_i ? StashNack : StashAck;
    commit_o.src = stage_i == Stashed ? request_i.peer : request_i.src;
    if (kind == Flush) commit_o.start = fresh ? !flush_finds_line : stage_i == Chosen && !whole_set;
    else commit_o.start = fresh && !(kind inside {Prefetch, Recall});
    commit_o.recall = stage_i == Chosen && !commit_o.start;
    commit_o.fill = stage_i == Fetched;
    commit_o.released = drops;
    commit_o.failed = fresh ? lost_i : stage_i inside {Fetched, WrittenBack} && failed_i;
  end

endmodule
