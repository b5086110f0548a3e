// Connects any input to any output in one cycle, fairly, and keeps a message's beats together.
// Outputs are registered. At full rate, an input's ready follows its output's within the cycle.
module hearth_crossbar
  import hearth_pkg::*;
#(
    parameter int unsigned Inputs = 2,
    parameter int unsigned Outputs = 2,
    parameter int unsigned Width = 8,
    // Bit o * Inputs + i: input i ever sends to output o. The other pairs cost nothing.
    parameter logic [Outputs*Inputs-1:0] Wired = '1,
    parameter bit Bursts = 1'b0,  // a message may have several beats
    // Otherwise an output takes a beat every other cycle, and no ready passes through.
    parameter bit FullRate = 1'b1,
    // Each output chooses its input a cycle ahead, which keeps arbitration out of a wide
    // multiplexer's path. An idle output waits for the Favourite; the others lose a cycle.
    parameter bit ChoosesAhead = 1'b0,
    parameter int unsigned Favourite = 0
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic [ Inputs-1:0] in_valid_i,
    output logic [ Inputs-1:0] in_ready_o,
    input  logic [Outputs-1:0] in_route_i [ Inputs],  // one bit
    input  logic [ Inputs-1:0] in_last_i,
    input  logic [  Width-1:0] in_data_i  [ Inputs],
    output logic [Outputs-1:0] out_valid_o,
    input  logic [Outputs-1:0] out_ready_i,
    output logic [  Width-1:0] out_data_o [Outputs]
);

  typedef logic [Inputs-1:0] inputs_t;

  localparam inputs_t Favoured = inputs_t'(1) << Favourite;

  inputs_t taken[Outputs];

  for (genvar o = 0; o < Outputs; o++) begin : gen_output
    localparam inputs_t Sources = Wired[o*Inputs+:Inputs];

    inputs_t request, offers, rivals, winner, chosen, holder_q;
    logic valid_q, midway_q, room, passes, stays, turn_ends;
    logic [Width-1:0] data_q;

    always_comb begin
      for (int unsigned i = 0; i < Inputs; i++) request[i] = in_route_i[i][o];
      request &= in_valid_i & Sources;
    end

    assign room = !valid_q || (FullRate && out_ready_i[o]);
    assign chosen = Sources & (ChoosesAhead || midway_q ? holder_q : winner);
    // Only the Favourite can be chosen ahead without having asked for this output.
    assign offers = chosen & (ChoosesAhead ? request | (in_valid_i & ~Favoured) : request);
    assign passes = room && |offers;
    // A lone input is ready whether or not it offers, which keeps its valid out of that path.
    assign taken[o] = !room ? '0 : Inputs == 1 ? inputs_t'(in_route_i[0][o]) : offers;
    assign stays = passes ? |(chosen & ~in_last_i) : midway_q;
    assign rivals = ChoosesAhead ? request & ~holder_q : request;
    assign turn_ends = !ChoosesAhead ? passes && !midway_q :
        |offers ? room && |(chosen & in_last_i) : !midway_q;

    hearth_arbiter #(
        .Count(Inputs)
    ) u_arbiter (
        .clk_i,
        .rst_i,
        .request_i(rivals),
        .used_i   (turn_ends),
        .grant_o  (winner)
    );

    assign out_valid_o[o] = valid_q;
    assign out_data_o[o]  = data_q;

    function automatic logic [Width-1:0] chosen_data();
      logic [Width-1:0] data = '0;
      for (int unsigned i = 0; i < Inputs; i++) if (chosen[i]) data |= in_data_i[i];
      return data;
    endfunction

    always_ff @(posedge clk_i) begin
      valid_q  <= passes || (valid_q && !out_ready_i[o]);
      midway_q <= Bursts && stays;
      if (room && |(chosen & in_valid_i)) data_q <= chosen_data();
      if (turn_ends) holder_q <= |rivals ? winner : Favoured;
      if (rst_i) begin
        valid_q  <= 1'b0;
        midway_q <= 1'b0;
        holder_q <= '0;
      end
    end
  end

  always_comb begin
    in_ready_o = '0;
    for (int unsigned o = 0; o < Outputs; o++) in_ready_o |= taken[o];
  end

endmodule
