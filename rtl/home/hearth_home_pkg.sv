// What the parts of a home bank pass to each other.
//
// A transaction owns a slot, and with it a whole set. It advances in passes through the tag
// pipeline. Each pass updates the directory and leaves a plan, which the slot then follows alone:
// wait for the caches' replies, do one action, wait for its answer, and finish or pass again.
package hearth_home_pkg;
  import hearth_pkg::*;

  // Where a request stands, and so what its next pass does.
  typedef enum logic [2:0] {
    Fresh,  // look the line up
    Served,  // no pass follows
    Chosen,  // a way is to be emptied
    Revoked,  // ... and no cache holds its line any more
    WrittenBack,  // ... and memory has answered the write
    Fetched,  // the line's data is in the way, or will come with the write
    Written,  // a WriteStash has its data
    Stashed  // ... and its target has replied
  } stage_e;

  // At most one bit.
  typedef struct packed {
    logic fetch;
    logic write_back;
    logic stash;  // read the line out for a Stash
    logic grant;  // send a response with data
    logic ack;  // send a response without
  } action_t;

  typedef struct packed {
    logic needs_data;  // the owner's Data must come before the action
    action_t action;
    logic needs_answer;  // Installed, WriteData, a stash's reply or memory's
    logic passes_again;
  } plan_t;

  // What a slot remembers between passes, besides its request.
  typedef struct packed {
    logic lost;  // a write-back failed while flushing a whole set
    logic [3:0] way;
    stage_e stage;
  } progress_t;

  // A directory entry, without its tag. Only the first `caches` bits of `holders` are stored.
  typedef struct packed {
    logic valid;
    logic owned;  // the one holder has the line in E or M
    logic forwarded;  // one of the holders is the forwarder:
    logic [4:0] forwarder;
    logic [31:0] holders;
  } entry_t;

endpackage
