#include "stimulus/shown_values.hpp"

#include "stimulus/operation_traits.hpp"
#include "stimulus/script.hpp"

namespace hearth {

std::int64_t word_in(const LineData& data, unsigned offset) {
  return sign_extend(read_bytes(data, offset, kDefaultAccessBytes), kDefaultAccessBytes);
}

std::optional<std::int64_t> value_of(const Completion& completion) {
  const Operation& operation = completion.operation;
  if (completion.result.error || !(has_result(operation.kind) || has_value(operation.kind))) {
    return std::nullopt;
  }
  return sign_extend(has_result(operation.kind) ? completion.result.value : operation.value,
                     value_bytes(operation.size));
}

}  // namespace hearth
