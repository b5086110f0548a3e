// A network in which any message may wait for any time, so that any other can overtake it. It has
// one place for each cache, direction and lane, and proves that this never holds a message back.
`include "hearth_proof.svh"

module hearth_unordered_network
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic     [      20:0] choices_i,        // free
    // The caches.
    input  sent_t    [Caches-1:0] sent_i,
    output ready_t   [Caches-1:0] sent_ready_o,
    output offered_t [Caches-1:0] offered_o,
    input  ready_t   [Caches-1:0] offered_ready_i,
    // The home.
    output message_t [       2:0] received_o,
    output logic     [       2:0] sender_o,
    input  message_t [       2:0] home_sent_i,
    input  logic     [       2:0] addressee_i,
    output logic     [       2:0] home_ready_o
);

  logic [Caches-1:0][2:0] takes, shows;
  logic [2:0] delivers;
  message_t [Caches-1:0][2:0] up_q, down_q;

  assign {delivers, sender_o, home_ready_o, takes, shows} = choices_i;
  assign sent_ready_o = takes;

  for (genvar lane = 0; lane < 3; lane++) begin : gen_lane
    assign received_o[lane] = delivers[lane] ? up_q[sender_o[lane]][lane] : '0;

    for (genvar cache = 0; cache < Caches; cache++) begin : gen_cache
      message_t [2:0] own;
      message_t offer;
      logic goes_up, from_home, from_peer, shown_q;

      assign own = {sent_i[cache].request, sent_i[cache].ack, sent_i[cache].data};
      assign goes_up = own[lane].valid && !(lane == 0 && sent_i[cache].to_peer);
      assign from_home = home_sent_i[lane].valid && addressee_i[lane] == cache;
      assign from_peer = lane == 0 && sent_i[1-cache].data.valid && sent_i[1-cache].to_peer;
      assign offer = shows[cache][lane] || shown_q ? down_q[cache][lane] : '0;
      assign offered_o[cache][lane*$bits(message_t)+:$bits(message_t)] = offer;

      always_ff @(posedge clk_i) begin
        shown_q <= offer.valid && !offered_ready_i[cache][lane];
        if (delivers[lane] && sender_o[lane] == cache) up_q[cache][lane] <= '0;
        if (goes_up && takes[cache][lane]) up_q[cache][lane] <= own[lane];
        if (offer.valid && offered_ready_i[cache][lane]) down_q[cache][lane] <= '0;
        if (from_home && home_ready_o[lane]) down_q[cache][lane] <= home_sent_i[lane];
        if (from_peer && takes[1-cache][lane]) down_q[cache][lane] <= sent_i[1-cache].data;
        if (rst_i) {shown_q, up_q[cache][lane], down_q[cache][lane]} <= '0;
      end

      `PROVE(RoomUp, goes_up -> !up_q[cache][lane].valid)
      `PROVE(RoomDown,
             from_home || from_peer -> from_home != from_peer && !down_q[cache][lane].valid)
    end
  end

endmodule
