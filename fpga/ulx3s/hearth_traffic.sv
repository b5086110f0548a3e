// Endless random traffic for one core port, which checks its own answers. All cores use the same
// lines. Each keeps to its own word of them and remembers what that holds, and all add to one counter.
module hearth_traffic
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,  // a line has more 32-bit words than there are caches
    parameter int unsigned Core = 0
) (
    input  logic             clk_i,
    input  logic             rst_i,
    output logic             valid_o,
    input  logic             ready_i,
    output core_req_t        req_o,
    output logic      [31:0] wdata_o,
    input  logic             rsp_valid_i,
    input  logic      [31:0] rsp_rdata_i,
    input  logic             rsp_error_i,
    output logic             wrong_o       // with an answer
);

  // Two sets, with twice as many lines in each as the home has ways.
  localparam int unsigned Lines = 4 * Cfg.home_ways;
  localparam int unsigned HomeWayBytes = Cfg.home_bytes / Cfg.home_ways;
  localparam addr_t CounterOffset = Cfg.line_bytes - 4;
  localparam op_e Ops[8] = '{OpLoad, OpLoad, OpLoad, OpStore, OpStore, OpAmoAdd, OpEvict, OpFlush};
  typedef logic [$clog2(Lines)-1:0] line_index_t;

  logic [31:0] random_q, shadow, count_q;
  logic [Lines-1:0] written_q;
  line_index_t line_q;
  op_e op_q;
  logic waiting_q, counts_q, has_count_q;

  function automatic logic [31:0] xorshift(logic [31:0] value);
    value ^= value << 13;
    value ^= value >> 17;
    return value ^ (value << 5);
  endfunction

  addr_t line_addr, addr;

  assign line_addr = 32'(line_q) / 2 * HomeWayBytes + 32'(line_q) % 2 * Cfg.line_bytes;
  assign addr = counts_q ? CounterOffset : line_addr + 4 * Core;
  assign req_o = '{id: '0, op: op_q, strb: 8'hf, addr: addr};
  assign wdata_o = counts_q ? 32'd1 : random_q;

  hearth_ram #(
      .Width(32),
      .Depth(Lines)
  ) u_shadow (
      .clk_i,
      .write_i     (rsp_valid_i && !counts_q && op_q inside {OpStore, OpAmoAdd}),
      .write_addr_i(line_q),
      .write_data_i(op_q == OpStore ? wdata_o : shadow + wdata_o),
      .read_addr_i (line_q),
      .read_data_o (shadow)
  );

  // The counter starts anywhere, and must have grown since this core last added to it.
  logic [31:0] growth;
  assign growth = rsp_rdata_i - count_q;
  assign wrong_o = rsp_valid_i && (rsp_error_i || (counts_q ?
      has_count_q && (growth == '0 || growth[31:20] != '0) :
      op_q inside {OpLoad, OpAmoAdd} && rsp_rdata_i != shadow));

  logic [31:0] next;
  line_index_t line;

  // Half of the accesses go to two lines, for the sake of hits and races.
  assign next = xorshift(random_q);
  assign line = next[3] ? line_index_t'(next[8]) : line_index_t'(next >> 8);

  always_ff @(posedge clk_i) begin
    if (valid_o && ready_i) valid_o <= 1'b0;
    if (!waiting_q) begin
      {valid_o, waiting_q, random_q, line_q} <= {2'b11, next, line};
      counts_q <= next[6:4] == '0;
      op_q <= next[6:4] == '0 ? OpAmoAdd : written_q[line] ? Ops[next[2:0]] : OpStore;
    end
    if (rsp_valid_i) begin
      waiting_q <= 1'b0;
      if (counts_q) {has_count_q, count_q} <= {1'b1, rsp_rdata_i};
      else written_q[line_q] <= 1'b1;
    end
    if (rst_i) begin
      {valid_o, waiting_q, has_count_q, written_q} <= '0;
      random_q <= 32'h9e3779b9 * (Core + 1);
    end
  end

endmodule
