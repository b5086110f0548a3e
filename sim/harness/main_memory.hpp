// What backing memory holds, and which of its accesses are to fail.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

#include "model/basics.hpp"
#include "stimulus/random.hpp"

namespace hearth {

class MainMemory {
 public:
  // Without a seed, a line that nobody has written is zero.
  MainMemory(unsigned line_bytes, std::optional<std::uint64_t> contents_seed)
      : line_bytes_(line_bytes), seed_(contents_seed) {}

  LineData& operator[](Line line) {
    const auto [entry, added] = lines_.try_emplace(line);
    if (added && seed_) {
      Random random(*seed_ ^ (std::uint64_t{line} << 32U));
      for (unsigned offset = 0; offset < line_bytes_; offset += 8)
        write_bytes(entry->second, offset, 8, random.next());
    }
    return entry->second;
  }

  // The line has its first contents again.
  void forget(Line line) { lines_.erase(line); }

  void fail_next_access(Line line, unsigned beat) { failing_[line] = beat; }
  // The beat on which this access fails, if it was told to.
  std::optional<unsigned> take_failure(Line line) {
    const auto node = failing_.extract(line);
    return node ? std::optional(node.mapped()) : std::nullopt;
  }

 private:
  unsigned line_bytes_;
  std::optional<std::uint64_t> seed_;
  std::unordered_map<Line, LineData> lines_;
  std::map<Line, unsigned> failing_;
};

}  // namespace hearth
