hearth_event_pkg.sv
hearth_log_pkg.sv
hearth_log_taps.sv
hearth_monitor.sv
