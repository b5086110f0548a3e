// Any byte of the line reads as it was last written, and has its strobe just if it was.
`include "hearth_proof.svh"

module hearth_line_buffer_proof #(
    parameter  int unsigned InBits   = 32,
    parameter  int unsigned OutBits  = 64,
    localparam int unsigned InBytes  = InBits / 8,
    localparam int unsigned OutBytes = OutBits / 8
) (
    input logic                           clk_i,
    input logic                           clears_i,
    input logic                           write_i,
    input logic [ $clog2(16/InBytes)-1:0] write_index_i,
    input logic [             InBits-1:0] write_data_i,
    input logic [            InBytes-1:0] write_strb_i,
    input logic [$clog2(16/OutBytes)-1:0] read_index_i
);

  `FIRST_CYCLE_RESET

  logic [OutBits-1:0] data;
  logic [OutBytes-1:0] strb;
  logic [15:0] written_q;
  logic whole;

  hearth_line_buffer #(
      .LineBytes(16),
      .InBits(InBits),
      .OutBits(OutBits)
  ) u_buffer (
      .*,
      .clear_i    (rst_i || clears_i),
      .read_data_o(data),
      .read_strb_o(strb),
      .whole_o    (whole)
  );

  for (genvar n = 0; n < 16; n++) begin : gen_byte
    logic [7:0] value_q;
    logic read;

    always_ff @(posedge clk_i) begin
      if (write_i && write_index_i == n / InBytes && write_strb_i[n%InBytes]) begin
        {written_q[n], value_q} <= {1'b1, write_data_i[8*(n%InBytes)+:8]};
      end
      if (rst_i || clears_i) written_q[n] <= 1'b0;
    end

    assign read = read_index_i == n / OutBytes;

    `PROVE(HasItsStrobe, read -> strb[n%OutBytes] == written_q[n])
    `PROVE(HasItsValue, read && written_q[n] -> data[8*(n%OutBytes)+:8] == value_q)
  end

  `PROVE(KnowsWhenWhole, whole == &written_q)
  `REACH(Fills, whole)

endmodule
