// Stage 0: chooses the next pass. Slots go first, then requests that found no free slot, then the
// port, whose request starts in the cycle it arrives. The port is always ready.
module hearth_home_scheduler
  import hearth_pkg::*;
  import hearth_home_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Slots = Cfg.home_slots,
    localparam type slots_t = logic [Slots-1:0]
) (
    input  logic      clk_i,
    input  logic      rst_i,
    input  logic      clearing_i,
    input  logic      req_valid_i,
    input  head_t     req_head_i,
    output logic      req_starts_o,    // if not, it is queued, or dropped if it is a hint
    // The slots.
    input  slots_t    open_i,
    input  slots_t    done_i,
    input  slots_t    passes_again_i,
    output slots_t    waiting_o,
    output slots_t    resumed_o,
    // The pipeline.
    output line_t     s0_line_o,
    output logic      s1_new_o,
    output slots_t    s1_slot_o,       // of a pass that has one already
    output head_t     s1_request_o,
    output progress_t s1_progress_o,
    input  logic      s1_joins_i,
    input  slots_t    s2_joins_i,      // the request waits behind this slot ...
    input  slots_t    s2_slot_i,       // ... or has passed in this one
    input  head_t     s2_request_i,
    input  progress_t s2_progress_i,
    output logic      quiet_o
);

  typedef logic [index_bits(Slots)-1:0] index_t;
  localparam progress_t Beginning = '{stage: Fresh, default: '0};

  // The pass that starts in this cycle, unless it is the port's.
  logic next_new_q;
  slots_t next_slot_q;
  head_t next_request_q;
  progress_t next_progress_q;

  // A new request starts only if a slot is left over after the new ones ahead of it.
  slots_t free, free_but_one, free_but_two;
  logic slot_left;

  assign free = ~open_i;
  assign free_but_one = free & slots_t'(above_lowest(bits_t'(free), Slots));
  assign free_but_two = free_but_one & slots_t'(above_lowest(bits_t'(free_but_one), Slots));
  assign slot_left = !clearing_i && (next_new_q && s1_new_o ? |free_but_two :
      next_new_q || s1_new_o ? |free_but_one : |free);

  logic backlog, next_valid, resumes, wakes;
  slots_t resumable_q;
  head_t queued, own, oldest_waiter;
  progress_t own_progress;
  index_t resumed_index, s2_index;

  assign next_valid = next_new_q || |next_slot_q;
  assign req_starts_o = req_valid_i && slot_left && !backlog && !next_valid;
  assign s0_line_o = next_valid ? next_request_q.line : req_head_i.line;

  hearth_fifo #(
      .Width($bits(head_t)),
      .Depth(Cfg.caches * Cfg.cache_misses + 1)
  ) u_backlog (
      .clk_i,
      .rst_i,
      .push_i (req_valid_i && !req_starts_o && !(req_head_i.kind inside {Prefetch, Recall})),
      .data_i (req_head_i),
      .valid_o(backlog),
      .ready_i(slot_left && !resumes),
      .data_o (queued),
      .count_o()
  );

  assign resumes = |resumable_q;
  assign wakes = |(resumed_o & ~passes_again_i);
  assign resumed_index = index_t'(index_of(bits_t'(resumed_o)));
  assign s2_index = index_t'(index_of(bits_t'(s2_slot_i)));

  hearth_arbiter #(
      .Count(Slots)
  ) u_resume (
      .clk_i,
      .rst_i,
      .request_i(resumable_q),
      .used_i   (resumes),
      .grant_o  (resumed_o)
  );

  hearth_home_waiters #(
      .Cfg(Cfg)
  ) u_waiters (
      .clk_i,
      .rst_i,
      .append_i (s2_joins_i),
      .request_i(s2_request_i),
      .waiting_o,
      .look_i   (resumed_o),
      .oldest_o (oldest_waiter),
      .remove_i (wakes)
  );

  hearth_ram #(
      .Width($bits(head_t)),
      .Depth(Slots)
  ) u_requests (
      .clk_i,
      .write_i     (|s2_slot_i),
      .write_addr_i(s2_index),
      .write_data_i(s2_request_i),
      .read_addr_i (resumed_index),
      .read_data_o (own)
  );

  hearth_ram #(
      .Width($bits(progress_t)),
      .Depth(Slots)
  ) u_progress (
      .clk_i,
      .write_i     (|s2_slot_i),
      .write_addr_i(s2_index),
      .write_data_i(s2_progress_i),
      .read_addr_i (resumed_index),
      .read_data_o (own_progress)
  );

  always_ff @(posedge clk_i) begin
    // No list loses a request in a cycle in which one gains a request.
    resumable_q <= done_i & (passes_again_i | (s1_joins_i ? '0 : waiting_o)) & ~resumed_o;
    next_new_q <= backlog && slot_left && !resumes;
    next_slot_q <= resumed_o;
    next_request_q <= wakes ? oldest_waiter : resumes ? own : queued;
    next_progress_q <= resumes && !wakes ? own_progress : Beginning;
    s1_new_o <= next_new_q || req_starts_o;
    s1_slot_o <= next_slot_q;
    s1_request_o <= next_valid ? next_request_q : req_head_i;
    s1_progress_o <= next_progress_q;
    if (rst_i) begin
      resumable_q <= '0;
      next_new_q <= 1'b0;
      next_slot_q <= '0;
      s1_new_o <= 1'b0;
      s1_slot_o <= '0;
    end
  end

  assign quiet_o = !next_valid && !s1_new_o && !(backlog && slot_left);

endmodule
