// Holds one line, written in pieces of one width and read in pieces of another, and remembers
// which of its bytes have been written.
module hearth_line_buffer
  import hearth_pkg::*;
#(
    parameter int unsigned LineBytes = 32,
    parameter int unsigned InBits = 32,
    parameter int unsigned OutBits = 64,
    localparam int unsigned InIndexBits = index_bits(8 * LineBytes / InBits),
    localparam int unsigned OutIndexBits = index_bits(8 * LineBytes / OutBits)
) (
    input  logic                    clk_i,
    input  logic                    clear_i,        // forget what has been written
    input  logic                    write_i,
    input  logic [ InIndexBits-1:0] write_index_i,
    input  logic [      InBits-1:0] write_data_i,
    input  logic [    InBits/8-1:0] write_strb_i,
    input  logic [OutIndexBits-1:0] read_index_i,
    output logic [     OutBits-1:0] read_data_o,    // within the cycle
    output logic [   OutBits/8-1:0] read_strb_o,
    output logic                    whole_o         // every byte has been written
);

  localparam int unsigned RowBits = InBits > OutBits ? InBits : OutBits;
  localparam int unsigned Rows = 8 * LineBytes / RowBits;
  localparam int unsigned InPerRow = RowBits / InBits;
  localparam int unsigned OutPerRow = RowBits / OutBits;
  typedef logic [index_bits(Rows)-1:0] row_t;
  typedef logic [RowBits/8-1:0] row_strb_t;

  logic [LineBytes-1:0] written_q;
  logic [RowBits-1:0] row;

  row_strb_t row_strb;
  assign row_strb = row_strb_t'(write_strb_i) << 32'(write_index_i) % InPerRow * (InBits / 8);

  hearth_ram #(
      .Width(RowBits),
      .Depth(Rows),
      .Lanes(RowBits / 8)
  ) u_ram (
      .clk_i,
      .write_i(write_i ? row_strb : '0),
      .write_addr_i(row_t'(32'(write_index_i) / InPerRow)),
      .write_data_i({InPerRow{write_data_i}}),
      .read_addr_i(row_t'(32'(read_index_i) / OutPerRow)),
      .read_data_o(row)
  );

  assign read_data_o = row[32'(read_index_i)%OutPerRow*OutBits+:OutBits];
  assign read_strb_o = written_q[32'(read_index_i)*(OutBits/8)+:OutBits/8];
  assign whole_o = &written_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      written_q <= '0;
    end else if (write_i) begin
      written_q <= written_q | LineBytes'(write_strb_i) << 32'(write_index_i) * (InBits / 8);
    end
  end

endmodule
