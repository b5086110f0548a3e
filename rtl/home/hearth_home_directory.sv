// The tags, each with its exact directory entry, and the lookup that runs through them.
// A set is written only by the slot that owns it, so nothing here needs a bypass.
module hearth_home_directory
  import hearth_pkg::*;
  import hearth_home_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Ways = Cfg.home_ways,
    localparam int unsigned Sets = bank_sets(Cfg),
    localparam type set_t = logic [index_bits(Sets)-1:0]
) (
    input  logic         clk_i,
    input  logic         rst_i,
    output logic         clearing_o,      // after reset; no pass may start
    input  set_t         s0_set_i,
    input  line_t        s1_line_i,
    input  logic         s1_known_i,      // skip the lookup ...
    input  logic   [3:0] s1_way_i,        // ... and take this way
    input  set_t         s2_set_i,
    input  line_t        s2_line_i,
    input  logic         s2_occupied_i,   // pick among the ways that hold a line
    input  logic         s2_picks_i,      // the pick is used
    output logic   [3:0] s2_hit_way_o,
    output logic   [3:0] s2_way_o,        // the hit, or else the pick
    output entry_t       s2_entry_o,      // of the hit
    output line_t        s2_way_line_o,   // in the known way
    output logic         s2_dirty_o,
    output logic         s2_set_empty_o,
    output logic         s2_set_full_o,
    input  logic         s2_write_i,
    input  logic         s2_new_tag_i,    // the way now holds s2_line_i
    input  entry_t       s2_entry_i,
    // A line's last beat is being written.
    input  logic         mark_i,
    input  set_t         mark_set_i,
    input  logic   [3:0] mark_way_i,
    input  logic         mark_dirty_i
);

  localparam int unsigned TagShift = $clog2(Sets * Cfg.home_banks);
  localparam int unsigned TagBits = 32 - $clog2(Cfg.line_bytes) - TagShift;
  localparam int unsigned HighBits = TagBits / 2 + 1;
  localparam int unsigned CacheBits = index_bits(Cfg.caches);
  typedef logic [Ways-1:0] ways_t;
  typedef logic [index_bits(Ways)-1:0] way_t;
  typedef logic [TagBits-1:0] tag_t;

  // Without the forwarder option two of these fields are constant, and take no RAM.
  typedef struct packed {
    logic valid;
    logic owned;
    logic forwarded;
    logic [CacheBits-1:0] forwarder;
    logic [Cfg.caches-1:0] holders;
  } stored_t;

  set_t cleared_set;
  way_t s2_known_way_q;
  stored_t written, s2_stored_q[Ways];
  tag_t s2_tag_q[Ways];
  ways_t s1_known_way, s1_dirty, s2_hit, s2_dirty_q, s2_valid, s2_unheld;

  hearth_sweep #(
      .Sets(Sets)
  ) u_sweep (
      .clk_i,
      .rst_i,
      .clearing_o,
      .set_o(cleared_set)
  );

  assign written = clearing_o ? '0 : stored_t'{
          valid: s2_entry_i.valid,
          owned: s2_entry_i.owned,
          forwarded: Cfg.forwarder && s2_entry_i.forwarded,
          forwarder: Cfg.forwarder ? CacheBits'(s2_entry_i.forwarder) : '0,
          holders: Cfg.caches'(s2_entry_i.holders)
      };

  assign s1_known_way = ways_t'(one_hot(6'(s1_way_i), Ways));

  for (genvar w = 0; w < Ways; w++) begin : gen_way
    stored_t stored;
    tag_t tag, differs;
    logic s2_low_hits_q, s2_high_hits_q;

    hearth_ram #(
        .Width(TagBits),
        .Depth(Sets),
        .Registered(1'b1)
    ) u_tags (
        .clk_i,
        .write_i     (s2_new_tag_i && s2_hit[w]),
        .write_addr_i(s2_set_i),
        .write_data_i(tag_t'(s2_line_i >> TagShift)),
        .read_addr_i (s0_set_i),
        .read_data_o (tag)
    );

    hearth_ram #(
        .Width($bits(stored_t)),
        .Depth(Sets),
        .Registered(1'b1)
    ) u_entries (
        .clk_i,
        .write_i     (clearing_o || (s2_write_i && s2_hit[w])),
        .write_addr_i(clearing_o ? cleared_set : s2_set_i),
        .write_data_i(written),
        .read_addr_i (s0_set_i),
        .read_data_o (stored)
    );

    assign differs = tag ^ tag_t'(s1_line_i >> TagShift);
    assign s2_hit[w] = s2_low_hits_q && s2_high_hits_q;
    assign s2_valid[w] = s2_stored_q[w].valid;
    assign s2_unheld[w] = s2_stored_q[w].holders == '0;

    always_ff @(posedge clk_i) begin
      s2_stored_q[w] <= stored;
      s2_tag_q[w] <= tag;
      // Block RAM leaves too little of the cycle to join the comparison's halves.
      s2_low_hits_q <= s1_known_i ? s1_known_way[w] : stored.valid && differs << HighBits == '0;
      s2_high_hits_q <= s1_known_i || differs >> (TagBits - HighBits) == '0;
    end
  end

  // Apart from the entries, because only the arrival of data shows whether an owner had written.
  hearth_ram #(
      .Width(Ways),
      .Depth(Sets),
      .Lanes(Ways),
      .Registered(1'b1)
  ) u_dirty (
      .clk_i,
      .write_i     (mark_i ? ways_t'(one_hot(6'(mark_way_i), Ways)) : '0),
      .write_addr_i(mark_set_i),
      .write_data_i({Ways{mark_dirty_i}}),
      .read_addr_i (s0_set_i),
      .read_data_o (s1_dirty)
  );

  always_ff @(posedge clk_i) begin
    s2_dirty_q <= s1_dirty;
    s2_known_way_q <= way_t'(s1_way_i);
  end

  // An empty way if there is one, then a line that no cache holds, and in turn among equals.
  ways_t candidates, pick;

  always_comb begin
    if (s2_occupied_i) candidates = s2_valid;
    else if (!s2_set_full_o) candidates = ~s2_valid;
    else candidates = |s2_unheld ? s2_unheld : '1;
  end

  hearth_arbiter #(
      .Count(Ways)
  ) u_victim (
      .clk_i,
      .rst_i,
      .request_i(candidates),
      .used_i   (s2_picks_i),
      .grant_o  (pick)
  );

  stored_t hit;
  tag_t known_tag;

  always_comb begin
    hit = '0;
    for (int unsigned w = 0; w < Ways; w++) if (s2_hit[w]) hit |= s2_stored_q[w];
  end

  assign known_tag = s2_tag_q[s2_known_way_q];
  assign s2_hit_way_o = 4'(index_of(bits_t'(s2_hit)));
  assign s2_way_o = |s2_hit ? s2_hit_way_o : 4'(index_of(bits_t'(pick)));
  assign s2_entry_o = '{
          valid: hit.valid,
          owned: hit.owned,
          forwarded: Cfg.forwarder && hit.forwarded,
          forwarder: 5'(hit.forwarder),
          holders: 32'(hit.holders)
      };
  assign s2_way_line_o = line_t'(known_tag) << TagShift | (s2_line_i & ~(line_t'('1) << TagShift));
  assign s2_dirty_o = |(s2_hit & s2_dirty_q);
  assign s2_set_empty_o = s2_valid == '0;
  assign s2_set_full_o = &s2_valid;

endmodule
