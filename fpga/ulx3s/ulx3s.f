../../rtl/monitor/hearth_event_pkg.sv
../../rtl/monitor/hearth_log_pkg.sv
../../rtl/monitor/hearth_log_taps.sv
hearth_trace_buffer.sv
hearth_traffic.sv
hearth_uart_printer.sv
hearth_ulx3s.sv
