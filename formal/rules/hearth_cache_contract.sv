// A cache's whole contract: that of each line, one request at a time, and offers that stay.
`include "hearth_proof.svh"

module hearth_cache_contract
  import hearth_pkg::*;
  import hearth_minimal_pkg::*;
#(
    parameter config_t Cfg = minimal(1'b1),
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
    output rights_t  rights_o
);

  logic [Lines-1:0] asked;

  for (genvar line = 0; line < Lines; line++) begin : gen_line
    hearth_line_contract #(
        .Cfg(Cfg),
        .Line(line),
        .FreeCache(FreeCache),
        .FreeHome(FreeHome)
    ) u_contract (
        .*,
        .asked_o    (asked[line]),
        .may_read_o (rights_o.read[line]),
        .may_write_o(rights_o.write[line]),
        .value_o    (rights_o.value[line])
    );
  end

  `RULE(FreeCache, OneRequestAtATime, sent_i.request.valid -> asked == '0)

  message_t [2:0] offers;
  assign offers = offered_i;

  for (genvar lane = 0; lane < 3; lane++) begin : gen_lane
    hearth_handshake #(
        .Width  ($bits(message_t)),
        .Assumed(FreeHome)
    ) u_offered (
        .clk_i,
        .rst_i,
        .valid_i(offers[lane].valid),
        .ready_i(offered_ready_i[lane]),
        .data_i (offers[lane])
    );
  end

endmodule
