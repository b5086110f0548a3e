#include "model/basics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace hearth {

std::string node_name(Node node) {
  switch (node) {
    case kIo:
      return "IO";
    case kHome:
      return "H";
    case kNobody:
      return "nobody";
    default:
      return fmt::format("C{}", node);
  }
}

std::uint64_t read_bytes(const LineData& data, unsigned offset, unsigned size) {
  std::uint64_t value = 0;
  for (unsigned byte = 0; byte < size; ++byte) {
    value |= std::uint64_t{data[offset + byte]} << (8 * byte);
  }
  return value;
}

void write_bytes(LineData& data, unsigned offset, unsigned size, std::uint64_t value) {
  for (unsigned byte = 0; byte < size; ++byte) {
    data[offset + byte] = static_cast<std::uint8_t>(value >> (8 * byte));
  }
}

void merge_bytes(LineData& into, const LineData& from, ByteMask mask) {
  // Masks are nearly always one run of bytes, so copy run by run.
  while (mask != 0) {
    const int first = std::countr_zero(mask);
    const int length = std::countr_one(mask >> first);
    std::copy_n(from.begin() + first, length, into.begin() + first);
    mask &= ~byte_mask(first, length);
  }
}

ByteMask byte_mask(unsigned offset, unsigned size) {
  return size == 0 ? 0 : (~ByteMask{0} >> (kMaxLineBytes - size)) << offset;
}

std::int64_t sign_extend(std::uint64_t value, unsigned size) {
  const unsigned unused_bits = 64 - (8 * size);
  return static_cast<std::int64_t>(value << unused_bits) >> unused_bits;
}

}  // namespace hearth
