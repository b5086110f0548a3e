#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "model/basics.hpp"

namespace hearth {

// A broken invariant, or a step that the protocol does not allow.
class Violation : public std::runtime_error {
 public:
  Violation(std::string broken_rule, Line broken_line, const std::string& detail)
      : std::runtime_error(broken_rule + ": " + detail),
        rule(std::move(broken_rule)),
        line(broken_line) {}

  std::string rule;  // "SWMR", "data value", "carrier", "exact directory" or "cannot occur"
  Line line;
};

}  // namespace hearth
