// The two checks that end a drawing. Each alone accepts endings that the other rejects.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/basics.hpp"

namespace hearth::draw {

// A readable copy.
struct Copy {
  Node cache = kNobody;
  char state = 'S';  // M, O, E, S or F
  std::int64_t value = 0;
};

struct EndRow {
  std::vector<Copy> copies;
  std::int64_t memory = 0;
  std::int64_t last_write = 0;
  std::string carrier;  // a message in flight that will bring the last write to an owner or memory
};

struct Verdict {
  bool holds = true;
  std::string text;  // a sentence that names the check and gives the reason
};

Verdict check_swmr(const EndRow& row);
Verdict check_data_value(const EndRow& row);

// "C0 S/1, C1 I, memory 0, last 1". Throws InputError.
EndRow parse_row(std::string_view text);

}  // namespace hearth::draw
