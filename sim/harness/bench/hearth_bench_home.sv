// One home bank on its own, for a network in C++.
`include "hearth_bench.svh"

module hearth_bench_home
  import hearth_pkg::*;
(
    input logic clk_i
);

  `include "hearth_bench_config.svh"

  `HEARTH_INPUT(logic, rst_i)
  `HEARTH_INPUT(logic, req_valid_i)
  `HEARTH_INPUT(head_t, req_head_i)
  `HEARTH_INPUT(logic, fwd_ready_i)
  `HEARTH_INPUT(logic [LinkBits/8-1:0], data_in_strb_i)
  `HEARTH_RESPONSE_INPUTS
  `HEARTH_AXI_INPUTS

  hearth_home #(
      .Cfg(Cfg)
  ) u_design (
      .clk_i,
      .rst_i,
      .req_valid_i,
      .req_head_i,
      .fwd_ready_i,
      .data_in_strb_i,
      .ack_in_valid_i,
      .ack_in_head_i,
      .ack_out_ready_i,
      .data_in_valid_i,
      .data_in_head_i,
      .data_in_i,
      .data_out_ready_i,
      .ar_ready_i,
      .r_valid_i,
      .r_i,
      .r_data_i,
      .aw_ready_i,
      .w_ready_i,
      .b_valid_i,
      .b_i
  );

endmodule
