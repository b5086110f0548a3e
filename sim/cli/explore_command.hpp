#pragma once

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "cli/counterexample_files.hpp"

namespace hearth {

struct ExploreOptions {
  std::string script;     // empty: any operation at any time
  std::string config;     // empty: the script's own, or small
  std::string options;    // in place of the configuration's: a list, "none" or "each"
  std::string extension;  // a proposal to lay over the protocol
  std::optional<unsigned> caches;
  std::optional<unsigned> lines;
  std::optional<unsigned> queue;
  std::optional<unsigned> cache_ways;
  std::optional<unsigned> misses;
  std::optional<unsigned> home_sets;
  std::optional<unsigned> home_ways;
  std::optional<unsigned> slots;
  std::optional<unsigned> buffer;
  unsigned memory_mebibytes = 4096;
  bool no_symmetry = false;
  bool rtl = false;
  CounterexampleFiles files;
  std::string coverage_file;
  bool json = false;
};

ExitStatus explore_command(const ExploreOptions& options, const Console& console);

}  // namespace hearth
