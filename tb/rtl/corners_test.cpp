#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "stimulus/profiles.hpp"
#include "support/testbed.hpp"

namespace hearth::test {
namespace {

std::unique_ptr<OperationSource> every_operation(const Config& config, std::uint64_t seed,
                                                 std::uint64_t operations) {
  return find_profile("all-ops").make({config, config.caches, seed, operations});
}

}  // namespace

// Those that must not elaborate are in tb/CMakeLists.txt.
TEST_CASE("parameter corners", "[known-fault]") {
  Testbed bed(GENERATE("corner-one", "tiny", "corner-five", "corner-sixteen"),
              GENERATE(NetworkKind::Rtl, NetworkKind::Hostile), {.errors_per_million = 5000});
  constexpr unsigned kOperations = 10'000;
  bed.rtl.run(*every_operation(bed.config, 1, kOperations));
  CHECK(bed.answers.size() == kOperations);
  CHECK(bed.rtl.statistics().recalls > 0);
  CHECK(bed.rtl.statistics().caches[0].evictions > 0);
}

TEST_CASE("a warm reset leaves old contents", "[known-fault]") {
  Testbed bed(GENERATE("tiny", "small", "corner-five"),
              GENERATE(NetworkKind::Rtl, NetworkKind::Hostile), {});
  constexpr Address kProbe = 0x40;
  for (unsigned round = 0; round < 40; ++round) {
    bed.perform(0, store(kProbe, 7));
    bed.rtl.run_for(*every_operation(bed.config, round, 100'000), 50 + (37 * round));
    bed.rtl.reset();
    // The request comes in the first cycle, and must get what memory has.
    const std::uint64_t kept = read_bytes(bed.view(kProbe).backing, 0, 4);
    const std::uint64_t reads = bed.rtl.statistics().memory_reads;
    CHECK(bed.read(0, kProbe) == kept);
    CHECK(bed.rtl.statistics().memory_reads == reads + 1);
  }
}

}  // namespace hearth::test
