// What to explore: a protocol, a small system, and what its cores may do.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/row.hpp"
#include "stimulus/script.hpp"

namespace hearth::explore {

inline constexpr unsigned kMostCaches = 4;
inline constexpr unsigned kMostLines = 16;
inline constexpr unsigned kMostCompetingLines = 4;
inline constexpr unsigned kUnlimited = 1U << 20U;

// Line n is in cache set n % cache_sets, home set n % home_sets and bank n % banks.
struct Resources {
  unsigned cache_sets = 1;
  unsigned cache_ways = 1;
  unsigned misses = 1;  // requests that a cache may have pending; the I/O port has one
  unsigned home_sets = 1;
  unsigned home_ways = 1;
  unsigned banks = 1;
  unsigned slots = 1;  // open transactions per bank
  // Requests that may wait in the home, in arrival order. With 0 they wait in the network instead,
  // which reaches the same states of every cache and directory entry.
  unsigned queue = 0;
  unsigned buffer = kUnlimited;  // messages in flight from one node in one class
};

struct Problem {
  std::vector<spec::Feature> features;
  // The configuration, caches, lines and first values. Without programs, any operation may come at
  // any time, and so may a recall, a refusal or a memory error.
  Script script;
  Resources resources{};
  bool symmetry = true;  // has no effect on programs
  // Keeps to what a script can ask of the RTL: the configuration's own ways and slots, misses that
  // name their operation from the start, and no refusal without a cause.
  bool playable = false;
  // Searches on past a broken rule, for the lowest-numbered invariant that can fail at all.
  bool gravest = false;
  std::size_t memory_limit = std::size_t{4} << 30U;

  [[nodiscard]] bool has_programs() const { return !script.programs.empty(); }
  [[nodiscard]] unsigned line_bytes() const { return script.config.line_bytes; }
  [[nodiscard]] const std::vector<Line>& lines() const { return script.names.lines(); }
  // The line's contents before the first step.
  [[nodiscard]] LineData first_contents(Line line) const;
};

// Several lines compete for one way of each cache and of the home, over buffers of one message.
Problem any_operation_problem(const Config& config, unsigned caches, unsigned lines = 1);
// The same in the geometry of the configuration, with all lines in one set.
Problem playable_problem(const Config& config, unsigned caches, unsigned lines = 1);
// The script's programs, in the geometry of its configuration. Throws InputError.
Problem program_problem(Script script);

}  // namespace hearth::explore
