// Turns a turn's effects into messages and queues them, each channel on its own. No push can
// overflow: every miss slot has room in each queue, and so have two forwards.
module hearth_cache_outbox
  import hearth_pkg::*;
  import hearth_cache_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam type beat_t = logic [Cfg.link_bits-1:0],
    localparam type strb_t = logic [Cfg.link_bits/8-1:0]
) (
    input  logic     clk_i,
    input  logic     rst_i,
    input  node_t    node_i,
    input  logic     forward_begins_i,
    output logic     forward_room_o,
    // The turn in stage 2.
    input  turn_t    turn_i,
    input  head_t    message_i,         // the one being consumed
    input  effects_t do_i,
    input  line_t    line_i,
    input  line_t    way_line_i,        // the line that is being evicted, if one is
    input  slot_t    free_slot_i,
    input  logic     request_flag_i,
    input  beat_t    beat_i,
    input  strb_t    strb_i,
    // Channels.
    output logic     req_valid_o,
    input  logic     req_ready_i,
    output head_t    req_head_o,
    output logic     ack_valid_o,
    input  logic     ack_ready_i,
    output head_t    ack_head_o,
    output logic     data_valid_o,
    input  logic     data_ready_i,
    output head_t    data_head_o,
    output beat_t    data_o,
    output strb_t    strb_o,
    output logic     installed_left_o,
    output logic     write_left_o
);

  localparam int unsigned Forwards = 2;

  head_t request, ack, data;

  always_comb begin
    request = '{
        last: 1'b1,
        flag: request_flag_i,
        slot: '0,
        miss: turn_i.from.core ? free_slot_i : message_i.miss,
        peer: '0,
        dst: HomeNode,
        src: '0,
        kind: do_i.request.kind,
        line: do_i.evicts ? way_line_i : line_i
    };
    ack = request;
    ack.flag = 1'b0;
    ack.slot = message_i.slot;
    ack.miss = message_i.miss;
    ack.kind = do_i.ack.kind;
    ack.line = line_i;
    data = ack;
    data.kind = do_i.data.kind;
    if (Cfg.three_hop && turn_i.from.forward && message_i.flag) data.dst = message_i.peer;
    if (message_i.kind == PutAck) data.line = way_line_i;
  end

  head_t queued_request, queued_ack, queued_data;
  logic ack_left, line_left;

  // A Prefetch takes no slot, and is queued only into an empty queue.
  hearth_fifo #(
      .Width($bits(head_t)),
      .Depth(Cfg.cache_misses + 1)
  ) u_requests (
      .clk_i,
      .rst_i,
      .push_i (do_i.request.valid),
      .data_i (request),
      .valid_o(req_valid_o),
      .ready_i(req_ready_i),
      .data_o (queued_request),
      .count_o()
  );

  hearth_fifo #(
      .Width($bits(head_t)),
      .Depth(Cfg.cache_misses + Forwards)
  ) u_acks (
      .clk_i,
      .rst_i,
      .push_i (do_i.ack.valid),
      .data_i (ack),
      .valid_o(ack_valid_o),
      .ready_i(ack_ready_i),
      .data_o (queued_ack),
      .count_o()
  );

  hearth_cache_line_queue #(
      .Cfg  (Cfg),
      .Lines(Cfg.cache_misses + Forwards)
  ) u_lines (
      .clk_i,
      .rst_i,
      .push_i       (do_i.data.valid),
      .head_i       (data),
      .to_home_too_i(do_i.data_to_home_too),
      .data_i       (beat_i),
      .strb_i,
      .valid_o      (data_valid_o),
      .ready_i      (data_ready_i),
      .head_o       (queued_data),
      .data_o,
      .strb_o,
      .left_o       (line_left)
  );

  // Filled in after the queues, where synthesis can see that it is a constant.
  function automatic head_t signed_by_node(head_t head);
    head.src = node_i;
    return head;
  endfunction

  assign req_head_o = signed_by_node(queued_request);
  assign ack_head_o = signed_by_node(queued_ack);
  assign data_head_o = signed_by_node(queued_data);

  assign ack_left = ack_valid_o && ack_ready_i;
  assign installed_left_o = ack_left && ack_head_o.kind == Installed;
  assign write_left_o = line_left && data_head_o.kind == WriteData;

  // Replies that forwards owe. Each is charged one as it begins; a few turn out to owe two.
  logic [2:0] owed_q;
  logic owes_two, ack_paid_q, line_paid_q;

  assign owes_two = do_i.ack.valid && do_i.data.valid;
  assign forward_room_o = owed_q < 3'(Forwards);

  always_ff @(posedge clk_i) begin
    ack_paid_q <= ack_left && !installed_left_o;
    line_paid_q <= line_left && !write_left_o;
    owed_q <= owed_q + 3'(forward_begins_i) + 3'(owes_two) - 3'(ack_paid_q) - 3'(line_paid_q);
    if (rst_i) begin
      owed_q <= '0;
      ack_paid_q <= 1'b0;
      line_paid_q <= 1'b0;
    end
  end

endmodule
