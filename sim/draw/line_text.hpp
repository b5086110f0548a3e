// How a drawing words the state of one line.
#pragma once

#include <cstdint>
#include <string>

#include "draw/end_check.hpp"
#include "model/line_state.hpp"

namespace hearth::draw {

struct LineText {
  unsigned offset = 0;  // of the 32 bits that stand for the line's value

  [[nodiscard]] std::int64_t value(const LineData& data) const;
  // "S/1", "IM^D/-".
  [[nodiscard]] std::string copy(const CacheLine& copy) const;
  // "Inv", "Data(1)".
  [[nodiscard]] std::string message(const Message& message) const;
  // "C0, memory: 1". Empty if only a message has the last write, or nothing does.
  [[nodiscard]] std::string holders(const spec::LineState& state) const;
  // The holders and the messages that have the last write. `arrived` is at H but not in memory yet.
  [[nodiscard]] std::string newest(const spec::LineState& state, const Message* arrived) const;
  [[nodiscard]] EndRow end_row(const spec::LineState& state) const;
};

// "U", "S{C0,C1}", "exclusive(C0)".
std::string entry_text(const HomeLine& home);
// "pend GetM C2, 2 acks, 1 queued"; empty if H is idle.
std::string transaction_text(const spec::LineState& state);

}  // namespace hearth::draw
