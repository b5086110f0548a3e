// The data arrays: a block RAM for each way and each word of a beat. A store rewrites its whole
// word, so one word-wide bypass serves the two turns that read too early to see it.
module hearth_cache_data
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Ways = Cfg.cache_ways,
    localparam int unsigned Rows = cache_sets(Cfg) * line_beats(Cfg),
    localparam type row_t = logic [index_bits(Rows)-1:0],  // a set and a beat
    localparam type word_t = logic [Cfg.word_bits-1:0],
    localparam type beat_t = logic [Cfg.link_bits-1:0]
) (
    input  logic                        clk_i,
    input  row_t                        s0_row_i,
    input  logic                        s1_for_core_i,
    input  addr_t                       s1_addr_i,
    input  logic                        s1_given_i,       // the turn brings its own beat:
    input  beat_t                       s1_beat_i,
    input  logic                        s1_merges_i,      // ... into which a store's word goes
    input  row_t                        s2_row_i,
    input  addr_t                       s2_addr_i,
    input  logic  [           Ways-1:0] s2_hit_i,
    output beat_t                       s2_beat_o,
    output word_t                       s2_word_o,        // before this turn's write
    input  logic  [           Ways-1:0] s2_write_beat_i,
    input  logic                        s2_write_word_i,  // in the way that hit
    input  word_t                       s2_wdata_i,
    input  logic  [Cfg.word_bits/8-1:0] s2_strb_i
);

  localparam int unsigned WordBits = Cfg.word_bits;
  localparam int unsigned Words = Cfg.link_bits / WordBits;
  localparam int unsigned WordShift = $clog2(WordBits / 8);

  typedef logic [index_bits(Ways)-1:0] way_t;

  beat_t s2_read_q[Ways];  // a given beat takes the place of way 0's
  way_t  s2_way;
  logic s2_given_q, s2_merges_q, s2_bypassed_q, s3_wrote_q;
  word_t new_word, s2_bypass_q, s3_word_q;
  addr_t s3_addr_q;
  int unsigned s2_word_index;

  assign s2_word_index = (s2_addr_i >> WordShift) % Words;

  for (genvar w = 0; w < Ways; w++) begin : gen_way
    for (genvar n = 0; n < Words; n++) begin : gen_word
      localparam int unsigned Low = n * WordBits;

      word_t read;
      logic stores, as_given;

      assign stores   = s2_write_word_i && s2_word_index == n;
      assign as_given = s2_given_q && !(s2_merges_q && s2_word_index == n);

      hearth_ram #(
          .Width(WordBits),
          .Depth(Rows),
          .Registered(1'b1)
      ) u_words (
          .clk_i,
          .write_i(s2_write_beat_i[w] || (stores && s2_hit_i[w])),
          .write_addr_i(s2_row_i),
          .write_data_i(as_given ? s2_read_q[0][Low+:WordBits] : new_word),
          .read_addr_i(s0_row_i),
          .read_data_o(read)
      );

      always_ff @(posedge clk_i) begin
        if (w == 0 && s1_given_i) s2_read_q[w][Low+:WordBits] <= s1_beat_i[Low+:WordBits];
        else s2_read_q[w][Low+:WordBits] <= read;
      end
    end
  end

  always_comb begin
    s2_way = s2_given_q ? '0 : way_t'(index_of(bits_t'(s2_hit_i)));
    s2_beat_o = s2_read_q[s2_way];
    s2_word_o = s2_bypassed_q ? s2_bypass_q : s2_beat_o[s2_word_index*WordBits+:WordBits];
    for (int unsigned b = 0; b < WordBits / 8; b++) begin
      new_word[8*b+:8] = s2_strb_i[b] ? s2_wdata_i[8*b+:8] : s2_word_o[8*b+:8];
    end
  end

  logic from_s2, from_s3;
  assign from_s2 = s2_write_word_i && s2_addr_i >> WordShift == s1_addr_i >> WordShift;
  assign from_s3 = s3_wrote_q && s3_addr_q >> WordShift == s1_addr_i >> WordShift;

  always_ff @(posedge clk_i) begin
    s2_given_q <= s1_given_i;
    s2_merges_q <= s1_merges_i;
    s2_bypassed_q <= s1_for_core_i && (from_s2 || from_s3);
    s2_bypass_q <= from_s2 ? new_word : s3_word_q;
    s3_wrote_q <= s2_write_word_i;
    s3_addr_q <= s2_addr_i;
    s3_word_q <= new_word;
  end

endmodule
