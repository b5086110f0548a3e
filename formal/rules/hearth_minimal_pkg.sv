// The smallest system that still has every race of the protocol: two caches and a home of one line
// each, and two lines of one beat that compete for them. A value is one bit.
package hearth_minimal_pkg;
  import hearth_pkg::*;

  localparam int unsigned Caches = 2;
  localparam int unsigned Lines = 2;

  // With `options`, the protocol of the default configuration; without, plain MSI.
  function automatic config_t minimal(bit options);
    config_t cfg = SmallConfig;
    cfg.caches = Caches;
    cfg.line_bytes = 16;
    cfg.link_bits = 128;
    cfg.memory_bits = 128;
    cfg.cache_bytes = 16;
    cfg.cache_ways = 1;
    cfg.cache_misses = 1;
    cfg.home_bytes = 16;
    cfg.home_ways = 1;
    cfg.home_slots = 1;
    {cfg.exclusive, cfg.three_hop, cfg.bare_upgrade} = {3{options}};
    return cfg;
  endfunction

  typedef enum logic [1:0] {
    Load,
    Store,
    Swap,
    Evict
  } access_e;

  // It is also the request's id, so an answer says what it is for.
  typedef struct packed {
    access_e kind;
    logic line;
    logic value;
  } access_t;

  // The bits of a header that can vary here.
  typedef struct packed {
    logic valid;
    message_e kind;
    logic line;
    logic flag;
    logic value;
  } message_t;

  // What a cache offers. `to_peer`: the data goes to the other cache, not to the home.
  typedef struct packed {
    message_t request, ack, data;
    logic to_peer;
  } sent_t;

  // What a cache is offered.
  typedef struct packed {message_t forward, ack, data;} offered_t;

  // A ready for each lane: the first is the requests' or the forwards'.
  typedef struct packed {logic first, ack, data;} ready_t;

  typedef struct packed {
    logic valid;
    access_t access;
    logic read;
  } answer_t;

  // The home serves a cache's request, or takes a line back from everyone.
  typedef struct packed {logic valid, recall, cache, line;} step_t;

  // What a cache may do with each line.
  typedef struct packed {logic [Lines-1:0] read, write, value;} rights_t;

  function automatic head_t widened(message_t message, node_t src, node_t dst);
    head_t head = '{
        last: 1'b1,
        flag: message.flag,
        peer: message.kind inside {FwdS, FwdM} && message.flag ? dst ^ 6'd1 : '0,
        dst: dst,
        src: src,
        kind: message.kind,
        line: line_t'(message.line),
        default: '0
    };
    return head;
  endfunction

  function automatic message_t narrowed(logic valid, head_t head, logic value);
    message_t message = '{valid, head.kind, head.line[0], head.flag, value};
    return message;
  endfunction

  // Narrowing loses nothing that a receiver reads. Only a direct forward has a use for `peer`.
  function automatic logic fits(head_t head, node_t src, node_t dst);
    head_t whole = widened(narrowed(1'b1, head, 1'b0), src, dst);
    if (!(head.kind inside {FwdS, FwdM} && head.flag)) whole.peer = head.peer;
    return head == whole;
  endfunction

endpackage
