// Making failures, and the text of the values that they compare.
#pragma once

#include <optional>
#include <string>

#include "check/failure.hpp"
#include "model/operation.hpp"

namespace hearth {

Failure failure(std::string rule, std::optional<Line> line, const std::string& text);
Failure mismatch_of(std::optional<Line> line, std::string field, std::string expected,
                    std::string actual, std::string rule = "mismatch");

// As 32-bit words in hex, lowest address first; a byte outside `mask` shows as "--".
std::string show_data(const LineData& data, unsigned line_bytes, ByteMask mask = ~ByteMask{0});
std::string show_caches(CacheSet caches);
std::string show_node(Node node);
std::string show_operation(const Operation& operation);
std::string show_result(const Result& result);

}  // namespace hearth
