// Writes the event log of a simulation, for `hearth check`. Bind it into hearth_top:
//
//   bind hearth_top hearth_monitor #(.Cfg(Cfg), .File("run.log")) u_monitor (.clk_i, .rst_i);
//
// +hearth_log=NAME overrides the file's name. Each reset begins a new run in the same file.
module hearth_monitor
  import hearth_pkg::*;
  import hearth_event_pkg::*;
  import hearth_log_pkg::*;
#(
    parameter config_t Cfg  = SmallConfig,
    parameter string   File = "hearth.log"
) (
    input logic clk_i,
    input logic rst_i
);

  // A message crosses hearth_network, and stirs its receiver, in fewer cycles than this.
  localparam int unsigned RestingCycles = 8;
  localparam int unsigned LineBits = 8 * Cfg.line_bytes;
  localparam int unsigned ReadBeats = LineBits / smaller(Cfg.memory_bits, LineBits);

  event_t events[events_of(Cfg)];
  logic   quiet;

  hearth_log_taps #(
      .Cfg(Cfg)
  ) u_taps (
      .clk_i,
      .events_o(events),
      .quiet_o (quiet)
  );

  int file;
  longint unsigned cycle, count, last_stir;
  int unsigned memory_owes;  // beats of R and B
  bit was_reset = 1'b0, running = 1'b0;

  function automatic void write(text_t text);
    string line = string'(text);  // which drops every NUL
    $fwrite(file, "%s", line);
  endfunction

  function automatic void end_run();
    bit busy = memory_owes != 0 || cycle < last_stir + 64'(RestingCycles);
    if (running) write(event_text(cycle, end_event(count, busy), Cfg));
    running = 1'b0;
  endfunction

  function automatic void log_cycle();
    if (running) begin
      cycle++;
    end else begin
      write(header_text(Cfg));
      {cycle, count, last_stir, memory_owes} = '0;
      running = 1'b1;
    end
    if (!quiet) last_stir = cycle;
    for (int unsigned n = 0; n < events_of(Cfg); n++) begin
      if (events[n].valid) begin
        write(event_text(cycle, events[n], Cfg));
        count++;
        last_stir = cycle;
        if (events[n].verb == Ar) memory_owes += ReadBeats;
        if (events[n].verb == Aw) memory_owes++;
        if (events[n].verb inside {R, B}) memory_owes--;
      end
    end
  endfunction

  initial begin
    string name;
    if (!$value$plusargs("hearth_log=%s", name)) name = File;
    file = $fopen(name, "w");
    if (file == 0) $fatal(1, "hearth_monitor cannot write %s", name);
  end

  always @(posedge clk_i) begin
    if (rst_i) begin
      end_run();
      was_reset = 1'b1;
    end else if (was_reset) begin
      log_cycle();
    end
  end

  final begin
    end_run();
    $fclose(file);
  end

endmodule
