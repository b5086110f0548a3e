#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "stimulus/line_names.hpp"

namespace hearth {

// Turns "X", "X+4" and "0x44" into addresses, and lists their lines in `names`.
class PlaceParser {
 public:
  // A new name gets the lowest line that is neither named nor `reserved`.
  PlaceParser(LineNames& names, std::set<Line> reserved)
      : names_(&names), numbered_(std::move(reserved)) {}

  // Throws InputError.
  Address parse(std::string_view word);
  // The reserved lines and those of the numeric addresses seen so far.
  [[nodiscard]] const std::set<Line>& numbered_lines() const { return numbered_; }

 private:
  Address parse_number(std::string_view word);
  Address parse_named(std::string_view word);
  Line line_called(const std::string& name);

  LineNames* names_;
  std::set<Line> numbered_;
  std::map<std::string, Line> by_lower_case_name_;
  Line next_line_ = 0;
};

}  // namespace hearth
