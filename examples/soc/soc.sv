// Four PicoRV32 cores and a DMA engine that share 128 KiB through the configuration `small`.
module soc
  import hearth_pkg::*;
  import hearth_bus_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    output logic        trap_o,
    output logic        finished_o,
    output logic [31:0] status_o
);

  localparam int unsigned Cores = SmallConfig.caches;
  localparam int unsigned StackBytes = 4096;

  logic [Cores-1:0] valid, ready, answers, errors, traps;
  core_req_t requests[Cores];
  logic [31:0] wdata[Cores], rdata[Cores];
  id_t ids[Cores];

  assign trap_o = |traps;

  // A core finds its number from where its stack is.
  for (genvar n = 0; n < Cores; n++) begin : gen_core
    soc_core #(
        .StackTop(DefaultRam.bytes - n * StackBytes)
    ) u_core (
        .clk_i,
        .rst_i,
        .trap_o(traps[n]),
        .core_valid_o(valid[n]),
        .core_ready_i(ready[n]),
        .core_req_o(requests[n]),
        .core_wdata_o(wdata[n]),
        .rsp_valid_i(answers[n]),
        .rsp_id_i(ids[n]),
        .rsp_rdata_i(rdata[n]),
        .rsp_error_i(errors[n])
    );
  end

  logic m_axil_awvalid, m_axil_awready, m_axil_wvalid, m_axil_wready, m_axil_bvalid, m_axil_bready;
  logic m_axil_arvalid, m_axil_arready, m_axil_rvalid, m_axil_rready;
  logic s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready, s_axi_wlast, s_axi_bvalid;
  logic [31:0] m_axil_awaddr, m_axil_wdata, m_axil_rdata, s_axi_awaddr, s_axi_wdata;
  logic [7:0] s_axi_awlen;
  logic [5:0] s_axi_awuser;

  soc_devices u_devices (.*);

  hearth_system #(
      .IoBits(32)
  ) u_system (
      .clk_i,
      .rst_i,
      .core_valid_i(valid),
      .core_ready_o(ready),
      .core_req_i(requests),
      .core_wdata_i(wdata),
      .rsp_valid_o(answers),
      .rsp_id_o(ids),
      .rsp_rdata_o(rdata),
      .rsp_error_o(errors),
      .m_axil_awvalid,
      .m_axil_awready,
      .m_axil_awaddr,
      .m_axil_wvalid,
      .m_axil_wready,
      .m_axil_wdata,
      .m_axil_bvalid,
      .m_axil_bready,
      .m_axil_arvalid,
      .m_axil_arready,
      .m_axil_rvalid,
      .m_axil_rready,
      .m_axil_rdata,
      .m_axil_bresp(AxiOkay),
      .m_axil_rresp(AxiOkay),
      .s_axi_awvalid,
      .s_axi_awready,
      .s_axi_awaddr,
      .s_axi_awlen,
      .s_axi_awuser,
      .s_axi_wvalid,
      .s_axi_wready,
      .s_axi_wdata,
      .s_axi_wlast,
      .s_axi_bvalid,
      .s_axi_awid('0),
      .s_axi_awsize(3'd2),
      .s_axi_awburst(AxiIncr),
      .s_axi_wstrb('1),
      .s_axi_bready(1'b1),
      .s_axi_arvalid(1'b0)
  );

endmodule
