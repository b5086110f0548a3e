// hearth_top for measuring its clock. Every input comes from a register and every output goes to
// one, and shift registers join those to two pins, so that the tools can delete nothing.
module hearth_timing_top
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig
) (
    input  logic clk_i,
    input  logic serial_i,
    output logic serial_o
);

  localparam int unsigned Caches = Cfg.caches;

  typedef struct packed {
    core_req_t req;
    logic [Cfg.word_bits-1:0] wdata;
  } from_core_t;

  typedef struct packed {
    id_t id;
    logic [Cfg.word_bits-1:0] rdata;
    line_t lost_line;
    cache_events_t events;
  } to_core_t;

  typedef struct packed {
    logic rst, io_valid, ar_ready, r_valid, aw_ready, w_ready, b_valid;
    logic [Caches-1:0] core_valid;
    from_core_t [Caches-1:0] core;
    io_req_t io_req;
    logic [Cfg.link_bits-1:0] io_wdata;
    logic [Cfg.link_bits/8-1:0] io_strb;
    axi_resp_t r, b;
    logic [Cfg.memory_bits-1:0] r_data;
  } inputs_t;

  typedef struct packed {
    logic io_ready, io_valid, io_last, io_error;
    logic ar_valid, r_ready, aw_valid, w_valid, w_last, write_back_failed;
    logic [Caches-1:0] core_ready, rsp_valid, rsp_error, lost_valid;
    to_core_t [Caches-1:0] core;
    logic [Cfg.link_bits-1:0] io_rdata;
    axi_addr_t ar, aw;
    logic [Cfg.memory_bits-1:0] w_data;
    logic [Cfg.memory_bits/8-1:0] w_strb;
    home_events_t [Cfg.home_banks-1:0] home_events;
  } outputs_t;

  inputs_t in_q;
  outputs_t out, out_q, signature_q;

  always_ff @(posedge clk_i) begin
    // Inverting keeps synthesis from merging the design's input registers into the chain.
    in_q <= ~inputs_t'({in_q, serial_i});
    out_q <= out;
    signature_q <= (signature_q >> 1) ^ out_q;
  end

  assign serial_o = signature_q[0];

  core_req_t core_req[Caches];
  logic [Cfg.word_bits-1:0] core_wdata[Caches], rsp_rdata[Caches];
  id_t rsp_id[Caches];
  line_t lost_line[Caches];
  cache_events_t cache_events[Caches];
  home_events_t home_events[Cfg.home_banks];

  for (genvar n = 0; n < Caches; n++) begin : gen_core
    assign {core_req[n], core_wdata[n]} = in_q.core[n];
    assign out.core[n] = {rsp_id[n], rsp_rdata[n], lost_line[n], cache_events[n]};
  end

  for (genvar n = 0; n < Cfg.home_banks; n++) begin : gen_bank
    assign out.home_events[n] = home_events[n];
  end

  hearth_top #(
      .Defaults(Cfg)
  ) u_hearth (
      .clk_i,
      .rst_i(in_q.rst),
      .core_valid_i(in_q.core_valid),
      .core_ready_o(out.core_ready),
      .core_req_i(core_req),
      .core_wdata_i(core_wdata),
      .rsp_valid_o(out.rsp_valid),
      .rsp_id_o(rsp_id),
      .rsp_rdata_o(rsp_rdata),
      .rsp_error_o(out.rsp_error),
      .lost_valid_o(out.lost_valid),
      .lost_line_o(lost_line),
      .io_valid_i(in_q.io_valid),
      .io_ready_o(out.io_ready),
      .io_req_i(in_q.io_req),
      .io_wdata_i(in_q.io_wdata),
      .io_strb_i(in_q.io_strb),
      .io_rsp_valid_o(out.io_valid),
      .io_rsp_rdata_o(out.io_rdata),
      .io_rsp_last_o(out.io_last),
      .io_rsp_error_o(out.io_error),
      .ar_valid_o(out.ar_valid),
      .ar_ready_i(in_q.ar_ready),
      .ar_o(out.ar),
      .r_valid_i(in_q.r_valid),
      .r_ready_o(out.r_ready),
      .r_i(in_q.r),
      .r_data_i(in_q.r_data),
      .aw_valid_o(out.aw_valid),
      .aw_ready_i(in_q.aw_ready),
      .aw_o(out.aw),
      .w_valid_o(out.w_valid),
      .w_ready_i(in_q.w_ready),
      .w_data_o(out.w_data),
      .w_strb_o(out.w_strb),
      .w_last_o(out.w_last),
      .b_valid_i(in_q.b_valid),
      .b_i(in_q.b),
      .write_back_failed_o(out.write_back_failed),
      .cache_events_o(cache_events),
      .home_events_o(home_events)
  );

endmodule
