// Which of the table's cells the RTL has reached, against those that the explorer can reach.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/config.hpp"

namespace hearth::explore {

// By its names, which outlast any change to the table's order. Each guard of a state and event
// counts on its own.
struct Cell {
  std::string state;
  std::string event;
  std::string guard;

  auto operator<=>(const Cell&) const = default;
};

using CellCounts = std::map<Cell, std::uint64_t>;
// For each set of options, by its options_text().
using Coverage = std::map<std::string, CellCounts>;

// `fired` is a run's Statistics::rules.
void add_run(Coverage& coverage, Protocol protocol, std::span<const std::uint64_t> fired);
// Stops at the largest count.
void add_count(CellCounts& counts, const Cell& cell, std::uint64_t count);

struct CoverageGaps {
  std::string options;
  std::size_t reachable = 0;
  std::vector<Cell> unreached{};
  std::vector<Cell> unexplored{};  // the RTL reached them, but the explorer cannot
  std::size_t unknown = 0;         // counted under names that the table does not have
};

// Runs the explorer, which takes a few seconds.
CoverageGaps find_gaps(Protocol protocol, const CellCounts& counts);

}  // namespace hearth::explore
