// The numbers by which tables and drawings show lines and operations.
#pragma once

#include <cstdint>
#include <optional>

#include "model/step.hpp"

namespace hearth {

// The 32 bits at `offset`, signed, which is how a line's value is shown.
std::int64_t word_in(const LineData& data, unsigned offset = 0);
// What was read or, by an operation that reads nothing, written. Nothing after an error.
std::optional<std::int64_t> value_of(const Completion& completion);

}  // namespace hearth
