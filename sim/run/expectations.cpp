#include "run/expectations.hpp"

#include <fmt/format.h>

#include "run/script_step.hpp"
#include "stimulus/operation_traits.hpp"

namespace hearth {
namespace {

void require_equal(std::optional<Line> line, const std::string& field, const std::string& expected,
                   const std::string& actual) {
  if (expected == actual) {
    return;
  }
  Failure failure(fmt::format("expect: {} is {}, not {}", field, actual, expected));
  failure.rule = "expect";
  failure.line = line;
  failure.field = field;
  failure.expected = expected;
  failure.actual = actual;
  throw Failure(failure);
}

// 255 and -1 are the same byte, but 511 is no byte at all.
std::int64_t as_shown(std::int64_t value, unsigned size) {
  const auto bits = static_cast<std::uint64_t>(value);
  return size < 8 && bits >> (8 * size) == 0 ? sign_extend(bits, size) : value;
}

std::string shown_result(const std::optional<Completion>& answer) {
  if (!answer) {
    return "not there yet";
  }
  if (answer->result.error) {
    return "error";
  }
  const auto value = value_of(*answer);
  return value ? std::to_string(*value)
               : fmt::format("that of `{}`, which has none", name(answer->operation.kind));
}

}  // namespace

void check(const script::ExpectState& expect, const Simulation& simulation,
           const LineNames& names) {
  const Line line = names.line_of(expect.address);
  const CacheLine copy = simulation.view(line).caches.at(expect.cache);
  const std::string cache = node_name(expect.cache);
  const bool permission_only = expect.state.size() == 1;
  require_equal(line, cache + "'s state", expect.state,
                std::string(permission_only ? name(copy.permission)
                                            : state_name(copy.permission, copy.request)));
  if (expect.value) {
    require_equal(line, cache + "'s value",
                  std::to_string(sign_extend(*expect.value, kDefaultAccessBytes)),
                  copy.permission == Permission::I
                      ? "absent"
                      : std::to_string(word_in(copy.data, names.offset_of(expect.address))));
  }
}

void check(const script::ExpectMemory& expect, const Simulation& simulation,
           const LineNames& names) {
  const auto& [address, size, value] = expect.expected;
  const Line line = names.line_of(address);
  const std::uint64_t actual =
      read_bytes(memory_of(simulation.view(line)), names.offset_of(address), size);
  require_equal(line, "memory", std::to_string(sign_extend(value, size)),
                std::to_string(sign_extend(actual, size)));
}

void check(const script::ExpectResult& expect, const std::optional<Completion>& answer,
           const LineNames& names) {
  const Operation operation = answer ? answer->operation : Operation{.kind = OpKind::Fence};
  require_equal(
      names.line_of(operation), node_name(expect.node) + "'s result",
      expect.value ? std::to_string(as_shown(*expect.value, value_bytes(operation.size))) : "error",
      shown_result(answer));
}

}  // namespace hearth
