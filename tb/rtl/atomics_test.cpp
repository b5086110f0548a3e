#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/testbed.hpp"

namespace hearth::test {
namespace {

// RISC-V's definitions, apart from the model's.
template <typename Signed>
std::uint64_t riscv_amo(AmoKind kind, std::uint64_t old_bits, std::uint64_t operand_bits) {
  using Unsigned = std::make_unsigned_t<Signed>;
  const auto old = static_cast<Unsigned>(old_bits);
  const auto operand = static_cast<Unsigned>(operand_bits);
  const bool less = static_cast<Signed>(old) < static_cast<Signed>(operand);
  const std::array<Unsigned, 9> results{operand,
                                        old + operand,
                                        old & operand,
                                        old | operand,
                                        old ^ operand,
                                        less ? old : operand,
                                        less ? operand : old,
                                        std::min(old, operand),
                                        std::max(old, operand)};
  return results.at(static_cast<unsigned>(kind));
}

void check_amo(Testbed& bed, Node node, Operation amo, std::uint64_t old) {
  const Address neighbour = amo.address ^ amo.size;
  constexpr std::uint64_t kUntouched = 0xa5a5a5a5;
  bed.perform(0, op(OpKind::Store, neighbour, kUntouched, amo.size));
  bed.perform(0, op(OpKind::Store, amo.address, old, amo.size));
  CAPTURE(name(amo.amo), amo.size, amo.address, old, amo.value);
  CHECK(bed.perform(node, amo).value == old);
  CHECK(
      bed.perform(0, op(OpKind::Load, amo.address, 0, amo.size)).value ==
      (amo.size == 4 ? riscv_amo<std::int32_t> : riscv_amo<std::int64_t>)(amo.amo, old, amo.value));
  CHECK(bed.perform(0, op(OpKind::Load, neighbour, 0, amo.size)).value == kUntouched);
}

}  // namespace

TEST_CASE("wrong lane or sign in atomics", "[known-fault]") {
  const auto [config, size] =
      GENERATE(table<const char*, unsigned>({{"small", 4}, {"msi", 4}, {"msi", 8}}));
  Testbed bed(config, NetworkKind::Prompt);
  const std::uint64_t sign = std::uint64_t{1} << (8 * size - 1);
  const std::array<std::uint64_t, 5> values{1, 0x80000001, sign - 1, sign, sign | (sign - 1)};
  unsigned turn = 0;
  for (unsigned kind = 0; kind <= static_cast<unsigned>(AmoKind::MaxU); ++kind) {
    for (Address offset = 0; offset < bed.config.line_bytes; offset += size) {
      for (unsigned pair = 0; pair < values.size() * values.size(); ++pair) {
        Operation amo = op(OpKind::Amo, offset, values.at(pair % values.size()), size);
        amo.amo = static_cast<AmoKind>(kind);
        // Cache 0 hits, and cache 1 misses.
        check_amo(bed, turn++ % 2, amo, values.at(pair / values.size()));
      }
    }
  }
}

TEST_CASE("LR on a read-only line never misses", "[known-fault]") {
  Testbed bed(GENERATE("msi", "tiny", "small"), NetworkKind::Scripted);
  bed.read(0, 0);
  bed.read(1, 0);
  bed.perform(0, op(OpKind::Lr, 0));
  CHECK(bed.perform(0, op(OpKind::Sc, 0, 7)).value == 0);
  CHECK(bed.read(1, 0) == 7);
}

TEST_CASE("atomics on different lines take effect in program order", "[rtl]") {
  Testbed bed("small", NetworkKind::Scripted);
  bed.perform(0, store(64, 1));
  bed.rtl.issue(0, op(OpKind::Lr, 0));
  bed.rtl.issue(0, op(OpKind::Lr, 64));
  bed.drain();
  CHECK(bed.answers.back().completion.operation.address == 64);
  CHECK(bed.perform(0, op(OpKind::Sc, 64, 7)).value == 0);
}

}  // namespace hearth::test
