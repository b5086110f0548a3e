#pragma once

#include <set>
#include <string_view>

#include "stimulus/place_parser.hpp"
#include "stimulus/script.hpp"
#include "stimulus/words.hpp"

namespace hearth {

// The parts that statements are made of, checked against a script's configuration.
// Everything throws InputError without a position.
class OperandParser {
 public:
  OperandParser(Script& script, std::set<Line> reserved)
      : script_(&script), places_(script.names, std::move(reserved)) {}

  [[nodiscard]] static bool looks_like_node(std::string_view word);
  // A cache that takes part, IO or H.
  [[nodiscard]] Node node(std::string_view word) const;
  [[nodiscard]] Node cache(std::string_view word) const;
  // A cache or IO.
  [[nodiscard]] Node requester(std::string_view word) const;
  Line line(Words& words);
  Address aligned_address(Words& words, unsigned size);
  Operation operation(Node node, Words& words);
  // Without its line.
  [[nodiscard]] MessagePattern message(Words& words) const;
  // Takes "memory", with any size suffix, and what follows it.
  MemoryValue memory_value(Words& words);

  [[nodiscard]] const std::set<Line>& numbered_lines() const { return places_.numbered_lines(); }

 private:
  Address address(Words& words);
  void read_run(Words& words, Operation& operation) const;

  Script* script_;
  PlaceParser places_;
};

// "load" of "load.b".
std::string_view without_suffix(std::string_view word);

}  // namespace hearth
