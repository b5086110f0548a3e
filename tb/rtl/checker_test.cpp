// The checker can fail.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "stimulus/fixed_traffic.hpp"
#include "support/testbed.hpp"

namespace hearth::test {
namespace {

template <typename Work>
Failure required_failure(Work work) {
  const std::optional<Failure> failure = failure_of(work);
  REQUIRE(failure);
  return failure.value_or(Failure(""));
}

}  // namespace

TEST_CASE("a bit that flips behind the RTL's back is caught", "[checker]") {
  const auto [store_hit, node, field] = GENERATE(table<Store, Node, std::string>({
      {Store::CacheTag, 0, "C0 permission"},
      {Store::CacheData, 0, "C0 data"},
      {Store::MissSlot, 2, "C2 miss slot"},
      {Store::HomeTag, kHome, "H holds the line"},
      {Store::HomeData, kHome, "H data"},
      {Store::Directory, kHome, "H sharers"},
  }));
  Testbed bed(GENERATE("msi", "wide"), NetworkKind::Scripted);
  bed.read(0, 0);
  bed.read(1, 0);
  bed.rtl.issue(2, store(0, 7));
  bed.rtl.compare_everything();

  bed.rtl.flip_bit(store_hit, node, 0);
  const Failure failure = required_failure([&] { bed.rtl.compare_everything(); });
  CHECK(failure.rule == "mismatch");
  CHECK(failure.line == 0);
  CHECK(failure.field == field);
  CHECK(failure.expected != failure.actual);
  // It does not take the periodic look: the next steps on the line find it too.
  required_failure([&] {
    bed.rtl.issue(0, load(0));
    bed.drain();
  });
}

TEST_CASE("the watchdog names what waits, and what for", "[checker]") {
  Simulation rtl({.config = config_named("msi"),
                  .memory = {.min_latency = 50'000, .max_latency = 50'000},
                  .watchdog_cycles = 1000});
  ListedTraffic traffic;
  traffic.add(3, load(64));
  const Failure failure = required_failure([&] { rtl.run(traffic); });
  CHECK(failure.rule == "watchdog");
  CHECK(failure.line == 2);
  CHECK(std::string(failure.what()).find("C3 is in IS^D; the home is in phase FILL") !=
        std::string::npos);
}

}  // namespace hearth::test
