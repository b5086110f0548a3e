// Sends a line of text out of a UART, 8N1, leaving out its NULs.
module hearth_uart_printer
  import hearth_log_pkg::*;
#(
    parameter int unsigned CyclesPerBit = 217
) (
    input  logic  clk_i,
    input  logic  rst_i,
    input  logic  valid_i,
    input  text_t text_i,   // it must stay until done_o
    output logic  done_o,
    output logic  uart_o
);

  typedef logic [$clog2(TextBytes)-1:0] place_t;
  typedef logic [$clog2(CyclesPerBit+1)-1:0] cycles_t;
  localparam place_t First = place_t'(TextBytes - 1);
  localparam cycles_t BitTime = cycles_t'(CyclesPerBit - 1);

  place_t place_q;
  cycles_t wait_q;
  logic [7:0] character_q;
  logic [8:0] frame_q;
  logic [3:0] bits_q;
  logic fetched_q;

  assign done_o = fetched_q && place_q == '0;
  assign uart_o = frame_q[0];

  always_ff @(posedge clk_i) begin
    character_q <= text_i[8*place_q+:8];
    fetched_q   <= valid_i && bits_q == '0 && !fetched_q;
    if (fetched_q) begin
      place_q <= done_o ? First : place_q - 1'b1;
      if (character_q != '0) {frame_q, bits_q} <= {character_q, 1'b0, 4'd10};
    end
    if (bits_q == '0 || wait_q == '0) wait_q <= BitTime;
    else wait_q <= wait_q - 1'b1;
    if (bits_q != '0 && wait_q == '0) {frame_q, bits_q} <= {1'b1, frame_q[8:1], bits_q - 1'b1};
    if (rst_i) begin
      place_q <= First;
      {frame_q, bits_q, fetched_q} <= {9'h1ff, 4'd0, 1'b0};
    end
  end

endmodule
