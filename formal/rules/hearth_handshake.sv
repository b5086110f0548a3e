// The rule of every valid/ready channel, AXI's too: an offer stays as it is until it is taken.
`include "hearth_proof.svh"

module hearth_handshake #(
    parameter int unsigned Width = 8,
    parameter bit Assumed = 1'b0
) (
    input logic clk_i,
    input logic rst_i,
    input logic valid_i,
    input logic ready_i,
    input logic [Width-1:0] data_i
);

  logic stalled_q;
  logic [Width-1:0] data_q;

  always_ff @(posedge clk_i) begin
    stalled_q <= !rst_i && valid_i && !ready_i;
    data_q <= data_i;
  end

  `RULE(Assumed, OfferStays, stalled_q -> valid_i && data_i == data_q)

endmodule
