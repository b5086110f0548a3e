#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "model/basics.hpp"

namespace hearth {

// The design is wrong: a mismatch, a broken rule, an RTL assertion or the watchdog.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // A Violation's rule, or "mismatch", "scoreboard", "AXI", "assertion" or "watchdog".
  std::string rule;
  std::uint64_t cycle = 0;
  std::uint64_t step_number = 0;  // counts the model's steps from 1
  std::string step;               // the last step taken
  std::optional<Line> line;
  // Empty unless two values were compared.
  std::string field;
  std::string expected;
  std::string actual;
};

template <typename Work>
std::optional<Failure> failure_of(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure;
  }
}

}  // namespace hearth
