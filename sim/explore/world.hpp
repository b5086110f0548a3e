// One state of the system under exploration, spelled out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "explore/problem.hpp"
#include "model/line_state.hpp"

namespace hearth::explore {

// Caches and the I/O port, numbered without a gap.
inline constexpr unsigned kPorts = kMostCaches + 1;
constexpr unsigned port_of(Node node) { return node == kIo ? kMostCaches : node; }
constexpr Node node_at(unsigned port) {
  return port == kMostCaches ? kIo : static_cast<Node>(port);
}

struct World {
  std::vector<spec::LineState> lines;
  std::vector<std::uint8_t> arrivals;  // the index in `lines` of each queued request, oldest first
  std::array<std::uint32_t, kPorts> issued{};  // operations of each port's program

  bool operator==(const World&) const = default;
};

// Element n is the new number of cache n.
using Renaming = std::array<Node, kMostCaches>;
inline constexpr Renaming kSameNames{0, 1, 2, 3};

constexpr Node renamed(Node node, const Renaming& renaming) {
  return node < kMostCaches ? renaming[node] : node;
}

}  // namespace hearth::explore
