// A queue in LUT RAM. It has no ready of its own: whoever pushes has made sure of the room.
module hearth_fifo
  import hearth_pkg::*;
#(
    parameter int unsigned Width = 8,
    parameter int unsigned Depth = 2,
    // An empty queue shows its input at once: a cycle less, for a multiplexer more.
    parameter bit FallThrough = 1'b0,
    localparam int unsigned CountBits = $clog2(Depth + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 push_i,
    input  logic [    Width-1:0] data_i,
    output logic                 valid_o,
    input  logic                 ready_i,
    output logic [    Width-1:0] data_o,
    output logic [CountBits-1:0] count_o
);

  typedef logic [index_bits(Depth)-1:0] pointer_t;

  function automatic pointer_t after(pointer_t pointer);
    return pointer == pointer_t'(Depth - 1) ? '0 : pointer + 1'b1;
  endfunction

  pointer_t write_q, read_q;
  logic [CountBits-1:0] count_q;
  logic stored_q, pop;
  logic [Width-1:0] oldest;

  // The next place is written while it is free, so a push has only the pointers to move.
  hearth_ram #(
      .Width(Width),
      .Depth(Depth)
  ) u_ram (
      .clk_i,
      .write_i(count_q != CountBits'(Depth)),
      .write_addr_i(write_q),
      .write_data_i(data_i),
      .read_addr_i(read_q),
      .read_data_o(oldest)
  );

  assign valid_o = stored_q || (FallThrough && push_i);
  assign data_o = FallThrough && !stored_q ? data_i : oldest;
  assign count_o = count_q;
  assign pop = valid_o && ready_i;

  always_ff @(posedge clk_i) begin
    if (push_i) write_q <= after(write_q);
    if (pop) read_q <= after(read_q);
    if (push_i != pop) begin
      count_q  <= push_i ? count_q + 1'b1 : count_q - 1'b1;
      stored_q <= push_i || count_q != 1;
    end
    if (rst_i) begin
      write_q  <= '0;
      read_q   <= '0;
      count_q  <= '0;
      stored_q <= 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i && push_i) NeverOverflows : assert (count_q != CountBits'(Depth));
  end

endmodule
