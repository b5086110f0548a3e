// One PicoRV32, with its AXI4-Lite port adapted to a core port. Instructions and data share the cache.
module soc_core
  import hearth_pkg::*;
#(
    parameter addr_t StackTop = '0
) (
    input  logic             clk_i,
    input  logic             rst_i,
    output logic             trap_o,
    output logic             core_valid_o,
    input  logic             core_ready_i,
    output core_req_t        core_req_o,
    output logic      [31:0] core_wdata_o,
    input  logic             rsp_valid_i,
    input  id_t              rsp_id_i,
    input  logic      [31:0] rsp_rdata_i,
    input  logic             rsp_error_i
);

  logic s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready, s_axil_bvalid, s_axil_bready;
  logic s_axil_arvalid, s_axil_arready, s_axil_rvalid, s_axil_rready, trap;
  logic [31:0] s_axil_awaddr, s_axil_wdata, s_axil_araddr, s_axil_rdata;
  logic [3:0] s_axil_wstrb;

  picorv32_axi #(
      .ENABLE_FAST_MUL(1'b1),
      .ENABLE_DIV(1'b1),
      .BARREL_SHIFTER(1'b1),
      .STACKADDR(StackTop)
  ) u_cpu (
      .clk(clk_i),
      .resetn(!rst_i),
      .trap,
      .irq('0),
      .mem_axi_awvalid(s_axil_awvalid),
      .mem_axi_awready(s_axil_awready),
      .mem_axi_awaddr(s_axil_awaddr),
      .mem_axi_wvalid(s_axil_wvalid),
      .mem_axi_wready(s_axil_wready),
      .mem_axi_wdata(s_axil_wdata),
      .mem_axi_wstrb(s_axil_wstrb),
      .mem_axi_bvalid(s_axil_bvalid),
      .mem_axi_bready(s_axil_bready),
      .mem_axi_arvalid(s_axil_arvalid),
      .mem_axi_arready(s_axil_arready),
      .mem_axi_araddr(s_axil_araddr),
      .mem_axi_rvalid(s_axil_rvalid),
      .mem_axi_rready(s_axil_rready),
      .mem_axi_rdata(s_axil_rdata)
  );

  hearth_axil_adapter u_adapter (
      .s_axil_bresp(),
      .s_axil_rresp(),
      .*
  );

  // PicoRV32 has no input for a bus error.
  assign trap_o = trap || (rsp_valid_i && rsp_error_i);

endmodule
