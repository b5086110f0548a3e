// Records the events from reset on until it is full, at full speed, and then gives the log a line
// at a time. Bind it into hearth_top. A row holds all that can happen in one cycle, so no burst
// can overflow it; synthesis drops the row's constant bits.
module hearth_trace_buffer
  import hearth_pkg::*;
  import hearth_event_pkg::*;
  import hearth_log_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    parameter int unsigned Rows = 512,  // cycles with an event; a power of two
    parameter int unsigned AddressBits = 16  // any higher bit is recorded as bit 31
) (
    input  logic  clk_i,
    input  logic  rst_i,
    output logic  valid_o,
    output text_t text_o,
    input  logic  next_i,
    output logic  finished_o
);

  localparam int unsigned Events = events_of(Cfg);
  localparam int unsigned DataBits =
      Cfg.link_bits > Cfg.memory_bits ? Cfg.link_bits : Cfg.memory_bits;
  typedef logic [$clog2(Rows)-1:0] row_t;

  // An event_t without the bits that this configuration never sets.
  typedef struct packed {
    logic [$bits(event_t)-MostDataBits*9/8-1:0] head;
    logic [31:0] mask;
    logic [DataBits-1:0] data;
  } kept_t;

  function automatic kept_t narrowed(event_t e);
    e.address = {|(e.address >> AddressBits), 31'(e.address[AddressBits-1:0])};
    return {e[$bits(event_t)-1:MostDataBits*9/8], e.mask[31:0], e.data[DataBits-1:0]};
  endfunction

  function automatic event_t widened(kept_t kept);
    return {kept.head, 64'(kept.mask), MostDataBits'(kept.data)};
  endfunction

  typedef enum logic [2:0] {
    Recording,
    Header,
    Fetching,
    Choosing,
    Printing,
    Ending,
    Finished
  } state_e;

  state_e state_q;
  event_t events[Events], shown;
  kept_t [Events-1:0] seen_q, read;
  kept_t chosen_q;
  logic [Events-1:0] happens;
  logic [$clog2(Events)-1:0] index_q;
  logic [31:0] cycle_q, read_cycle, count_q;
  row_t row_q;
  logic writes_q, last_in_row;

  hearth_log_taps #(
      .Cfg(Cfg)
  ) u_taps (
      .clk_i,
      .events_o(events),
      .quiet_o ()
  );

  for (genvar n = 0; n < Events; n++) begin : gen_event
    assign happens[n] = events[n].valid;
    always_ff @(posedge clk_i) seen_q[n] <= narrowed(events[n]);
  end

  hearth_ram #(
      .Width(32 + Events * $bits(kept_t)),
      .Depth(Rows),
      .Registered(1'b1)
  ) u_rows (
      .clk_i,
      .write_i     (state_q == Recording),
      .write_addr_i(row_q),
      .write_data_i({cycle_q, seen_q}),
      .read_addr_i (row_q),
      .read_data_o ({read_cycle, read})
  );

  // A multiplexer, not a shifter, which is what an index into `read` would become.
  always_ff @(posedge clk_i) begin
    for (int unsigned n = 0; n < Events; n++) if (32'(index_q) == n) chosen_q <= read[n];
  end

  assign shown = state_q == Ending ? end_event(64'(count_q), 1'b1) : widened(chosen_q);
  assign text_o = state_q == Header ? header_text(Cfg) : event_text(64'(cycle_q), shown, Cfg);
  assign valid_o = state_q inside {Header, Ending} || (state_q == Printing && shown.valid);
  assign finished_o = state_q == Finished;
  assign last_in_row = 32'(index_q) == Events - 1;

  always_ff @(posedge clk_i) begin
    writes_q <= |happens;
    unique case (state_q)
      Recording: begin
        cycle_q <= cycle_q + 1;
        if (writes_q) row_q <= row_q + 1'b1;
        if (writes_q && &row_q) state_q <= Header;
      end
      Header:   if (next_i) state_q <= Fetching;
      Fetching: state_q <= Choosing;
      Choosing: {state_q, cycle_q} <= {Printing, read_cycle};
      Printing: begin
        if (next_i || !shown.valid) begin
          count_q <= count_q + 32'(shown.valid);
          index_q <= last_in_row ? '0 : index_q + 1'b1;
          if (last_in_row) row_q <= row_q + 1'b1;
          state_q <= last_in_row && &row_q ? Ending : Fetching;
        end
      end
      Ending:   if (next_i) state_q <= Finished;
      default:  ;
    endcase
    if (rst_i) begin
      state_q <= Recording;
      {cycle_q, count_q, row_q, index_q, writes_q} <= '0;
    end
  end

endmodule
