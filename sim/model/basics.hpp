// Nodes, lines and their contents.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace hearth {

// A cache's number, kIo or kHome.
using Node = std::uint8_t;
inline constexpr Node kMaxCaches = 32;
inline constexpr Node kIo = 32;
inline constexpr Node kHome = 63;
inline constexpr Node kNobody = 255;

// Bit n stands for cache n.
using CacheSet = std::uint32_t;

using Address = std::uint32_t;
// An address divided by the line size.
using Line = std::uint32_t;

inline constexpr unsigned kMaxLineBytes = 64;
// Little-endian. Bytes past the configured line size are zero.
using LineData = std::array<std::uint8_t, kMaxLineBytes>;
// Bit n stands for byte n of a line.
using ByteMask = std::uint64_t;

// The set of that one cache; empty for any other node.
constexpr CacheSet only(Node node) { return node < kMaxCaches ? CacheSet{1} << node : 0; }

// Line sizes are powers of two.
constexpr unsigned offset_in_line(Address address, unsigned line_bytes) {
  return address & (line_bytes - 1);
}

// "C3", "IO" or "H".
std::string node_name(Node node);

// The `size` bytes at `offset`, zero-extended.
std::uint64_t read_bytes(const LineData& data, unsigned offset, unsigned size);
void write_bytes(LineData& data, unsigned offset, unsigned size, std::uint64_t value);
void merge_bytes(LineData& into, const LineData& from, ByteMask mask);
// `size` bits set from `offset` on; `size` may be 64.
ByteMask byte_mask(unsigned offset, unsigned size);
std::int64_t sign_extend(std::uint64_t value, unsigned size);

}  // namespace hearth
