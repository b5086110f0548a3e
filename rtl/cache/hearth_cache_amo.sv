// Works out an AMO's result away from the pipeline, then asks for a turn in which to store it.
// From start_i until that store the cache lets no core operation or forward through.
module hearth_cache_amo
  import hearth_pkg::*;
#(
    parameter int unsigned WordBits = 32,
    parameter int unsigned Ways = 2,
    localparam type word_t = logic [WordBits-1:0]
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 start_i,
    input  core_req_t            req_i,
    input  logic      [Ways-1:0] way_i,
    input  word_t                old_i,
    input  word_t                operand_i,
    output logic                 busy_o,
    output logic                 offer_o,
    input  logic                 take_i,
    input  logic                 stored_i,
    output core_req_t            req_o,
    output logic      [Ways-1:0] way_o,
    output word_t                result_o    // from the cycle after the first offer
);

  word_t old_q, operand_q, sum, result;
  logic less, keeps_old;

  // A four-byte AMO in an eight-byte word works in its own half; the store's strobes drop the other.
  function automatic word_t own_half(word_t word);
    for (int unsigned half = 0; half < WordBits / 32; half++) begin
      if (WordBits > 32 && !req_o.strb[4*half]) word[32*half+:32] = '0;
    end
    return word;
  endfunction

  // Flipping the sign bit turns a signed comparison into an unsigned one.
  word_t sign;
  assign sign = req_o.op inside {OpAmoMin, OpAmoMax} ?
      word_t'(1) << (WordBits > 32 && req_o.strb[4] ? WordBits - 1 : 31) : '0;
  assign less = (own_half(old_q) ^ sign) < (own_half(operand_q) ^ sign);
  assign keeps_old = less ? req_o.op inside {OpAmoMin, OpAmoMinU} :
      req_o.op inside {OpAmoMax, OpAmoMaxU};
  assign sum = own_half(old_q) + own_half(operand_q);

  always_comb begin
    unique case (req_o.op)
      OpAmoAnd: result = old_q & operand_q;
      OpAmoOr:  result = old_q | operand_q;
      OpAmoXor: result = old_q ^ operand_q;
      OpAmoAdd: result = sum;
      default:  result = operand_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      result_o <= result;
      // Storing no byte spares the result a multiplexer behind the comparison.
      if (keeps_old) req_o.strb <= '0;
    end else begin
      req_o <= req_i;
      way_o <= way_i;
      old_q <= old_i;
      operand_q <= operand_i;
    end
    busy_o  <= !rst_i && (start_i || (busy_o && !stored_i));
    offer_o <= !rst_i && (start_i || (offer_o && !take_i));
  end

  always_ff @(posedge clk_i) begin
    if (!rst_i && start_i) OneAtATime : assert (!busy_o);
  end

endmodule
