// The events of a log, and the pieces that they are put together from.
package hearth_event_pkg;
  import hearth_pkg::*;

  typedef enum logic [4:0] {
    Request,
    Answer,
    Send,
    Deliver,
    Evict,
    Issue,
    Start,
    RecallLine,
    Fill,
    Release,
    State,
    Directory,
    Ar,
    R,
    Aw,
    W,
    B,
    End
  } verb_e;

  typedef struct packed {logic name, other, peer, address, id, mask, data, flag;} parts_t;

  localparam int unsigned MostDataBits = 512;
  typedef logic [MostDataBits-1:0] data_t;
  typedef logic [MostDataBits/8-1:0] mask_t;

  // A step or a transfer. Its parts count only where `has` says so.
  typedef struct packed {
    logic valid;
    node_t node;
    logic [3:0] bank;
    verb_e verb;
    parts_t has;
    logic [4:0] name;  // an op_e, io_op_e, message_e or permission_e, or 1 for an owner
    node_t other;
    node_t peer;
    addr_t address;
    logic [7:0] id;
    mask_t mask;
    data_t data;
  } event_t;

  // How many events a controller can have in one cycle.
  localparam int unsigned CacheEvents = 9;
  localparam int unsigned IoEvents = 7;
  localparam int unsigned BankEvents = 17;

  function automatic int unsigned events_of(config_t cfg);
    return cfg.caches * CacheEvents + IoEvents + cfg.home_banks * BankEvents;
  endfunction

  function automatic event_t bare(logic valid, verb_e verb);
    bare = '0;
    bare.valid = valid;
    bare.verb = verb;
  endfunction

  function automatic event_t named(event_t e, logic [4:0] name);
    e.has.name = 1'b1;
    e.name = name;
    return e;
  endfunction

  function automatic event_t with_id(event_t e, logic [7:0] id);
    e.has.id = 1'b1;
    e.id = id;
    return e;
  endfunction

  // An error has no value.
  function automatic event_t with_value(event_t e, logic has, data_t data);
    e.has.data = has && !e.has.flag;
    e.data = data;
    return e;
  endfunction

  function automatic event_t with_mask(event_t e, logic has, mask_t mask);
    {e.has.mask, e.has.data} = {2{has}};
    e.mask = mask;
    return e;
  endfunction

  // The bytes outside the event's mask mean nothing, and may be unknown.
  function automatic event_t with_bytes(event_t e, data_t data);
    for (int unsigned n = 0; n < MostDataBits / 8; n++) begin
      e.data[8*n+:8] = e.mask[n] ? data[8*n+:8] : '0;
    end
    return e;
  endfunction

  function automatic event_t answered(logic valid, logic error);
    answered = bare(valid, Answer);
    answered.has.flag = error;
  endfunction

  function automatic event_t requested(logic valid, logic [4:0] op, addr_t address);
    requested = named(bare(valid, Request), op);
    requested.has.address = 1'b1;
    requested.address = address;
  endfunction

  function automatic event_t responded(logic valid, verb_e verb, axi_resp_t response);
    responded = with_id(bare(valid, verb), response.id);
    responded.has.flag = response.resp[1];
  endfunction

  function automatic event_t by(node_t node, logic [3:0] bank, event_t e);
    e.node = node;
    e.bank = bank;
    return e;
  endfunction

  // `busy`: the recording stops while something is under way.
  function automatic event_t end_event(logic [63:0] events, logic busy);
    end_event = '0;
    end_event.valid = 1'b1;
    end_event.verb = End;
    end_event.has.data = 1'b1;
    end_event.has.flag = busy;
    end_event.data[63:0] = events;
  endfunction

endpackage
