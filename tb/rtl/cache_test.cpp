// What a cache promises besides coherence, which the model leaves open.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <list>

#include "stimulus/fixed_traffic.hpp"
#include "stimulus/random.hpp"
#include "support/testbed.hpp"

namespace hearth::test {

TEST_CASE("replacement is true LRU, with invalid ways first", "[rtl]") {
  Testbed bed(GENERATE("small", "wide"), NetworkKind::Prompt);
  const unsigned ways = bed.config.cache.ways;
  const Address stride = bed.config.cache_sets() * bed.config.line_bytes;
  const bool back_to_back = GENERATE(false, true);
  Random random(1);
  std::list<Address> held;  // the latest first
  std::uint64_t misses = 0;
  for (unsigned round = 0; round < 100; ++round) {
    // Any number of hits in a row, then one access that may miss.
    ListedTraffic traffic;
    const auto access = [&](Address address) {
      misses += held.remove(address) == 0 ? 1 : 0;
      held.push_front(address);
      if (held.size() > ways) held.pop_back();
      traffic.add(0, op(random.percent(30) ? OpKind::Store : OpKind::Load, address));
      if (!back_to_back) bed.rtl.run(traffic);
    };
    for (unsigned hits = held.empty() ? 0 : random.below(4); hits > 0; --hits) {
      access(*std::next(held.begin(), random.below(static_cast<std::uint32_t>(held.size()))));
    }
    access(random.below(2 * ways) * stride);
    bed.rtl.run(traffic);
    REQUIRE(bed.rtl.statistics().caches[0].misses == misses);
    if (random.percent(15)) {
      bed.perform(1, store(held.front(), 1));
      bed.perform(1, op(OpKind::Evict, held.front()));
      held.pop_front();
    }
  }
}

TEST_CASE("hits and further misses pass a miss, and a fence waits for all", "[rtl]") {
  Testbed bed("small", NetworkKind::Scripted);
  bed.read(0, 0);
  bed.rtl.issue(0, load(32));
  bed.rtl.issue(0, load(64));
  bed.rtl.issue(0, load(0));
  CHECK(bed.rtl.in_flight().size() == 2);
  CHECK(bed.rtl.outstanding(0).size() == 2);
  bed.rtl.issue(0, op(OpKind::Fence, 0));
  CHECK(bed.rtl.outstanding(0).size() == 3);
  bed.drain();
  CHECK(bed.answers.back().completion.operation.kind == OpKind::Fence);
}

TEST_CASE("the event outputs count what happened", "[rtl]") {
  Testbed bed("small", NetworkKind::Rtl);
  bed.read(0, 0);                        // a miss
  bed.read(0, 4);                        // a hit
  bed.read(1, 0);                        //
  bed.perform(0, store(0, 1));           // an upgrade
  bed.perform(0, op(OpKind::Evict, 0));  // an eviction, with a write-back
  bed.read(0, 0);                        // a miss
  bed.perform(1, store(0, 2));           // an invalidation
  for (unsigned n = 1; n <= 3; ++n) {    // two stashes fill the set, and the third is refused
    bed.perform(kIo, {.kind = OpKind::IoStash, .target = 0, .address = bed.rival(n)});
  }
  bed.perform(0, op(OpKind::Evict, bed.rival(1)));  // an eviction without one
  bed.read(2, bed.rival(4));                        // the home's set is full: a recall

  const Statistics& counts = bed.rtl.statistics();
  const CacheCounts& cache = counts.caches[0];
  CHECK(std::array{cache.hits, cache.misses, cache.upgrades, cache.evictions, cache.writebacks,
                   cache.invalidations, cache.stashes_taken,
                   cache.stashes_refused} == std::array<std::uint64_t, 8>{1, 2, 1, 2, 1, 1, 2, 1});
  CHECK(std::array{counts.recalls, counts.memory_reads, counts.memory_writes} ==
        std::array<std::uint64_t, 3>{1, 5, 1});
}

TEST_CASE("hits in another set do not delay a miss behind them", "[rtl]") {
  Testbed bed("small", NetworkKind::Rtl);
  bed.read(0, 0);
  const auto cycles_behind = [&](unsigned hits, Address address) {
    bed.perform(0, op(OpKind::Prefetch, address));
    ListedTraffic traffic;
    for (unsigned n = 0; n < hits; ++n) traffic.add(0, load(0));
    traffic.add(0, load(address));
    const std::uint64_t start = bed.rtl.statistics().cycles;
    bed.rtl.run(traffic);
    return bed.answers.back().cycle - start - hits;
  };
  CHECK(cycles_behind(3, bed.config.line_bytes) == cycles_behind(0, 2 * bed.config.line_bytes));
}

}  // namespace hearth::test
