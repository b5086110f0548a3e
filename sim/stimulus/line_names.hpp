// What a script calls its lines.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "stimulus/operation_traits.hpp"

namespace hearth {

// A line without a name goes by its address, in hex.
class LineNames {
 public:
  explicit LineNames(unsigned line_bytes) : line_bytes_(line_bytes) {}

  // Lists the line, unless it is listed already.
  void add(Line line, const std::string& name = {});

  // In the order of first use.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] std::string name(Line line) const { return place(address_of(line)); }
  // "X", "X+4" or "0x44".
  [[nodiscard]] std::string place(Address address) const;

  [[nodiscard]] unsigned line_bytes() const { return line_bytes_; }
  [[nodiscard]] Line line_of(Address address) const { return address / line_bytes_; }
  [[nodiscard]] std::optional<Line> line_of(const Operation& operation) const {
    return concerns_a_line(operation.kind) ? std::optional(line_of(operation.address))
                                           : std::nullopt;
  }
  [[nodiscard]] unsigned offset_of(Address address) const { return address % line_bytes_; }
  [[nodiscard]] Address address_of(Line line) const { return line * line_bytes_; }

 private:
  unsigned line_bytes_;
  std::vector<Line> lines_;
  std::map<Line, std::string> names_;
};

}  // namespace hearth
