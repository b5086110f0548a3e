// What the benches share. Each has only a clock for a port; C++ reaches the rest by name.

// C++ writes NAME_next, and the clock edge makes it the input. With no logic behind a variable
// that C++ writes, Verilator evaluates the design once a cycle instead of three times.
`define HEARTH_INPUT(TYPE, NAME, SIZE = ) \
  TYPE NAME SIZE, NAME``_next SIZE; \
  always_ff @(posedge clk_i) NAME <= NAME``_next;

`define HEARTH_AXI_INPUTS \
  `HEARTH_INPUT(logic, ar_ready_i) \
  `HEARTH_INPUT(logic, r_valid_i) \
  `HEARTH_INPUT(axi_resp_t, r_i) \
  `HEARTH_INPUT(logic [MemoryBits-1:0], r_data_i) \
  `HEARTH_INPUT(logic, aw_ready_i) \
  `HEARTH_INPUT(logic, w_ready_i) \
  `HEARTH_INPUT(logic, b_valid_i) \
  `HEARTH_INPUT(axi_resp_t, b_i)

`define HEARTH_IO_INPUTS \
  `HEARTH_INPUT(logic, io_valid_i) \
  `HEARTH_INPUT(io_req_t, io_req_i) \
  `HEARTH_INPUT(logic [LinkBits-1:0], io_wdata_i) \
  `HEARTH_INPUT(logic [LinkBits/8-1:0], io_strb_i)

`define HEARTH_RESPONSE_INPUTS \
  `HEARTH_INPUT(logic, ack_in_valid_i) \
  `HEARTH_INPUT(head_t, ack_in_head_i) \
  `HEARTH_INPUT(logic, ack_out_ready_i) \
  `HEARTH_INPUT(logic, data_in_valid_i) \
  `HEARTH_INPUT(head_t, data_in_head_i) \
  `HEARTH_INPUT(logic [LinkBits-1:0], data_in_i) \
  `HEARTH_INPUT(logic, data_out_ready_i)
