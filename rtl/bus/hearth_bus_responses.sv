// Keeps responses, which a core port gives once, for a bus that may refuse them. A request reserves
// its response's place. With nothing kept, a response passes within the cycle.
module hearth_bus_responses
  import hearth_bus_pkg::*;
#(
    parameter int unsigned Width = 1
) (
    input  logic             clk_i,
    input  logic             rst_i,
    output logic             room_o,     // depends on registers only
    input  logic             reserve_i,
    input  logic             push_i,
    input  logic [Width-1:0] data_i,
    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o
);

  logic [2:0] reserved_q;

  assign room_o = reserved_q != 3'(MostOpen);

  hearth_fifo #(
      .Width(Width),
      .Depth(MostOpen),
      .FallThrough(1'b1)
  ) u_fifo (
      .clk_i,
      .rst_i,
      .push_i,
      .data_i,
      .valid_o,
      .ready_i,
      .data_o,
      .count_o()
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) reserved_q <= '0;
    else reserved_q <= reserved_q + 3'(reserve_i) - 3'(valid_o && ready_i);
  end

endmodule
