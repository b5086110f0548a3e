// The shipped home bank behind the narrow ports of the proofs, with an AXI memory that takes any
// time over anything and commits a write only as it answers it.
`include "hearth_proof.svh"

module hearth_minimal_home
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter config_t Cfg = minimal(1'b1)
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic     [4:0] memory_moves_i,  // free: for AR, R, AW, W and B
    // For each lane, a message and the cache that it comes from or goes to.
    input  message_t [2:0] received_i,
    input  logic     [2:0] sender_i,
    output step_t          step_o,
    output offered_t       sent_o,
    output logic     [2:0] addressee_o,
    input  ready_t         sent_ready_i
);

  head_t [2:0] heads;
  logic  [2:0] valid;
  logic [127:0] data, w_data;
  logic [15:0] w_strb;
  logic ar_valid, aw_valid, w_valid, r_ready;
  axi_addr_t ar, aw;

  logic [Lines-1:0] memory_q;
  logic reading_q, read_value_q, addressed_q, write_line_q, has_data_q, write_value_q;
  logic ar_ready, r_valid, r_offered_q, aw_ready, w_ready, b_valid;

  assign ar_ready = memory_moves_i[0] && !reading_q;
  assign r_valid  = reading_q && (memory_moves_i[1] || r_offered_q);
  assign aw_ready = memory_moves_i[2] && !addressed_q;
  assign w_ready  = memory_moves_i[3] && !has_data_q;
  assign b_valid  = memory_moves_i[4] && addressed_q && has_data_q;

  always_ff @(posedge clk_i) begin
    r_offered_q <= r_valid && !r_ready;
    if (r_valid && r_ready) reading_q <= 1'b0;
    if (ar_valid && ar_ready) {reading_q, read_value_q} <= {1'b1, memory_q[ar.addr[4]]};
    if (aw_valid && aw_ready) {addressed_q, write_line_q} <= {1'b1, aw.addr[4]};
    if (w_valid && w_ready) {has_data_q, write_value_q} <= {1'b1, w_data[0]};
    if (b_valid) {addressed_q, has_data_q, memory_q[write_line_q]} <= {2'b00, write_value_q};
    if (rst_i) {memory_q, reading_q, r_offered_q, addressed_q, has_data_q} <= '0;
  end

  hearth_home #(
      .Cfg(Cfg)
  ) u_home (
      .clk_i,
      .rst_i,
      .req_valid_i        (received_i[2].valid),
      .req_head_i         (widened(received_i[2], node_t'(sender_i[2]), HomeNode)),
      .fwd_valid_o        (valid[2]),
      .fwd_ready_i        (sent_ready_i.first),
      .fwd_head_o         (heads[2]),
      .fwd_data_o         (),
      .ack_in_valid_i     (received_i[1].valid),
      .ack_in_head_i      (widened(received_i[1], node_t'(sender_i[1]), HomeNode)),
      .ack_out_valid_o    (valid[1]),
      .ack_out_ready_i    (sent_ready_i.ack),
      .ack_out_head_o     (heads[1]),
      .data_in_valid_i    (received_i[0].valid),
      .data_in_head_i     (widened(received_i[0], node_t'(sender_i[0]), HomeNode)),
      .data_in_i          (128'(received_i[0].value)),
      .data_in_strb_i     ('1),
      .data_out_valid_o   (valid[0]),
      .data_out_ready_i   (sent_ready_i.data),
      .data_out_head_o    (heads[0]),
      .data_out_o         (data),
      .ar_valid_o         (ar_valid),
      .ar_ready_i         (ar_ready),
      .ar_o               (ar),
      .r_valid_i          (r_valid),
      .r_ready_o          (r_ready),
      .r_i                ('0),
      .r_data_i           (128'(read_value_q)),
      .aw_valid_o         (aw_valid),
      .aw_ready_i         (aw_ready),
      .aw_o               (aw),
      .w_valid_o          (w_valid),
      .w_ready_i          (w_ready),
      .w_data_o           (w_data),
      .w_strb_o           (w_strb),
      .w_last_o           (),
      .b_valid_i          (b_valid),
      .b_i                ('0),
      .write_back_failed_o(),
      .events_o           (),
      .ack_commit_o       (),
      .data_commit_o      (),
      .pass_commit_o      (),
      .req_commit_o       (),
      .landed_o           (),
      .quiet_o            ()
  );

  logic steps;
  assign steps = u_home.u_rules.serves || u_home.u_rules.puts || u_home.u_rules.revokes;
  assign step_o = '{
          valid: u_home.s2_valid && steps,
          recall: u_home.u_rules.revokes,
          cache: u_home.s2_request_q.src[0],
          line: u_home.s2_subject[0]
      };

  message_t [2:0] sent;
  assign sent_o = sent;

  for (genvar lane = 0; lane < 3; lane++) begin : gen_lane
    assign sent[lane] = narrowed(valid[lane], heads[lane], lane == 0 && data[0]);
    assign addressee_o[lane] = heads[lane].dst[0];

    `PROVE(HeaderFits, valid[lane] -> fits(heads[lane], HomeNode, node_t'(addressee_o[lane])))

    hearth_handshake #(
        .Width($bits(message_t) + 1)
    ) u_sent (
        .clk_i,
        .rst_i,
        .valid_i(valid[lane]),
        .ready_i(sent_ready_i[lane]),
        .data_i ({sent[lane], addressee_o[lane]})
    );
  end

  `PROVE(ReadIsOfALine, ar_valid -> ar.id == '0 && ar.addr inside {0, 16})
  `PROVE(WriteIsOfALine, aw_valid -> aw.id == '0 && aw.addr inside {0, 16} && w_strb[0])

  logic [2:0] axi_valid, axi_ready, axi_data;
  assign axi_valid = {ar_valid, aw_valid, w_valid};
  assign axi_ready = {ar_ready, aw_ready, w_ready};
  assign axi_data  = {ar.addr[4], aw.addr[4], w_data[0]};

  for (genvar channel = 0; channel < 3; channel++) begin : gen_axi
    hearth_handshake #(
        .Width(1)
    ) u_offer (
        .clk_i,
        .rst_i,
        .valid_i(axi_valid[channel]),
        .ready_i(axi_ready[channel]),
        .data_i (axi_data[channel])
    );
  end

  `REACH(WritesBack, b_valid && write_value_q)

endmodule
