// Stands for your design: each core adds 1 to one word, a hundred times.
module counters
  import hearth_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    output logic        done_o,
    output logic [31:0] total_o  // the highest value that any of them has left
);

  localparam int unsigned Cores = SmallConfig.caches;

  logic [Cores-1:0] valid, ready, answers;
  logic [31:0] old[Cores];
  int unsigned left_q[Cores];

  hearth_system u_system (
      .clk_i,
      .rst_i,
      .core_valid_i(valid),
      .core_ready_o(ready),
      .core_req_i('{default: core_req_t'{id: '0, op: OpAmoAdd, strb: 8'hf, addr: 32'h100}}),
      .core_wdata_i('{default: 32'd1}),
      .rsp_valid_o(answers),
      .rsp_rdata_o(old),
      .s_axi_awvalid(1'b0),
      .s_axi_wvalid(1'b0),
      .s_axi_arvalid(1'b0),
      .m_axil_bvalid(1'b0),
      .m_axil_rvalid(1'b0)
  );

  always_ff @(posedge clk_i) begin
    done_o <= 1'b1;
    for (int unsigned n = 0; n < Cores; n++) begin
      if (ready[n]) valid[n] <= 1'b0;
      if (answers[n])
        {valid[n], left_q[n], total_o} <= {left_q[n] > 1, left_q[n] - 32'd1, old[n] + 32'd1};
      if (rst_i) {valid[n], left_q[n]} <= {1'b1, 32'd100};
      if (rst_i || left_q[n] != 0) done_o <= 1'b0;
    end
  end

endmodule
