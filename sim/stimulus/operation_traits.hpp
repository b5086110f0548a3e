// Which fields of an Operation mean something.
#pragma once

#include "model/operation.hpp"

namespace hearth {

constexpr bool has_value(OpKind kind) {
  using enum OpKind;
  return kind == Store || kind == Sc || kind == Amo || kind == WriteLine || kind == IoWrite ||
         kind == IoStash;
}

// Its Result has a value.
constexpr bool has_result(OpKind kind) {
  using enum OpKind;
  return kind == Load || kind == LoadOwn || kind == Lr || kind == Sc || kind == Amo ||
         kind == IoRead;
}

constexpr bool belongs_to_io_port(OpKind kind) {
  return kind == OpKind::IoRead || kind == OpKind::IoWrite || kind == OpKind::IoStash;
}

// The width of the value in a write of `size` bytes; a longer write repeats 32 bits.
constexpr unsigned value_bytes(unsigned size) { return size <= 8 ? size : 4; }

// Fences and flushes of everything have no address.
constexpr bool concerns_a_line(OpKind kind) {
  return kind != OpKind::Fence && kind != OpKind::FlushAll;
}

}  // namespace hearth
