// Counts through an array's sets after reset, so that they can be cleared one a cycle.
module hearth_sweep
  import hearth_pkg::*;
#(
    parameter int unsigned Sets = 16,
    localparam type set_t = logic [index_bits(Sets)-1:0]
) (
    input  logic clk_i,
    input  logic rst_i,
    output logic clearing_o,
    output set_t set_o
);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      clearing_o <= 1'b1;
      set_o <= '0;
    end else if (clearing_o) begin
      clearing_o <= set_o != set_t'(Sets - 1);
      set_o <= set_o + 1'b1;
    end
  end

endmodule
