// The uncached registers of programs/runtime.h: a console, the end of the run, and a DMA engine that
// writes one burst of consecutive numbers.
module soc_devices (
    input  logic        clk_i,
    input  logic        rst_i,
    output logic        finished_o,
    output logic [31:0] status_o,
    input  logic        m_axil_awvalid,
    output logic        m_axil_awready,
    input  logic [31:0] m_axil_awaddr,
    input  logic        m_axil_wvalid,
    output logic        m_axil_wready,
    input  logic [31:0] m_axil_wdata,
    output logic        m_axil_bvalid,
    input  logic        m_axil_bready,
    input  logic        m_axil_arvalid,
    output logic        m_axil_arready,
    output logic        m_axil_rvalid,
    input  logic        m_axil_rready,
    output logic [31:0] m_axil_rdata,
    output logic        s_axi_awvalid,
    input  logic        s_axi_awready,
    output logic [31:0] s_axi_awaddr,
    output logic [ 7:0] s_axi_awlen,
    output logic [ 5:0] s_axi_awuser,
    output logic        s_axi_wvalid,
    input  logic        s_axi_wready,
    output logic [31:0] s_axi_wdata,
    output logic        s_axi_wlast,
    input  logic        s_axi_bvalid
);

  typedef enum logic [2:0] {
    Console,
    Finish,
    DmaAddress,
    DmaFirst,
    DmaStash,
    DmaWords
  } register_e;

  logic busy_q;
  logic [7:0] left_q;

  assign m_axil_awready = m_axil_awvalid && m_axil_wvalid && !m_axil_bvalid;
  assign m_axil_wready = m_axil_awready;
  assign m_axil_arready = !m_axil_rvalid;
  assign s_axi_wlast = left_q == '0;

  always_ff @(posedge clk_i) begin
    m_axil_bvalid <= m_axil_awready || (m_axil_bvalid && !m_axil_bready);
    m_axil_rvalid <= m_axil_rvalid ? !m_axil_rready : m_axil_arvalid;
    if (m_axil_arready) m_axil_rdata <= 32'(busy_q);

    if (s_axi_awready) s_axi_awvalid <= 1'b0;
    if (s_axi_wvalid && s_axi_wready) begin
      s_axi_wvalid <= !s_axi_wlast;
      s_axi_wdata <= s_axi_wdata + 1;
      left_q <= left_q - 1'b1;
    end
    if (s_axi_bvalid) busy_q <= 1'b0;

    if (m_axil_awready && !rst_i) begin
      case (register_e'(m_axil_awaddr[4:2]))
        Console: $write("%c", m_axil_wdata[7:0]);
        Finish: {finished_o, status_o} <= {1'b1, m_axil_wdata};
        DmaAddress: s_axi_awaddr <= m_axil_wdata;
        DmaFirst: s_axi_wdata <= m_axil_wdata;
        DmaStash: s_axi_awuser <= m_axil_wdata[5:0];
        default: begin
          {s_axi_awlen, left_q} <= {2{m_axil_wdata[7:0] - 8'd1}};
          {s_axi_awvalid, s_axi_wvalid, busy_q} <= '1;
        end
      endcase
    end
    if (rst_i)
      {finished_o, busy_q, m_axil_bvalid, m_axil_rvalid, s_axi_awvalid, s_axi_wvalid} <= '0;
  end

endmodule
