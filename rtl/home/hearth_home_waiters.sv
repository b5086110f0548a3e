// Requests whose set is busy, in a list behind the slot that owns it, oldest first. Each
// requester's miss slot has its own place here, so there is always room.
module hearth_home_waiters
  import hearth_pkg::*;
#(
    parameter config_t Cfg = SmallConfig,
    localparam int unsigned Slots = Cfg.home_slots,
    localparam type slots_t = logic [Slots-1:0]
) (
    input  logic   clk_i,
    input  logic   rst_i,
    input  slots_t append_i,   // one bit, or none
    input  head_t  request_i,
    output slots_t waiting_o,
    input  slots_t look_i,     // one bit
    output head_t  oldest_o,
    input  logic   remove_i    // never together with an append
);

  localparam int unsigned MissBits = $clog2(Cfg.cache_misses);
  localparam int unsigned Places = (Cfg.caches << MissBits) + 1;  // the last is the I/O port's
  typedef logic [index_bits(Places)-1:0] place_t;
  typedef logic [index_bits(Slots)-1:0] index_t;

  slots_t waiting_q;
  place_t place, first, second, last;
  index_t slot, looked_at;
  logic appends, starts_list;

  assign appends = |append_i;
  assign starts_list = |(append_i & ~waiting_q);
  assign looked_at = index_t'(index_of(bits_t'(look_i)));
  assign slot = appends ? index_t'(index_of(bits_t'(append_i))) : looked_at;
  assign place = place_t'(32'(request_i.src) << MissBits | 32'(request_i.miss) % (1 << MissBits));
  assign waiting_o = waiting_q;

  hearth_ram #(
      .Width($bits(head_t)),
      .Depth(Places)
  ) u_requests (
      .clk_i,
      .write_i     (appends),
      .write_addr_i(place),
      .write_data_i(request_i),
      .read_addr_i (first),
      .read_data_o (oldest_o)
  );

  hearth_ram #(
      .Width($bits(place_t)),
      .Depth(Places)
  ) u_links (
      .clk_i,
      .write_i     (appends && !starts_list),
      .write_addr_i(last),
      .write_data_i(place),
      .read_addr_i (first),
      .read_data_o (second)
  );

  hearth_ram #(
      .Width($bits(place_t)),
      .Depth(Slots)
  ) u_firsts (
      .clk_i,
      .write_i     (starts_list || remove_i),
      .write_addr_i(slot),
      .write_data_i(appends ? place : second),
      .read_addr_i (looked_at),
      .read_data_o (first)
  );

  hearth_ram #(
      .Width($bits(place_t)),
      .Depth(Slots)
  ) u_lasts (
      .clk_i,
      .write_i     (appends),
      .write_addr_i(slot),
      .write_data_i(place),
      .read_addr_i (slot),
      .read_data_o (last)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) waiting_q <= '0;
    else waiting_q <= (waiting_q | append_i) & ~(remove_i && first == last ? look_i : '0);
  end

endmodule
