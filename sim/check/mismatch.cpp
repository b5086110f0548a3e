#include "check/mismatch.hpp"

#include <fmt/format.h>

#include <utility>

#include "check/signal.hpp"

namespace hearth {

Failure failure(std::string rule, std::optional<Line> line, const std::string& text) {
  Failure made(rule + ": " + text);
  made.rule = std::move(rule);
  made.line = line;
  return made;
}

Failure mismatch_of(std::optional<Line> line, std::string field, std::string expected,
                    std::string actual, std::string rule) {
  Failure made = failure(std::move(rule), line,
                         fmt::format("{}: expected {}, found {}", field, expected, actual));
  made.field = std::move(field);
  made.expected = std::move(expected);
  made.actual = std::move(actual);
  return made;
}

std::string show_data(const LineData& data, unsigned line_bytes, ByteMask mask) {
  std::string text;
  for (unsigned word = 0; word < line_bytes; word += 4) {
    if (word != 0) text += ' ';
    for (unsigned byte = word + 4; byte-- > word;) {
      text += bit(mask, byte) ? fmt::format("{:02x}", data[byte]) : "--";
    }
  }
  return text;
}

std::string show_caches(CacheSet caches) {
  std::string text;
  for (Node cache = 0; cache < kMaxCaches; ++cache) {
    if (bit(caches, cache)) text += (text.empty() ? "" : ",") + node_name(cache);
  }
  return "{" + text + "}";
}

std::string show_node(Node node) { return node == kNobody ? "nobody" : node_name(node); }

std::string show_operation(const Operation& operation) {
  const bool is_amo = operation.kind == OpKind::Amo;
  return fmt::format("{}{}{} of {} bytes at {:#x}{}", name(operation.kind), is_amo ? " " : "",
                     is_amo ? name(operation.amo) : "", operation.size, operation.address,
                     writes(operation.kind) ? fmt::format(", value {:#x}", operation.value) : "");
}

std::string show_result(const Result& result) {
  return result.error ? "an error" : fmt::format("{:#x}", result.value);
}

}  // namespace hearth
