#pragma once

#include <string>

#include "cli/console.hpp"
#include "cli/counterexample_files.hpp"

namespace hearth {

struct ReviewOptions {
  std::string extension;
  std::string config;  // empty: small, or msi for a proposal over plain MSI
  unsigned caches = 3;
  CounterexampleFiles files;
  bool json = false;
};

ExitStatus review_command(const ReviewOptions& options, const Console& console);
// For --help.
std::string extensions_help();

}  // namespace hearth
