// The AXI4 master, against slaves that use the freedom that AXI gives them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "stimulus/fixed_traffic.hpp"
#include "support/testbed.hpp"

namespace hearth::test {

TEST_CASE("AXI valid waits for ready", "[known-fault]") {
  Testbed bed(GENERATE("tiny", "corner-five"), NetworkKind::Rtl,
              {.write_order = GENERATE(WriteOrder::Together, WriteOrder::DataFirst)});
  ListedTraffic traffic;
  constexpr unsigned kLines = 60;
  for (unsigned n = 0; n < kLines; ++n) traffic.add(n % 3, store(n * bed.config.line_bytes, n + 1));
  bed.rtl.run(traffic);
  bed.perform(0, op(OpKind::FlushAll, 0));
  CHECK(bed.rtl.statistics().memory_writes == kLines);
}

TEST_CASE("an AXI read overtakes a write", "[known-fault]") {
  MemoryBehaviour late = MemoryBehaviour::prompt();
  late.write_latency = 200;
  Testbed bed(GENERATE("tiny", "small"), NetworkKind::Rtl, late);
  const unsigned lines = bed.config.home.ways + 1;
  // Each store pushes a dirty line out of the home, which another cache asks for at once.
  ListedTraffic traffic;
  for (unsigned n = 0; n < lines; ++n) bed.perform(0, store(bed.rival(n), n + 1));
  for (unsigned n = 0; n < lines; ++n) {
    traffic.add(0, store(bed.rival(lines + n), 0));
    traffic.add(1, load(bed.rival(lines - 1 - n)));
  }
  bed.answers.clear();
  bed.rtl.run(traffic);
  CHECK(bed.rtl.statistics().memory_writes > lines);
  for (const auto& [completion, cycle] : bed.answers) {
    if (completion.node != 1) continue;
    CHECK(completion.result.value == (completion.operation.address / bed.rival(1)) + 1);
  }
}

TEST_CASE("a bus error is lost, cached or sticky", "[known-fault]") {
  const unsigned beat = GENERATE(0U, 1U, 3U);
  const OpKind kind = GENERATE(OpKind::Load, OpKind::Store, OpKind::Lr, OpKind::Amo, OpKind::IoRead,
                               OpKind::IoWrite, OpKind::Prefetch, OpKind::PrefetchShared);
  Testbed bed("small", NetworkKind::Rtl);
  bed.rtl.set_memory(0, 4, 5);
  bed.rtl.fail_next_access(0, beat);

  const bool is_hint = kind == OpKind::Prefetch || kind == OpKind::PrefetchShared;
  CHECK(bed.perform(is_io(kind) ? kIo : 0, op(kind, 0, writes(kind) ? 7 : 0)).error == !is_hint);
  CHECK(bed.rtl.statistics().memory_reads == 1);
  CHECK_FALSE(bed.view(0).home.present);
  CHECK(bed.view(0).caches[0] == CacheLine{});
  CHECK(bed.perform(0, load(0)) == Result{.value = 5});
  CHECK_FALSE(bed.rtl.statistics().write_back_failed);
}

TEST_CASE("a failed write-back fails the flush and sets the status", "[rtl]") {
  Testbed bed("msi", NetworkKind::Rtl);
  bed.perform(0, store(0, 7));
  bed.rtl.fail_next_access(0);
  const Operation flush = op(GENERATE(OpKind::Flush, OpKind::FlushAll), 0);
  CHECK(bed.perform(1, flush).error);
  CHECK(bed.rtl.statistics().write_back_failed);
  CHECK_FALSE(bed.perform(1, flush).error);
}

TEST_CASE("wrong byte lane across widths", "[known-fault]") {
  // Memories of 32, 64, 128 and 256 bits, with cores of 32 and 64.
  Testbed bed(
      GENERATE("tiny", "corner-five", "small", "msi", "wide", "corner-sixteen", "corner-one"),
      NetworkKind::Rtl, {});
  const unsigned bytes = 4 * bed.config.line_bytes;
  const auto byte_at = [](Address address) { return (address * 7 + 1) % 256; };
  ListedTraffic traffic;
  for (Address at = 0; at < bytes; ++at) traffic.add(0, op(OpKind::Store, at, byte_at(at), 1));
  for (Address at = 0; at < bytes; at += bed.config.line_bytes)
    traffic.add(0, op(OpKind::Flush, at));
  bed.rtl.run(traffic);
  for (Address at = 0; at < bytes; ++at) {
    REQUIRE(bed.view(at).backing.at(at % bed.config.line_bytes) == byte_at(at));
    REQUIRE(bed.perform(0, op(OpKind::Load, at, 0, 1)).value == byte_at(at));
  }
}

TEST_CASE("flushing everything reaches every set, however often the cache is woken", "[rtl]") {
  Testbed bed("small", NetworkKind::Rtl);
  const unsigned lines = bed.config.home_sets();
  ListedTraffic stores;
  for (unsigned n = 0; n < lines; ++n) stores.add(n % 2, store(n * bed.config.line_bytes, n + 1));
  bed.rtl.run(stores);
  bed.perform(0, op(OpKind::FlushAll, 0));
  CHECK(bed.count(MessageKind::Flush) == lines);
  CHECK(bed.rtl.statistics().memory_writes == lines);
}

}  // namespace hearth::test
