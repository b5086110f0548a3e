// For designs that Verilator has built with --coverage-line.
#pragma once

#include <unistd.h>
#include <verilated_cov.h>

#include <atomic>
#include <string>

#include "harness/design.hpp"

namespace hearth {

// Into a new file of the working directory.
inline void write_line_coverage(VerilatedContext& context) {
  static std::atomic<unsigned> files = 0;
  context.coveragep()->write(std::to_string(getpid()) + '-' + std::to_string(files++) + ".dat");
}

}  // namespace hearth
