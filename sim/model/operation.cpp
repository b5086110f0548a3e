#include "model/operation.hpp"

#include <algorithm>
#include <array>

namespace hearth {
namespace {

std::uint64_t combine(AmoKind kind, std::int64_t old, std::int64_t operand) {
  // Sign extension keeps the unsigned order too, so one pair of operands serves every kind.
  const auto left = static_cast<std::uint64_t>(old);
  const auto right = static_cast<std::uint64_t>(operand);
  switch (kind) {
    case AmoKind::Swap:
      break;
    case AmoKind::Add:
      return left + right;
    case AmoKind::And:
      return left & right;
    case AmoKind::Or:
      return left | right;
    case AmoKind::Xor:
      return left ^ right;
    case AmoKind::Min:
      return old < operand ? left : right;
    case AmoKind::Max:
      return old > operand ? left : right;
    case AmoKind::MinU:
      return std::min(left, right);
    case AmoKind::MaxU:
      return std::max(left, right);
  }
  return right;
}

}  // namespace

std::string_view name(OpKind kind) {
  static constexpr std::array<std::string_view, kOpKinds> kNames{
      "load",  "store",    "load-own",        "lr",         "sc",    "amo",
      "evict", "prefetch", "prefetch-shared", "write-line", "flush", "flush",
      "fence", "read",     "write",           "stash"};
  return kNames.at(static_cast<unsigned>(kind));
}

std::string_view name(AmoKind kind) {
  static constexpr std::array<std::string_view, 9> kNames{"swap", "add", "and",  "or",  "xor",
                                                          "min",  "max", "minu", "maxu"};
  return kNames.at(static_cast<unsigned>(kind));
}

LineWrite written_bytes(const Operation& operation, unsigned line_bytes) {
  if (operation.bytes != nullptr) return *operation.bytes;
  const unsigned offset = offset_in_line(operation.address, line_bytes);
  const unsigned size = operation.size;
  LineWrite write{.mask = byte_mask(offset, size)};
  if (size <= 8) {
    write_bytes(write.data, offset, size, operation.value);
    return write;
  }
  std::uint64_t value = operation.value;
  for (unsigned done = 0; done < size; done += 4, value += operation.stride) {
    write_bytes(write.data, offset + done, std::min(4U, size - done), value);
  }
  return write;
}

std::uint64_t amo_result(AmoKind kind, unsigned size, std::uint64_t old, std::uint64_t operand) {
  return combine(kind, sign_extend(old, size), sign_extend(operand, size)) & byte_mask(0, 8 * size);
}

std::uint64_t perform(const Operation& operation, LineData& data, unsigned line_bytes) {
  const unsigned offset = offset_in_line(operation.address, line_bytes);
  const std::uint64_t old = reads(operation.kind) ? read_bytes(data, offset, operation.size) : 0;
  if (operation.kind == OpKind::Amo) {
    write_bytes(data, offset, operation.size,
                amo_result(operation.amo, operation.size, old, operation.value));
  } else if (writes(operation.kind) && operation.size <= 8 && operation.bytes == nullptr) {
    write_bytes(data, offset, operation.size, operation.value);
  } else if (writes(operation.kind)) {
    const LineWrite write = written_bytes(operation, line_bytes);
    merge_bytes(data, write.data, write.mask);
  }
  return old;
}

}  // namespace hearth
