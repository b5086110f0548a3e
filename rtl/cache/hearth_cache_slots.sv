// The miss slots: each keeps one operation until its response. Messages carry the slot's number
// and the tags say which lines are pending, so the table needs no comparators. A Flush or
// WriteLine has no tag; one of them at a time may be under way, and its set waits for it.
module hearth_cache_slots
  import hearth_pkg::*;
  import hearth_cache_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Slots = Cfg.cache_misses,
    localparam int unsigned Sets = cache_sets(Cfg),
    localparam type set_t = logic [index_bits(Sets)-1:0],
    localparam type word_t = logic [Cfg.word_bits-1:0],
    localparam type ways_t = logic [Cfg.cache_ways-1:0]
) (
    input  logic            clk_i,
    input  logic            rst_i,
    // Stage 0: the beat that holds the word of a slot's operation.
    input  slot_t           s0_slot_i,
    output logic      [3:0] s0_beat_o,
    // Stage 1: the operation that a response is for.
    input  slot_t           s1_slot_i,
    input  set_t            s1_set_i,
    output core_req_t       s1_req_o,
    output word_t           s1_wdata_o,
    output ways_t           s1_way_o,
    // Stage 2.
    input  logic            s2_open_i,
    input  logic            s2_close_i,
    input  logic            s2_installs_i,     // it queues Installed ...
    input  logic            s2_writes_i,       // ... or WriteData
    input  slot_t           s2_slot_i,
    input  core_req_t       s2_req_i,
    input  traits_t         s2_op_i,
    input  word_t           s2_wdata_i,
    input  ways_t           s2_way_i,
    output slot_t           free_slot_o,
    // A slot is free only once those messages have left, which bounds the queues that they wait in.
    input  logic            installed_left_i,
    input  slot_t           installed_slot_i,
    input  logic            write_left_i,
    input  slot_t           write_slot_i,
    output logic            slot_free_o,
    output logic            no_miss_o,
    output logic            atomic_waiting_o,
    output logic            uncached_busy_o,
    output logic            uncached_here_o
);

  localparam int unsigned Beats = line_beats(Cfg);
  typedef logic [index_bits(Slots)-1:0] index_t;
  typedef logic [Slots-1:0] slots_t;

  function automatic slots_t only(logic valid, slot_t slot);
    return valid ? slots_t'(1) << index_t'(slot) : '0;
  endfunction

  slots_t busy_q, installing_q, writing_q, busy_d, installing_d, writing_d, free_q, first_free;
  slots_t installs;
  set_t uncached_set_q, uncached_set_d;
  logic in_uncached_set_q;

  assign first_free = slots_t'(lowest(bits_t'(free_q), Slots));
  assign free_slot_o = slot_t'(index_of(bits_t'(first_free)));
  assign slot_free_o = |free_q;
  assign no_miss_o = busy_q == '0;
  assign uncached_here_o = uncached_busy_o && in_uncached_set_q;

  // Every turn is written to the next free slot, in case it opens it.
  hearth_ram #(
      .Width(Cfg.cache_ways + $bits(core_req_t)),
      .Depth(Slots)
  ) u_requests (
      .clk_i,
      .write_i     (slot_free_o),
      .write_addr_i(index_t'(free_slot_o)),
      .write_data_i({s2_way_i, s2_req_i}),
      .read_addr_i (index_t'(s1_slot_i)),
      .read_data_o ({s1_way_o, s1_req_o})
  );

  hearth_ram #(
      .Width(Cfg.word_bits),
      .Depth(Slots)
  ) u_words (
      .clk_i,
      .write_i     (slot_free_o),
      .write_addr_i(index_t'(free_slot_o)),
      .write_data_i(s2_wdata_i),
      .read_addr_i (index_t'(s1_slot_i)),
      .read_data_o (s1_wdata_o)
  );

  hearth_ram #(
      .Width(4),
      .Depth(Slots)
  ) u_beats (
      .clk_i,
      .write_i     (slot_free_o),
      .write_addr_i(index_t'(free_slot_o)),
      .write_data_i(4'(s2_req_i.addr / (Cfg.link_bits / 8) % Beats)),
      .read_addr_i (index_t'(s0_slot_i)),
      .read_data_o (s0_beat_o)
  );

  assign busy_d = (busy_q | (s2_open_i ? first_free : '0)) & ~only(s2_close_i, s2_slot_i);
  assign installs = only(s2_installs_i, s2_slot_i);
  assign installing_d = (installing_q | installs) & ~only(installed_left_i, installed_slot_i);
  assign writing_d = (writing_q | only(s2_writes_i, s2_slot_i)) & ~only(write_left_i, write_slot_i);
  assign uncached_set_d =
      uncached_busy_o ? uncached_set_q : set_t'(s2_req_i.addr / Cfg.line_bytes % Sets);

  always_ff @(posedge clk_i) begin
    busy_q <= busy_d;
    installing_q <= installing_d;
    writing_q <= writing_d;
    free_q <= ~(busy_d | installing_d | writing_d);
    if (s2_open_i || s2_close_i) begin
      if (s2_op_i.atomic) atomic_waiting_o <= s2_open_i;
      if (s2_op_i.uncached) uncached_busy_o <= s2_open_i;
    end
    uncached_set_q <= uncached_set_d;
    in_uncached_set_q <= uncached_set_d == s1_set_i;
    if (rst_i) begin
      free_q <= '1;
      busy_q <= '0;
      installing_q <= '0;
      writing_q <= '0;
      atomic_waiting_o <= 1'b0;
      uncached_busy_o <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i && s2_close_i) ResponseFindsItsSlot : assert (busy_q[index_t'(s2_slot_i)]);
  end

endmodule
