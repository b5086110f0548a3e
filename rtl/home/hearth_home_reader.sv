// Reads lines out of the data array, a beat a cycle and one line after another: for grants, which
// it sends, and for stashes and write-backs, which it hands on.
module hearth_home_reader
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Slots = Cfg.home_slots,
    localparam type slots_t = logic [Slots-1:0],
    localparam type beat_t = logic [Cfg.link_bits-1:0]
) (
    input  logic         clk_i,
    input  logic         rst_i,
    // A pass. If nothing else wants the array, its first beat is read in case it grants at once.
    input  slots_t       s2_slot_i,
    input  head_t        s2_head_i,          // its kind is Stash or WriteData for those jobs
    input  logic   [3:0] s2_way_i,
    input  logic         s2_grants_i,
    output logic         s2_at_once_o,       // such a grant needs no job
    input  slots_t       grant_due_i,
    input  slots_t       stash_due_i,
    input  slots_t       write_back_due_i,
    input  logic         write_back_room_i,
    output slots_t       taken_o,
    // The array.
    output line_t        line_o,
    output logic   [3:0] way_o,
    output logic   [3:0] beat_o,
    input  beat_t        read_i,
    // The beat that was asked for two cycles ago, and what it is for.
    output beat_t        read_data_o,
    output logic         read_stash_o,
    output logic         read_write_back_o,
    output head_t        read_head_o,
    output logic   [3:0] read_beat_o,
    // Grants.
    output logic         valid_o,
    input  logic         ready_i,
    output head_t        head_o,
    output beat_t        data_o,
    output logic         quiet_o
);

  localparam logic [3:0] LastBeat = 4'(line_beats(Cfg) - 1);
  localparam int unsigned WayBits = index_bits(Cfg.home_ways);

  // The rest of a grant that began at once. It goes before any job.
  logic rest_q;
  head_t rest_head_q, job_head, head;
  logic [WayBits-1:0] rest_way_q, job_way;
  logic job_valid, room, reads, write_back_taken_q;
  logic [3:0] beat_q;
  logic [2:0] queued;

  // A beat on its way out of the array. Block RAM is slow and far away, so a register follows it.
  typedef struct packed {
    logic grant;
    logic stash;
    logic write_back;
  } purpose_t;

  purpose_t reading_q, read_q;
  head_t reading_head_q;
  logic [3:0] reading_beat_q;

  assign read_stash_o = read_q.stash;
  assign read_write_back_o = read_q.write_back;

  // The queue holds those two beats as well as this one.
  assign room = queued < 3'd4;
  assign s2_at_once_o = room && !rest_q && !job_valid;
  assign reads = room && (rest_q || job_valid || s2_grants_i);
  assign head = rest_q ? rest_head_q : job_valid ? job_head : s2_head_i;
  assign line_o = head.line;
  assign way_o = rest_q ? 4'(rest_way_q) : job_valid ? 4'(job_way) : s2_way_i;
  assign beat_o = beat_q;

  slots_t write_back_due;
  assign write_back_due = write_back_room_i && !write_back_taken_q ? write_back_due_i : '0;

  hearth_home_jobs #(
      .Slots(Slots),
      .Width(WayBits + $bits(head_t))
  ) u_jobs (
      .clk_i,
      .rst_i,
      .s2_slot_i,
      .s2_job_i({WayBits'(s2_way_i), s2_head_i}),
      .due_i   (grant_due_i | stash_due_i | write_back_due),
      .taken_o,
      .valid_o(job_valid),
      .ready_i(room && !rest_q && beat_q == LastBeat),
      .job_o({job_way, job_head})
  );

  always_ff @(posedge clk_i) begin
    if (!rest_q) begin
      rest_head_q <= s2_head_i;
      rest_way_q  <= WayBits'(s2_way_i);
    end
    if (reads) begin
      beat_q <= (beat_q + 1'b1) & LastBeat;
      rest_q <= (rest_q || !job_valid) && beat_q != LastBeat;
    end
    // From its first beat on, the write-back's own buffer says that it is in use.
    if (|(taken_o & write_back_due_i)) write_back_taken_q <= 1'b1;
    else if (read_write_back_o) write_back_taken_q <= 1'b0;

    reading_q <= '{
        grant: reads && (rest_q || !job_valid || !(job_head.kind inside {Stash, WriteData})),
        stash: room && !rest_q && job_valid && job_head.kind == Stash,
        write_back: room && !rest_q && job_valid && job_head.kind == WriteData
    };
    reading_head_q <= head;
    reading_head_q.last <= beat_q == LastBeat;
    reading_beat_q <= beat_q;

    read_q <= reading_q;
    read_head_o <= reading_head_q;
    read_beat_o <= reading_beat_q;
    read_data_o <= read_i;

    if (rst_i) begin
      beat_q <= '0;
      rest_q <= 1'b0;
      write_back_taken_q <= 1'b0;
      reading_q <= '0;
      read_q <= '0;
    end
  end

  hearth_fifo #(
      .Width($bits(head_t) + Cfg.link_bits),
      .Depth(6),
      .FallThrough(1'b1)
  ) u_grants (
      .clk_i,
      .rst_i,
      .push_i (read_q.grant),
      .data_i ({read_head_o, read_data_o}),
      .valid_o,
      .ready_i,
      .data_o ({head_o, data_o}),
      .count_o(queued)
  );

  assign quiet_o = !(rest_q || job_valid || valid_o) && reading_q == '0 && read_q == '0;

endmodule
