// Races between messages that other coherent caches have got wrong.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "stimulus/fixed_traffic.hpp"
#include "support/testbed.hpp"

namespace hearth::test {

using enum MessageKind;

TEST_CASE("a write-back crosses a forward", "[known-fault]") {
  const unsigned orders = in_every_order(
      GENERATE("msi", "tiny", "small"),
      [](Testbed& bed) {
        bed.perform(0, store(0, 7));
        bed.rtl.issue(0, op(OpKind::Evict, 0));
        bed.rtl.issue(1, store(4, 9));
      },
      [](Testbed& bed) {
        CHECK(bed.read(1, 0) == 7);
        CHECK(bed.read(2, 4) == 9);
      });
  CHECK(orders > 3);
}

TEST_CASE("a late Put from an ex-owner", "[known-fault]") {
  Testbed bed(GENERATE("msi", "tiny", "small"), NetworkKind::Scripted);
  bed.perform(0, store(0, 7));
  bed.rtl.issue(0, op(OpKind::Evict, 0));
  for (const Node writer : {1, 2}) {
    bed.rtl.issue(writer, store(0, 10 + writer));
    while (bed.rtl.in_flight().size() > 1) bed.rtl.deliver(1);
  }
  const LineView before = bed.view(0);
  bed.deliver(PutM, 0, kHome);
  bed.deliver(PutAck, kHome, 0);

  CHECK(bed.rtl.in_flight().empty());
  CHECK(bed.view(0).home == before.home);
  CHECK(bed.view(0).caches[2] == before.caches[2]);
  CHECK(bed.read(0, 0) == 12);
}

TEST_CASE("the loser of an upgrade race keeps old data", "[known-fault]") {
  const unsigned orders = in_every_order(
      GENERATE("msi", "tiny", "small"),
      [](Testbed& bed) {
        bed.read(0, 0);
        bed.read(1, 0);
        bed.rtl.issue(0, store(0, 7));
        bed.rtl.issue(1, store(12, 9));
      },
      [](Testbed& bed) {
        CHECK(bed.read(2, 0) == 7);
        CHECK(bed.read(2, 12) == 9);
      });
  CHECK(orders > 3);
}

TEST_CASE("a silent store to E meets a forward", "[known-fault]") {
  const OpKind write = GENERATE(OpKind::Store, OpKind::Amo, OpKind::Sc);
  const OpKind rival = GENERATE(OpKind::Load, OpKind::Store);
  Testbed bed("small", NetworkKind::Rtl);
  // An LR holds the forward back, which moves the meeting to the end of the hold.
  const unsigned latest = 24 + (write == OpKind::Sc ? bed.config.cache.hold_cycles : 0);
  bool before = false;
  bool after = false;
  for (unsigned delay = 0; delay < latest; ++delay) {
    const Address line = delay * bed.config.line_bytes;
    bed.read(0, line);
    REQUIRE(bed.view(line).caches[0].permission == Permission::E);
    const std::uint64_t hits = bed.rtl.statistics().caches[0].hits;

    std::array<unsigned, 2> cycle{};
    EndlessTraffic traffic([&](Node cache, unsigned) -> std::optional<Operation> {
      if (cache > 1) return {};
      const unsigned now = cycle.at(cache)++;
      if (cache == 1) return now == 0 ? std::optional(op(rival, line + 4, 9)) : std::nullopt;
      if (now == 0) return op(write == OpKind::Sc ? OpKind::Lr : OpKind::Load, line);
      return now == 1 + delay ? std::optional(op(write, line, 7)) : std::nullopt;
    });
    bed.answers.clear();
    bed.rtl.run_for(traffic, 2 * latest + 100);

    const bool refused = std::ranges::any_of(bed.answers, [](const Testbed::Answer& answer) {
      return answer.completion.operation.kind == OpKind::Sc && answer.completion.result.value != 0;
    });
    (bed.rtl.statistics().caches[0].hits == hits + 2 ? before : after) = true;
    CHECK(bed.read(2, line) == (refused ? 0 : 7));
    CHECK(bed.read(2, line + 4) == (rival == OpKind::Store ? 9 : 0));
  }
  CHECK((before && after));
}

TEST_CASE("a reply is stuck behind a request", "[known-fault]") {
  // C2's miss needs a way at the home while C0 gives up a line of that set to make room for itself.
  const unsigned orders = in_every_order(
      "tiny",
      [](Testbed& bed) {
        bed.perform(0, store(bed.rival(0), 7));
        bed.perform(1, store(bed.rival(1), 8));
        bed.rtl.issue(2, load(bed.rival(2)));
        bed.rtl.issue(0, load(bed.rival(3)));
      },
      [](Testbed& bed) {
        CHECK(bed.rtl.statistics().recalls == 2);
        CHECK(bed.read(2, bed.rival(0)) == 7);
        CHECK(bed.read(2, bed.rival(1)) == 8);
      });
  CHECK(orders > 10);
}

TEST_CASE("the victim is the way being upgraded", "[known-fault]") {
  Testbed bed(GENERATE("tiny", "corner-sixteen"), NetworkKind::Scripted);
  bed.read(0, 0);
  bed.read(1, 0);
  bed.rtl.issue(0, store(0, 7));

  SECTION("a prefetch is delayed") {
    bed.rtl.issue(0, op(OpKind::PrefetchShared, bed.rival(1)));
    CHECK(bed.rtl.in_flight().size() == 1);
  }
  SECTION("a stash is refused") {
    bed.rtl.issue(kIo, {.kind = OpKind::IoStash, .target = 0, .address = bed.rival(1)});
    while (bed.rtl.in_flight().size() > 1) bed.rtl.deliver(1);
    CHECK(bed.count(StashNack) == 1);
  }
  CHECK(bed.view(0).caches[0].request == GetM);
  bed.drain();
  CHECK(bed.read(1, 0) == 7);
}

TEST_CASE("a fill is evicted before use", "[known-fault]") {
  Testbed bed(GENERATE("corner-one", "corner-sixteen"),
              GENERATE(NetworkKind::Rtl, NetworkKind::Hostile));
  ListedTraffic traffic;
  traffic.add(0, store(bed.rival(1), 7));
  traffic.add(0, store(bed.rival(2), 8));
  bed.rtl.run(traffic);
  CHECK(bed.count(GetM) == 2);
  CHECK(bed.read(0, bed.rival(1)) == 7);
  CHECK(bed.read(0, bed.rival(2)) == 8);
}

TEST_CASE("a line that is being flushed or overwritten is no victim", "[rtl]") {
  Testbed bed("corner-sixteen", NetworkKind::Scripted);
  bed.perform(0, store(0, 7));
  bed.rtl.issue(0, op(GENERATE(OpKind::Flush, OpKind::WriteLine), 0, 7));
  bed.rtl.issue(0, load(bed.rival(1)));
  CHECK(bed.rtl.in_flight().size() == 1);
  bed.drain();
  CHECK(bed.read(1, 0) == 7);
}

}  // namespace hearth::test
