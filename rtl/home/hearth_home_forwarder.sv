// Sends the forwards of each pass, one target after another. A Stash waits here for its line.
module hearth_home_forwarder
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam type caches_t = logic [Cfg.caches-1:0],
    localparam type beat_t = logic [Cfg.link_bits-1:0]
) (
    input  logic          clk_i,
    input  logic          rst_i,
    input  logic          push_i,
    input  head_t         head_i,
    input  caches_t       targets_i,
    output logic          stash_busy_o,   // a Stash has been pushed and has not left
    input  logic          stash_write_i,
    input  logic    [3:0] stash_beat_i,
    input  beat_t         stash_data_i,
    output logic          valid_o,
    input  logic          ready_i,
    output head_t         head_o,
    output beat_t         data_o,
    output logic          quiet_o
);

  localparam int unsigned Beats = line_beats(Cfg);
  typedef logic [index_bits(Beats)-1:0] beat_index_t;

  head_t oldest;
  caches_t targets, left_q, target;
  beat_index_t beat_q;
  logic queued, is_stash, is_stash_q, stash_whole_q, leaves, finishes;

  // A slot has at most one entry here, since its plan waits for the replies.
  hearth_fifo #(
      .Width($bits(head_t)),
      .Depth(Cfg.home_slots)
  ) u_heads (
      .clk_i,
      .rst_i,
      .push_i,
      .data_i (head_i),
      .valid_o(queued),
      .ready_i(finishes),
      .data_o (oldest),
      .count_o()
  );

  // What the handshake depends on is read a cycle early, into registers.
  hearth_fifo #(
      .Width(1 + Cfg.caches),
      .Depth(Cfg.home_slots),
      .FallThrough(1'b1)
  ) u_targets (
      .clk_i,
      .rst_i,
      .push_i,
      .data_i ({head_i.kind == Stash, targets_i}),
      .valid_o(),
      .ready_i(finishes || !queued),
      .data_o ({is_stash, targets}),
      .count_o()
  );

  hearth_ram #(
      .Width(Cfg.link_bits),
      .Depth(Beats)
  ) u_stash (
      .clk_i,
      .write_i     (stash_write_i),
      .write_addr_i(beat_index_t'(stash_beat_i)),
      .write_data_i(stash_data_i),
      .read_addr_i (beat_q),
      .read_data_o (data_o)
  );

  assign target   = caches_t'(lowest(bits_t'(left_q), Cfg.caches));
  assign valid_o  = queued && (!is_stash_q || stash_whole_q);
  assign leaves   = valid_o && ready_i;
  assign finishes = leaves && head_o.last && left_q == target;
  assign quiet_o  = !queued;

  always_comb begin
    head_o = oldest;
    head_o.dst = index_of(bits_t'(target));
    head_o.last = !is_stash_q || beat_q == beat_index_t'(Beats - 1);
  end

  always_ff @(posedge clk_i) begin
    if (finishes || !queued) {is_stash_q, left_q} <= {is_stash, targets};
    else if (leaves && head_o.last) left_q <= left_q & ~target;
    if (leaves && is_stash_q) beat_q <= head_o.last ? '0 : beat_q + 1'b1;
    if (push_i && head_i.kind == Stash) stash_busy_o <= 1'b1;
    if (stash_write_i && stash_beat_i == 4'(Beats - 1)) stash_whole_q <= 1'b1;
    if (rst_i || (finishes && is_stash_q)) begin
      stash_busy_o  <= 1'b0;
      stash_whole_q <= 1'b0;
    end
    if (rst_i) beat_q <= '0;
  end

endmodule
