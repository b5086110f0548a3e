// What a core or the I/O port asks for, and what it gets back.
#pragma once

#include <cstdint>
#include <string_view>

#include "model/basics.hpp"

namespace hearth {

enum class OpKind : std::uint8_t {
  Load,
  Store,
  LoadOwn,
  Lr,
  Sc,
  Amo,
  Evict,
  Prefetch,
  PrefetchShared,
  WriteLine,
  Flush,
  // These two concern no single line, so they are never steps of the model.
  FlushAll,
  Fence,
  // The I/O port's.
  IoRead,
  IoWrite,
  IoStash,
};

inline constexpr unsigned kOpKinds = static_cast<unsigned>(OpKind::IoStash) + 1;

constexpr bool is_io(OpKind kind) { return kind >= OpKind::IoRead; }
constexpr bool reads(OpKind kind) {
  using enum OpKind;
  return kind == Load || kind == LoadOwn || kind == Lr || kind == Amo || kind == IoRead;
}
constexpr bool writes(OpKind kind) {
  using enum OpKind;
  return kind == Store || kind == Sc || kind == Amo || kind == WriteLine || kind == IoWrite ||
         kind == IoStash;
}

enum class AmoKind : std::uint8_t { Swap, Add, And, Or, Xor, Min, Max, MinU, MaxU };

struct LineWrite {
  LineData data{};
  ByteMask mask = 0;
};

struct Operation {
  OpKind kind = OpKind::Load;
  AmoKind amo = AmoKind::Swap;
  // 1, 2, 4 or 8 bytes, aligned and no wider than the core's word; atomics take 4 or 8.
  // WriteLine, IoWrite and IoStash take any run of bytes within a line.
  std::uint8_t size = 4;
  Node target = kNobody;  // IoStash only
  Address address = 0;
  // In a write of more than 8 bytes, the n-th group of four bytes is value + n * stride.
  std::uint32_t stride = 0;
  std::uint64_t value = 0;
  // A write seen at a real port may have any bytes. Then they are here, in place of `value`, and
  // last until its answer; `size` is the line's only if they are the whole line.
  const LineWrite* bytes = nullptr;

  bool operator==(const Operation&) const = default;
};

struct Result {
  // What a load, LR, AMO or IoRead read, zero-extended; 0 or 1 for an SC; otherwise 0.
  std::uint64_t value = 0;
  bool error = false;

  bool operator==(const Result&) const = default;
};

// The word of a script: "load", "prefetch-shared", "flush" (for FlushAll too), "read", "stash".
std::string_view name(OpKind kind);
std::string_view name(AmoKind kind);
// The operand of a writing operation, placed in its line.
LineWrite written_bytes(const Operation& operation, unsigned line_bytes);
// What an AMO of `size` bytes leaves in memory.
std::uint64_t amo_result(AmoKind kind, unsigned size, std::uint64_t old, std::uint64_t operand);
// Carries an operation out on a line's contents, an SC as one that succeeds. Returns what it read.
std::uint64_t perform(const Operation& operation, LineData& data, unsigned line_bytes);

}  // namespace hearth
