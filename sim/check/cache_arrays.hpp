// Reads what a hearth_cache really stores: its RAMs and its slots' registers.
#pragma once

#include <optional>
#include <vector>

#include "check/wire_format.hpp"
#include "model/state.hpp"

namespace hearth {

class CacheArrays {
 public:
  struct Miss {
    unsigned slot = 0;
    unsigned ways = 0;  // one bit
    CoreRequest request;
  };

  CacheArrays(const Scope& cache, const Config& config, Node node);

  // The RTL does not remember which Put it sent, so that follows the permission.
  [[nodiscard]] CacheLine read(Line line) const;
  // The busy slot whose operation is for this line.
  [[nodiscard]] std::optional<Miss> miss(Line line) const;
  // Every line that a way or a slot names.
  [[nodiscard]] std::vector<Line> lines() const;

  // Where a test may flip a bit. The line must be there.
  [[nodiscard]] Signal tag_of(Line line) const;
  [[nodiscard]] Signal data_of(Line line) const;
  [[nodiscard]] Signal miss_of(Line line) const;

 private:
  struct Way {
    Signal tags;
    Signal permissions;
    Signal pending;
    std::vector<Signal> words;  // of a beat
  };

  [[nodiscard]] const Way* find(Line line) const;
  [[nodiscard]] Miss slot(unsigned index) const;
  [[nodiscard]] unsigned set_of(Line line) const { return line & ((1U << set_bits_) - 1); }

  const Config* config_;
  Node node_;
  unsigned set_bits_;
  unsigned line_shift_;
  unsigned beats_;
  std::vector<Way> ways_;
  Signal busy_;
  Signal requests_;
  Signal operands_;
  Signal reserved_set_;
  Signal reserved_ways_;
};

}  // namespace hearth
