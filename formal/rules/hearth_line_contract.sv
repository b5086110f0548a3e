// What a cache and the rest of the system promise each other about one line, seen at the cache's
// ports. Each side's rules are assumed where that side is free, and proved where it is RTL.
`include "hearth_proof.svh"

module hearth_line_contract
  import hearth_pkg::*;
  import hearth_cache_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter config_t Cfg = minimal(1'b1),
    parameter bit Line = 1'b0,
    parameter bit FreeCache = 1'b0,
    parameter bit FreeHome = 1'b0
) (
    input  logic     clk_i,
    input  logic     rst_i,
    input  sent_t    sent_i,
    input  ready_t   sent_ready_i,
    input  offered_t offered_i,
    input  ready_t   offered_ready_i,
    input  answer_t  answer_i,
    output logic     asked_o,          // a request has left, and has had no response
    output logic     may_read_o,
    output logic     may_write_o,
    output logic     value_o
);

  function automatic logic here(message_t message);
    return message.valid && message.line == Line;
  endfunction

  function automatic logic is(message_t message, message_e kind);
    return here(message) && message.kind == kind;
  endfunction

  // The permission changes as a forward is taken, before the cache has acted on it.
  permission_e permission_q;
  logic get_s_q, get_m_q, put_q, value_q, surrenders_q;

  // The messages that the cache owes.
  typedef struct packed {
    logic inv_ack, bare_data, data, grant_s, grant_m, installed, write_data;
  } debts_t;

  debts_t owes_q;
  logic owns, owes_reply, answers, stores, loads, responded;

  assign owns = writable(permission_q);
  assign owes_reply = owes_q.inv_ack || owes_q.bare_data || owes_q.data || owes_q.grant_s ||
      owes_q.grant_m;
  assign answers = answer_i.valid && answer_i.access.line == Line;
  assign stores = answers && answer_i.access.kind inside {Store, Swap};
  assign loads = answers && answer_i.access.kind inside {Load, Swap};
  assign responded = here(offered_i.ack) || here(offered_i.data);

  assign asked_o = get_s_q || get_m_q || put_q;
  assign may_read_o = !put_q && (permission_q != I || owes_reply);
  assign may_write_o = !put_q && (owns || surrenders_q);
  assign value_o = value_q;

  // The cache's promises.

  logic asks, request_fits, ack_fits, data_fits, puts, gives_up;

  assign asks = here(sent_i.request);
  assign puts = asks && sent_i.request.kind inside {PutS, PutM};
  assign gives_up = puts || (here(offered_i.forward) && offered_ready_i.first);

  always_comb begin
    case (sent_i.request.kind)
      GetS: request_fits = permission_q == I;
      GetM: request_fits = !owns;
      PutS: request_fits = permission_q != M;
      PutM: request_fits = permission_q != E;
      default: request_fits = 1'b0;
    endcase
    case (sent_i.ack.kind)
      InvAck: ack_fits = owes_q.inv_ack;
      Data: ack_fits = owes_q.bare_data;
      Installed: ack_fits = owes_q.installed;
      default: ack_fits = 1'b0;
    endcase
    case (sent_i.data.kind)
      Data: data_fits = owes_q.data && !sent_i.to_peer;
      WriteData: data_fits = owes_q.write_data && !sent_i.to_peer;
      GrantS: data_fits = owes_q.grant_s && sent_i.to_peer;
      GrantM: data_fits = owes_q.grant_m && sent_i.to_peer;
      default: data_fits = 1'b0;
    endcase
  end

  `RULE(FreeCache, RequestFitsTheState, asks -> request_fits && !sent_i.request.flag)
  `RULE(FreeCache, AckIsOwed, here(sent_i.ack) -> ack_fits && !sent_i.ack.flag)
  `RULE(FreeCache, DataIsOwed, here(sent_i.data) -> data_fits && !sent_i.data.flag)
  `RULE(FreeCache, DataIsTheCopy, here(sent_i.data) -> sent_i.data.value == value_q)
  `RULE(FreeCache, LoadReadsTheCopy, loads -> may_read_o && answer_i.read == value_q)
  `RULE(FreeCache, StoreHasPermission, stores -> owns && !put_q && !gives_up)

  // The promises of the home, the network and the other caches.

  logic forward_fits, grant_fits, response_fits;

  always_comb begin
    case (offered_i.forward.kind)
      Inv: forward_fits = permission_q == S && !offered_i.forward.flag;
      FwdS, FwdM: forward_fits = owns && (Cfg.three_hop || !offered_i.forward.flag);
      default: forward_fits = 1'b0;
    endcase
    case (offered_i.data.kind)
      GrantS:  grant_fits = get_s_q;
      GrantE:  grant_fits = get_s_q && Cfg.exclusive;
      GrantM:  grant_fits = get_m_q;
      default: grant_fits = 1'b0;
    endcase
    case (offered_i.ack.kind)
      GrantM:  response_fits = get_m_q && Cfg.bare_upgrade && permission_q == S;
      PutAck:  response_fits = put_q && offered_i.ack.flag == (permission_q == M);
      default: response_fits = 1'b0;
    endcase
  end

  `RULE(FreeHome, ForwardFitsTheState, here(offered_i.forward) -> forward_fits)
  `RULE(FreeHome, GrantWasAskedFor, here(offered_i.data) -> grant_fits && !here(offered_i.ack))
  `RULE(FreeHome, ResponseWasAskedFor, here(offered_i.ack) -> response_fits)
  `RULE(FreeHome, ForwardComesAlone, here(offered_i.forward) -> !responded && owes_q == '0)
  `RULE(FreeHome, ResponseWaitsForDebts, responded -> owes_q == '0)

  // Bookkeeping.

  logic direct, dirty;
  assign direct = offered_i.forward.flag;
  assign dirty  = permission_q == M;

  always_ff @(posedge clk_i) begin
    if (stores) {permission_q, value_q} <= {M, answer_i.access.value};

    if (sent_ready_i.first && asks) begin
      get_s_q <= sent_i.request.kind == GetS;
      get_m_q <= sent_i.request.kind == GetM;
      put_q   <= puts;
    end
    if (sent_ready_i.ack) begin
      if (is(sent_i.ack, InvAck)) owes_q.inv_ack <= 1'b0;
      if (is(sent_i.ack, Data)) {owes_q.bare_data, surrenders_q} <= '0;
      if (is(sent_i.ack, Installed)) owes_q.installed <= 1'b0;
    end
    if (sent_ready_i.data) begin
      if (is(sent_i.data, Data)) {owes_q.data, surrenders_q} <= '0;
      if (is(sent_i.data, GrantS)) {owes_q.grant_s, surrenders_q} <= '0;
      if (is(sent_i.data, GrantM)) {owes_q.grant_m, surrenders_q} <= '0;
      if (is(sent_i.data, WriteData)) owes_q.write_data <= 1'b0;
    end

    if (offered_ready_i.first && here(offered_i.forward)) begin
      permission_q   <= offered_i.forward.kind == FwdS ? S : I;
      surrenders_q   <= owns;
      owes_q.inv_ack <= offered_i.forward.kind == Inv;
      owes_q.grant_s <= direct && offered_i.forward.kind == FwdS;
      owes_q.grant_m <= direct && offered_i.forward.kind == FwdM;
      if (!(direct && offered_i.forward.kind == FwdM)) begin
        owes_q.data <= dirty;
        owes_q.bare_data <= owns && !dirty;
      end
    end
    if (offered_ready_i.data && here(offered_i.data)) begin
      permission_q <= offered_i.data.kind == GrantM ? M : offered_i.data.kind == GrantE ? E : S;
      value_q <= offered_i.data.value;
      {get_s_q, get_m_q, owes_q.installed} <= 3'b001;
    end
    if (offered_ready_i.ack && is(offered_i.ack, GrantM)) begin
      permission_q <= M;
      {get_m_q, owes_q.installed} <= 2'b01;
    end
    if (offered_ready_i.ack && is(offered_i.ack, PutAck)) begin
      permission_q <= I;
      {put_q, owes_q.write_data} <= {1'b0, dirty};
    end

    if (rst_i) begin
      permission_q <= I;
      {get_s_q, get_m_q, put_q, surrenders_q, owes_q} <= '0;
    end
  end

endmodule
