// What the home and the rest of the system promise each other, seen at the home's ports. The home
// says when it takes a step; what must follow is worked out here, from a directory of this module's own.
`include "hearth_proof.svh"

module hearth_home_contract
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter config_t Cfg = minimal(1'b1),
    parameter bit FreeHome = 1'b0,
    parameter bit FreeCaches = 1'b0
) (
    input logic           clk_i,
    input logic           rst_i,
    input step_t          step_i,
    // For each lane, a message and the cache that it comes from or goes to.
    input message_t [2:0] received_i,
    input logic     [2:0] sender_i,
    input offered_t       sent_i,
    input logic     [2:0] addressee_i,
    input ready_t         sent_ready_i
);

  typedef logic [Caches-1:0] caches_t;

  message_t request, ack, data;
  assign {request, ack, data} = received_i;

  // Of each line.
  caches_t [Lines-1:0] holders_q;
  logic [Lines-1:0] owned_q, value_q;

  // Of each cache: its request, until it is served. A PutAck that asks for nothing opens no transaction.
  caches_t waits_q, wants_m_q, puts_q, wanted_line_q, owes_put_ack_q;

  // The open transaction: what the home still has to send, and what it awaits.
  logic line_q, requester_q, direct_q;
  caches_t owes_inv_q, owes_fwd_s_q, owes_fwd_m_q, needs_inv_ack_q, needs_data_q;
  logic owes_grant_s_q, owes_grant_e_q, owes_grant_m_q, owes_bare_grant_q, owes_write_request_q;
  logic needs_installed_q, needs_write_q;

  caches_t owes_forward;
  logic owes_reply, replied, busy;

  assign owes_forward = owes_inv_q | owes_fwd_s_q | owes_fwd_m_q;
  assign owes_reply = owes_grant_s_q || owes_grant_e_q || owes_grant_m_q ||
      owes_bare_grant_q || owes_write_request_q;
  assign replied = needs_inv_ack_q == '0 && needs_data_q == '0;
  assign busy = !replied || needs_installed_q || needs_write_q;

  // The home's promises.

  logic forward_owed, ack_owed, grant_owed, replies_now, put_ack_owed;

  assign replies_now = replied && addressee_i[1] == requester_q && sent_i.ack.line == line_q;
  assign put_ack_owed = owes_put_ack_q[addressee_i[1]] &&
      sent_i.ack.line == wanted_line_q[addressee_i[1]];

  always_comb begin
    case (sent_i.forward.kind)
      Inv: forward_owed = owes_inv_q[addressee_i[2]];
      FwdS: forward_owed = owes_fwd_s_q[addressee_i[2]];
      FwdM: forward_owed = owes_fwd_m_q[addressee_i[2]];
      default: forward_owed = 1'b0;
    endcase
    case (sent_i.ack.kind)
      GrantM:  ack_owed = !sent_i.ack.flag && owes_bare_grant_q && replies_now;
      PutAck:  ack_owed = sent_i.ack.flag ? owes_write_request_q && replies_now : put_ack_owed;
      default: ack_owed = 1'b0;
    endcase
    case (sent_i.data.kind)
      GrantS:  grant_owed = owes_grant_s_q;
      GrantE:  grant_owed = owes_grant_e_q;
      GrantM:  grant_owed = owes_grant_m_q;
      default: grant_owed = 1'b0;
    endcase
  end

  logic request_waits, forward_fits, grant_fits;

  assign request_waits = waits_q[step_i.cache] && step_i.line == wanted_line_q[step_i.cache];
  assign forward_fits = sent_i.forward.line == line_q && sent_i.forward.flag == direct_q;
  assign grant_fits = !sent_i.data.flag && addressee_i[0] == requester_q &&
      sent_i.data.line == line_q;

  `RULE(FreeHome, OneTransactionAtATime, step_i.valid -> !busy)
  `RULE(FreeHome, ServesARequest, step_i.valid && !step_i.recall -> request_waits)
  `RULE(FreeHome, ForwardIsOwed, sent_i.forward.valid -> forward_owed && forward_fits)
  `RULE(FreeHome, AckIsOwed, sent_i.ack.valid -> ack_owed)
  `RULE(FreeHome, GrantIsOwed, sent_i.data.valid -> grant_owed && replied && grant_fits)
  `RULE(FreeHome, GrantHasTheValue, sent_i.data.valid -> sent_i.data.value == value_q[line_q])

  // The promises of the caches and the network.

  logic asker, asker_is_free, asker_owns, ack_awaited, data_awaited;

  assign asker = sender_i[2];
  assign asker_is_free = !waits_q[asker] && !owes_put_ack_q[asker] &&
      !(requester_q == asker && (owes_reply || (direct_q && owes_forward != '0)));
  assign asker_owns = owned_q[request.line] && holders_q[request.line][asker];

  always_comb begin
    case (ack.kind)
      InvAck: ack_awaited = needs_inv_ack_q[sender_i[1]] && !owes_forward[sender_i[1]];
      Data: ack_awaited = needs_data_q[sender_i[1]] && owes_forward == '0;
      Installed:
      ack_awaited = needs_installed_q && sender_i[1] == requester_q && !owes_reply &&
          owes_forward == '0;
      default: ack_awaited = 1'b0;
    endcase
    case (data.kind)
      Data:
      data_awaited = needs_data_q[sender_i[0]] && owes_forward == '0 &&
          !(ack.valid && ack.kind == Data);
      WriteData: data_awaited = needs_write_q && sender_i[0] == requester_q && !owes_reply;
      default: data_awaited = 1'b0;
    endcase
  end

  logic may_ask;
  assign may_ask = request.kind inside {PutS, PutM} ||
      (request.kind inside {GetS, GetM} && !asker_owns);

  `RULE(FreeCaches, RequestMayCome, request.valid -> asker_is_free && may_ask && !request.flag)
  `RULE(FreeCaches, AckIsAwaited, ack.valid -> ack_awaited && ack.line == line_q && !ack.flag)
  `RULE(FreeCaches, DataIsAwaited, data.valid -> data_awaited && data.line == line_q && !data.flag)

  // Bookkeeping.

  caches_t holders, own, others;
  logic owned, direct, bare;

  assign holders = holders_q[step_i.line];
  assign owned = owned_q[step_i.line];
  assign own = step_i.recall ? '0 : caches_t'(1) << step_i.cache;
  assign others = holders & ~own;
  assign direct = Cfg.three_hop && owned && !step_i.recall;
  assign bare = Cfg.bare_upgrade && holders[step_i.cache];

  always_ff @(posedge clk_i) begin
    if (request.valid) begin
      waits_q[asker] <= 1'b1;
      wants_m_q[asker] <= request.kind inside {GetM, PutM};
      puts_q[asker] <= request.kind inside {PutS, PutM};
      wanted_line_q[asker] <= request.line;
    end
    if (ack.valid) begin
      if (ack.kind == InvAck) needs_inv_ack_q[sender_i[1]] <= 1'b0;
      if (ack.kind == Data) needs_data_q <= '0;
      if (ack.kind == Installed) needs_installed_q <= 1'b0;
    end
    if (data.valid) {value_q[line_q], needs_data_q, needs_write_q} <= {data.value, 3'b000};

    if (sent_i.forward.valid && sent_ready_i.first) begin
      owes_inv_q[addressee_i[2]]   <= 1'b0;
      owes_fwd_s_q[addressee_i[2]] <= 1'b0;
      owes_fwd_m_q[addressee_i[2]] <= 1'b0;
    end
    if (sent_i.ack.valid && sent_ready_i.ack) begin
      if (sent_i.ack.kind == PutAck && !sent_i.ack.flag) owes_put_ack_q[addressee_i[1]] <= 1'b0;
      else {owes_bare_grant_q, owes_write_request_q} <= '0;
    end
    if (sent_i.data.valid && sent_ready_i.data)
      {owes_grant_s_q, owes_grant_e_q, owes_grant_m_q} <= '0;

    if (step_i.valid) begin
      {line_q, requester_q, direct_q} <= {step_i.line, step_i.cache, direct};
      if (!step_i.recall) waits_q[step_i.cache] <= 1'b0;
      if (step_i.recall || (wants_m_q[step_i.cache] && !puts_q[step_i.cache])) begin  // or GetM
        owes_inv_q <= owned ? '0 : others;
        needs_inv_ack_q <= owned ? '0 : others;
        owes_fwd_m_q <= owned ? others : '0;
        needs_data_q <= owned && !direct ? others : '0;
        owes_bare_grant_q <= !step_i.recall && bare;
        owes_grant_m_q <= !step_i.recall && !bare && !direct;
        needs_installed_q <= !step_i.recall;
        {holders_q[step_i.line], owned_q[step_i.line]} <= {own, !step_i.recall};
      end else if (puts_q[step_i.cache]) begin
        if (wants_m_q[step_i.cache] && owned && others == '0)
          {owes_write_request_q, needs_write_q} <= '1;
        else owes_put_ack_q[step_i.cache] <= 1'b1;
        {holders_q[step_i.line], owned_q[step_i.line]} <= {others, owned && others != '0};
      end else begin  // GetS
        owes_fwd_s_q <= owned ? holders : '0;
        needs_data_q <= owned ? holders : '0;
        owes_grant_e_q <= Cfg.exclusive && holders == '0;
        owes_grant_s_q <= !(Cfg.exclusive && holders == '0) && !direct;
        needs_installed_q <= 1'b1;
        {holders_q[step_i.line], owned_q[step_i.line]} <= {
          holders | own, Cfg.exclusive && holders == '0
        };
      end
    end

    if (rst_i) begin
      {holders_q, owned_q, value_q, waits_q, owes_put_ack_q, direct_q} <= '0;
      {owes_inv_q, owes_fwd_s_q, owes_fwd_m_q, needs_inv_ack_q, needs_data_q} <= '0;
      {owes_grant_s_q, owes_grant_e_q, owes_grant_m_q, owes_bare_grant_q} <= '0;
      {owes_write_request_q, needs_installed_q, needs_write_q} <= '0;
    end
  end

endmodule
