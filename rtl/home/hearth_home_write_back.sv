// Sends one line at a time to memory as an AXI4 write burst, at memory's width. The address and
// the data do not wait for each other.
module hearth_home_write_back
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig
) (
    input  logic                          clk_i,
    input  logic                          rst_i,
    output logic                          room_o,
    input  logic                          valid_i,
    input  head_t                         head_i,      // the line, the slot, and `last`
    input  logic  [                  3:0] beat_i,
    input  logic  [    Cfg.link_bits-1:0] data_i,
    output logic                          aw_valid_o,
    input  logic                          aw_ready_i,
    output line_t                         aw_line_o,
    output slot_t                         aw_slot_o,
    output logic                          w_valid_o,
    input  logic                          w_ready_i,
    output logic  [  Cfg.memory_bits-1:0] w_data_o,
    output logic  [Cfg.memory_bits/8-1:0] w_strb_o,
    output logic                          w_last_o
);

  localparam int unsigned LineBits = 8 * Cfg.line_bytes;
  localparam int unsigned TransferBits = smaller(Cfg.memory_bits, LineBits);
  localparam int unsigned Transfers = LineBits / TransferBits;
  localparam int unsigned Lanes = Cfg.memory_bits / TransferBits;  // lines across the bus
  typedef logic [index_bits(Transfers)-1:0] transfer_t;
  typedef logic [index_bits(line_beats(Cfg))-1:0] beat_index_t;
  typedef logic [Cfg.memory_bits/8-1:0] strb_t;
  localparam strb_t LaneStrb = strb_t'({TransferBits / 8{1'b1}});

  transfer_t transfer_q;
  logic filling_q;
  logic [TransferBits-1:0] transfer;

  hearth_line_buffer #(
      .LineBytes(Cfg.line_bytes),
      .InBits   (Cfg.link_bits),
      .OutBits  (TransferBits)
  ) u_line (
      .clk_i,
      .clear_i      (1'b0),
      .write_i      (valid_i),
      .write_index_i(beat_index_t'(beat_i)),
      .write_data_i (data_i),
      .write_strb_i ('1),
      .read_index_i (transfer_q),
      .read_data_o  (transfer),
      .read_strb_o  (),
      .whole_o      ()
  );

  assign room_o   = !(filling_q || aw_valid_o || w_valid_o);
  assign w_data_o = {Lanes{transfer}};
  assign w_strb_o = LaneStrb << 32'(aw_line_o) % Lanes * (TransferBits / 8);
  assign w_last_o = transfer_q == transfer_t'(Transfers - 1);

  always_ff @(posedge clk_i) begin
    if (aw_ready_i) aw_valid_o <= 1'b0;
    if (w_valid_o && w_ready_i) begin
      w_valid_o  <= !w_last_o;
      transfer_q <= w_last_o ? '0 : transfer_q + 1'b1;
    end
    if (valid_i) begin
      filling_q  <= !head_i.last;
      aw_valid_o <= head_i.last;
      w_valid_o  <= head_i.last;
      aw_line_o  <= head_i.line;
      aw_slot_o  <= head_i.slot;
    end
    if (rst_i) begin
      filling_q  <= 1'b0;
      aw_valid_o <= 1'b0;
      w_valid_o  <= 1'b0;
      transfer_q <= '0;
    end
  end

endmodule
