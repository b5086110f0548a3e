// How the proofs state things. Each module that uses these has a clk_i and an rst_i.
`ifndef HEARTH_PROOF_SVH
`define HEARTH_PROOF_SVH

`define PROVE(NAME, HOLDS) \
  NAME: assert property (@(posedge clk_i) disable iff (rst_i) (HOLDS));

`define GIVEN(NAME, HOLDS) \
  NAME: assume property (@(posedge clk_i) disable iff (rst_i) (HOLDS));

`define REACH(NAME, HAPPENS) \
  NAME: cover property (@(posedge clk_i) disable iff (rst_i) (HAPPENS));

// Narrows the search for a cover, which makes a deep one quick to find. No proof assumes it.
`ifdef COVERING
`define SHORTCUT(NAME, HOLDS) `GIVEN(NAME, HOLDS)
`else
`define SHORTCUT(NAME, HOLDS)
`endif

// A rule is assumed of a free input, and proved of a design.
`define RULE(ASSUMED, NAME, HOLDS) \
  if (ASSUMED) begin : gen_given_``NAME \
    `GIVEN(NAME, HOLDS) \
  end else begin : gen_proved_``NAME \
    `PROVE(NAME, HOLDS) \
  end

// For a proof's top: a reset in the first cycle.
`define FIRST_CYCLE_RESET \
  logic rst_i = 1'b1; \
  always_ff @(posedge clk_i) rst_i <= 1'b0;

`endif
