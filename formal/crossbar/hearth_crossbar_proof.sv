// Each output offers just the beats that were taken for it, a cycle later and until they are
// taken in turn. Messages stay whole, and no input sends two ahead of one that has been waiting.
`include "hearth_proof.svh"

module hearth_crossbar_proof #(
    parameter int unsigned Inputs = 3,
    parameter bit Bursts = 1'b0,
    parameter bit FullRate = 1'b1,
    parameter bit ChoosesAhead = 1'b0
) (
    input logic                   clk_i,
    input logic [Inputs-1:0]      in_valid_i,
    input logic [Inputs-1:0]      to_i,
    input logic [Inputs-1:0]      in_last_i,
    input logic [Inputs-1:0][1:0] data_i,
    input logic [       1:0]      out_ready_i
);

  `FIRST_CYCLE_RESET

  typedef logic [Inputs-1:0] inputs_t;

  inputs_t in_ready, midway_q, to_q;
  logic [1:0] out_valid, route[Inputs], in_data[Inputs], out_data[2];

  hearth_crossbar #(
      .Inputs(Inputs),
      .Outputs(2),
      .Width(2),
      .Bursts(Bursts),
      .FullRate(FullRate),
      .ChoosesAhead(ChoosesAhead),
      .Favourite(Inputs - 1)
  ) u_crossbar (
      .*,
      .in_ready_o (in_ready),
      .in_route_i (route),
      .in_data_i  (in_data),
      .out_valid_o(out_valid),
      .out_data_o (out_data)
  );

  for (genvar i = 0; i < Inputs; i++) begin : gen_input
    assign route[i]   = 2'b01 << to_i[i];
    assign in_data[i] = data_i[i];

    always_ff @(posedge clk_i) begin
      if (in_valid_i[i] && in_ready[i]) {midway_q[i], to_q[i]} <= {!in_last_i[i], to_i[i]};
      if (rst_i) midway_q[i] <= 1'b0;
    end

    hearth_handshake #(
        .Width  (4),
        .Assumed(1'b1)
    ) u_offer (
        .clk_i,
        .rst_i,
        .valid_i(in_valid_i[i]),
        .ready_i(in_ready[i]),
        .data_i ({to_i[i], in_last_i[i], data_i[i]})
    );

    `GIVEN(OneRouteAMessage, in_valid_i[i] && midway_q[i] -> to_i[i] == to_q[i])
    `GIVEN(BeatsNeedBursts, Bursts || in_last_i[i])
  end

  for (genvar o = 0; o < 2; o++) begin : gen_output
    inputs_t asks, passes, holder;
    logic valid_q;
    logic [1:0] data_q, unserved_q;

    assign asks   = in_valid_i & (o ? to_i : ~to_i);
    assign passes = asks & in_ready;
    assign holder = midway_q & (o ? to_q : ~to_q);

    always_ff @(posedge clk_i) begin
      valid_q <= !rst_i && (|passes || (valid_q && !out_ready_i[o]));
      for (int unsigned i = 0; i < Inputs; i++) if (passes[i]) data_q <= data_i[i];
      unserved_q <= {unserved_q[0], 1'b1};
      if (rst_i || valid_q || |passes || |holder || asks == '0) unserved_q <= '0;
    end

    `PROVE(TakesOneBeat, $countones(passes) <= 1)
    `PROVE(OverwritesNothing, |passes -> !valid_q || out_ready_i[o])
    `PROVE(OffersWhatItTook, out_valid[o] == valid_q && (!valid_q || out_data[o] == data_q))
    `PROVE(KeepsAMessageWhole, |holder -> (passes & ~holder) == '0)
    `PROVE(NeverIdlesLong, !unserved_q[1])
    `REACH(AllInputsCompete, &asks && valid_q)

    for (genvar i = 0; i < Inputs; i++) begin : gen_waiter
      inputs_t ahead_q;
      logic waited_q;

      always_ff @(posedge clk_i) begin
        waited_q <= !rst_i && asks[i] && !passes[i];
        ahead_q  <= waited_q && !rst_i && !passes[i] ? ahead_q | (passes & ~holder) : '0;
      end

      `PROVE(NobodyGoesAheadTwice, (ahead_q & passes & ~holder) == '0)
    end
  end

endmodule
