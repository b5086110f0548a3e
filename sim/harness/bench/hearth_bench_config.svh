// verilog_syntax: parse-as-module-body
// hearth_top's parameters, which the build sets from a configuration file.
parameter int unsigned Caches = 0;
parameter int unsigned WordBits = 0;
parameter int unsigned LineBytes = 0;
parameter int unsigned LinkBits = 0;
parameter int unsigned MemoryBits = 0;
parameter int unsigned CacheBytes = 0;
parameter int unsigned CacheWays = 0;
parameter int unsigned CacheMisses = 0;
parameter int unsigned CacheHoldCycles = 0;
parameter int unsigned HomeBytes = 0;
parameter int unsigned HomeWays = 0;
parameter int unsigned HomeBanks = 0;
parameter int unsigned HomeSlots = 0;
parameter bit Exclusive = 1'b0;
parameter bit ThreeHop = 1'b0;
parameter bit Forwarder = 1'b0;
parameter bit BareUpgrade = 1'b0;

localparam config_t Cfg = '{
    Caches,
    WordBits,
    LineBytes,
    LinkBits,
    MemoryBits,
    CacheBytes,
    CacheWays,
    CacheMisses,
    CacheHoldCycles,
    HomeBytes,
    HomeWays,
    HomeBanks,
    HomeSlots,
    Exclusive,
    ThreeHop,
    Forwarder,
    BareUpgrade
};
