// True LRU as one bit for each pair of ways. A use only writes bits, so uses may follow each
// other in every cycle with no bypass.
module hearth_cache_lru
  import hearth_pkg::*;
#(
    parameter int unsigned Sets = 128,
    parameter int unsigned Ways = 2,
    localparam type set_t = logic [index_bits(Sets)-1:0]
) (
    input  logic            clk_i,
    input  set_t            read_set_i,
    input  logic [Ways-1:0] candidates_i,
    output logic [Ways-1:0] oldest_o,      // the least recently used of the candidates, if any
    input  set_t            write_set_i,
    input  logic [Ways-1:0] touch_i        // all of them at once puts the set in a valid order
);

  localparam int unsigned Pairs = Ways > 1 ? Ways * (Ways - 1) / 2 : 1;

  logic [Pairs-1:0] write, written, low_is_older;

  function automatic int unsigned pair(int unsigned low, int unsigned high);
    return high * (high - 1) / 2 + low;
  endfunction

  always_comb begin
    write   = '0;
    written = '0;
    for (int unsigned high = 1; high < Ways; high++) begin
      for (int unsigned low = 0; low < high; low++) begin
        write[pair(low, high)]   = touch_i[low] || touch_i[high];
        written[pair(low, high)] = touch_i[high];
      end
    end
  end

  hearth_ram #(
      .Width(Pairs),
      .Depth(Sets),
      .Lanes(Pairs)
  ) u_order (
      .clk_i,
      .write_i     (write),
      .write_addr_i(write_set_i),
      .write_data_i(written),
      .read_addr_i (read_set_i),
      .read_data_o (low_is_older)
  );

  always_comb begin
    oldest_o = candidates_i;
    for (int unsigned high = 1; high < Ways; high++) begin
      for (int unsigned low = 0; low < high; low++) begin
        if (low_is_older[pair(low, high)]) oldest_o[high] &= !candidates_i[low];
        else oldest_o[low] &= !candidates_i[high];
      end
    end
  end

endmodule
