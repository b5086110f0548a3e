// A self-test for the ULX3S 85F. Four generators run for ever. The UART first sends the event log of
// the first cycles, and then the counters, again and again. docs/board.md says how to use it.
module hearth_ulx3s
  import hearth_pkg::*;
  import hearth_log_pkg::*;
#(
    parameter int unsigned CyclesPerBit = 217,  // 115,200 baud from 25 MHz
    parameter int unsigned PauseBits = 24  // 2^n cycles pass before the test, and between reports
) (
    input  logic       clk_i,
    input  logic       restart_i,
    output logic       uart_o,
    output logic [7:0] led_o
);

  // `small`, shrunk to leave block RAM for the trace.
  function automatic config_t board_config();
    config_t cfg = SmallConfig;
    cfg.link_bits   = 32;
    cfg.memory_bits = 32;
    cfg.cache_bytes = 2048;
    cfg.home_bytes  = 8192;
    return cfg;
  endfunction

  localparam config_t Cfg = board_config();
  localparam int unsigned Caches = Cfg.caches;

  logic [PauseBits-1:0] pause_q = '0;
  logic [1:0] restart_q = '0;
  logic rst = 1'b1;

  // The pause outlasts the button's bouncing.
  always_ff @(posedge clk_i) begin
    restart_q <= {restart_q[0], restart_i};
    pause_q <= restart_q[1] ? '0 : pause_q + 1'b1;
    rst <= restart_q[1] || (rst && !(&pause_q));
  end

  logic [Caches-1:0] valid, ready, answers, errors, wrong;
  core_req_t requests[Caches];
  logic [31:0] wdata[Caches], rdata[Caches];
  cache_events_t events[Caches];

  for (genvar n = 0; n < Caches; n++) begin : gen_core
    hearth_traffic #(
        .Cfg (Cfg),
        .Core(n)
    ) u_traffic (
        .clk_i,
        .rst_i      (rst),
        .valid_o    (valid[n]),
        .ready_i    (ready[n]),
        .req_o      (requests[n]),
        .wdata_o    (wdata[n]),
        .rsp_valid_i(answers[n]),
        .rsp_rdata_i(rdata[n]),
        .rsp_error_i(errors[n]),
        .wrong_o    (wrong[n])
    );
  end

  // There is no DMA, no peripheral and no outside memory, so their ports are left open.
  hearth_system #(
      .Cfg(Cfg),
      .Ram('{base: '0, bytes: 2 * Cfg.home_bytes}),
      .Uncached('0)
  ) u_system (
      .clk_i,
      .rst_i         (rst),
      .core_valid_i  (valid),
      .core_ready_o  (ready),
      .core_req_i    (requests),
      .core_wdata_i  (wdata),
      .rsp_valid_o   (answers),
      .rsp_rdata_o   (rdata),
      .rsp_error_o   (errors),
      .s_axi_awvalid (1'b0),
      .s_axi_wvalid  (1'b0),
      .s_axi_arvalid (1'b0),
      .m_axil_bvalid (1'b0),
      .m_axil_rvalid (1'b0),
      .cache_events_o(events)
  );

  typedef struct packed {logic [39:0] operations, wrong, misses, invalidations;} counters_t;

  counters_t counters_q, reported_q;
  logic [Caches-1:0] answered_q, wrong_q, misses, invalidations, alive_q;
  logic reporting_q, stuck_q, printed, logging, logged;
  text_t log_text;

  for (genvar n = 0; n < Caches; n++) begin : gen_events
    assign {misses[n], invalidations[n]} = {events[n].miss, events[n].invalidation};
  end

  always_ff @(posedge clk_i) begin
    {answered_q, wrong_q} <= {answers, wrong};
    counters_q.operations <= counters_q.operations + 40'($countones(answered_q));
    counters_q.wrong <= counters_q.wrong + 40'($countones(wrong_q));
    counters_q.misses <= counters_q.misses + 40'($countones(misses));
    counters_q.invalidations <= counters_q.invalidations + 40'($countones(invalidations));
    // Every core must get an answer in every pause.
    alive_q <= &pause_q ? '0 : alive_q | answered_q;
    if (&pause_q && !(&alive_q)) stuck_q <= 1'b1;
    if (!reporting_q) reported_q <= counters_q;
    reporting_q <= reporting_q ? !printed : logged && &pause_q;
    if (rst) {counters_q, answered_q, wrong_q, alive_q, stuck_q, reporting_q} <= '0;
  end

  logic failed_q;
  always_ff @(posedge clk_i) if (!reporting_q) failed_q <= counters_q.wrong != '0 || stuck_q;

  assign led_o = {counters_q.operations[25:22], pause_q[PauseBits-1], logging, !failed_q, failed_q};

  assign logging = u_system.u_hearth.u_trace.valid_o;
  assign logged = u_system.u_hearth.u_trace.finished_o;
  assign log_text = u_system.u_hearth.u_trace.text_o;

  text_t report;
  logic [8*16-1:0] operations_hex, wrong_hex, misses_hex, invalidations_hex;

  assign operations_hex = short_hex(64'(reported_q.operations));
  assign wrong_hex = short_hex(64'(reported_q.wrong));
  assign misses_hex = short_hex(64'(reported_q.misses));
  assign invalidations_hex = short_hex(64'(reported_q.invalidations));
  assign report = text_t'({
    failed_q ? "# FAILED" : "# passed",
    {" operations=0x", operations_hex},
    {" wrong=0x", wrong_hex},
    {" misses=0x", misses_hex},
    {" invalidations=0x", invalidations_hex},
    "\n"
  });

  hearth_uart_printer #(
      .CyclesPerBit(CyclesPerBit)
  ) u_printer (
      .clk_i,
      .rst_i  (rst),
      .valid_i(logging || reporting_q),
      .text_i (logged ? report : log_text),
      .done_o (printed),
      .uart_o
  );

endmodule

bind hearth_top hearth_trace_buffer #(
    .Cfg(Cfg),
    .AddressBits(14)
) u_trace (
    .clk_i,
    .rst_i,
    .valid_o(),
    .text_o(),
    .next_i(hearth_ulx3s.printed),
    .finished_o()
);
