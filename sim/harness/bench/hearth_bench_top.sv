// The whole system, with its own network.
`include "hearth_bench.svh"

module hearth_bench_top
  import hearth_pkg::*;
(
    input logic clk_i
);

  `include "hearth_bench_config.svh"

  `HEARTH_INPUT(logic, rst_i)
  `HEARTH_INPUT(logic [Caches-1:0], core_valid_i)
  `HEARTH_INPUT(core_req_t, core_req_i, [Caches])
  `HEARTH_INPUT(logic [WordBits-1:0], core_wdata_i, [Caches])
  `HEARTH_IO_INPUTS
  `HEARTH_AXI_INPUTS

  hearth_top #(
      .Caches(Caches),
      .WordBits(WordBits),
      .LineBytes(LineBytes),
      .LinkBits(LinkBits),
      .MemoryBits(MemoryBits),
      .CacheBytes(CacheBytes),
      .CacheWays(CacheWays),
      .CacheMisses(CacheMisses),
      .CacheHoldCycles(CacheHoldCycles),
      .HomeBytes(HomeBytes),
      .HomeWays(HomeWays),
      .HomeBanks(HomeBanks),
      .HomeSlots(HomeSlots),
      .Exclusive(Exclusive),
      .ThreeHop(ThreeHop),
      .Forwarder(Forwarder),
      .BareUpgrade(BareUpgrade)
  ) u_design (
      .clk_i,
      .rst_i,
      .core_valid_i,
      .core_req_i,
      .core_wdata_i,
      .io_valid_i,
      .io_req_i,
      .io_wdata_i,
      .io_strb_i,
      .ar_ready_i,
      .r_valid_i,
      .r_i,
      .r_data_i,
      .aw_ready_i,
      .w_ready_i,
      .b_valid_i,
      .b_i
  );

endmodule
