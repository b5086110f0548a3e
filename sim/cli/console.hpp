// What every command is given and what it returns.
#pragma once

#include <cstdint>
#include <ostream>

namespace hearth {

enum class ExitStatus : std::uint8_t {
  Passed = 0,
  DesignWrong = 1,
  BadInput = 2,
  Interrupted = 130
};

struct Console {
  std::ostream& out;      // results; with --json, JSON Lines and nothing else
  std::ostream& err;      // failures and progress
  bool terminal = false;  // someone watches `err`, so progress is wanted
  bool colour_out = false;
  bool colour_err = false;
};

}  // namespace hearth
