// Follows the addresses of one AXI4 burst: FIXED, INCR or WRAP, narrow or unaligned.
module hearth_axi_burst
  import hearth_pkg::*;
  import hearth_bus_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        start_i,   // only while no burst is active
    input  addr_t       addr_i,
    input  logic  [7:0] len_i,
    input  logic  [2:0] size_i,
    input  logic  [1:0] burst_i,
    input  logic        step_i,    // the current transfer is over
    output logic        active_o,
    output addr_t       addr_o,
    output addr_t       next_o,
    output logic        last_o
);

  // No burst leaves its 4 KiB page.
  typedef logic [11:0] offset_t;

  offset_t within_transfer_q, counting_q, incremented;
  logic [7:0] left_q;

  assign incremented = (addr_o[11:0] | within_transfer_q) + 1'b1;
  assign next_o = {addr_o[31:12], (addr_o[11:0] & ~counting_q) | (incremented & counting_q)};

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      addr_o <= addr_i;
      left_q <= len_i;
      last_o <= len_i == '0;
      within_transfer_q <= ~(offset_t'('1) << size_i);
      unique case (burst_i)
        AxiFixed: counting_q <= '0;
        AxiWrap:  counting_q <= offset_t'(len_i[3:0]) << size_i;
        default:  counting_q <= '1;
      endcase
    end else if (step_i) begin
      addr_o <= next_o;
      left_q <= left_q - 1'b1;
      last_o <= left_q == 1;
    end
    active_o <= !rst_i && (start_i || (active_o && !(step_i && last_o)));
  end

endmodule
