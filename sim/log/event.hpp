// One line of an event log: docs/logs.md has the format, and rtl/monitor makes it in hardware.
#pragma once

#include <cstdint>

#include "check/wire_format.hpp"

namespace hearth {

enum class Verb : std::uint8_t {
  // At a core port or the I/O port.
  Request,
  Answer,
  // A beat leaves a controller.
  Send,
  // Steps.
  Deliver,
  Evict,
  Issue,
  Start,
  Recall,
  Fill,
  Release,
  // What the arrays hold now.
  State,
  Directory,
  // A bank's AXI4 channels.
  Ar,
  R,
  Aw,
  W,
  B,
  // About the log itself.
  End,
  Overflow,
};
inline constexpr unsigned kVerbs = static_cast<unsigned>(Verb::Overflow) + 1;

struct LogEvent {
  // The parts that a line may have, as bits of `fields`.
  static constexpr unsigned kName = 1;
  static constexpr unsigned kOther = 2;
  static constexpr unsigned kPeer = 4;
  static constexpr unsigned kAddress = 8;
  static constexpr unsigned kId = 16;
  static constexpr unsigned kMask = 32;
  static constexpr unsigned kData = 64;
  static constexpr unsigned kFlag = 128;

  std::uint64_t cycle = 0;
  Node node = kNobody;  // whose event it is
  unsigned bank = 0;
  Verb verb{};
  unsigned fields = 0;
  // The name: the RTL's code of an operation or a message, a Permission, or 1 for an owner.
  unsigned code = 0;
  Node other = kNobody;  // the other end of a message
  Node peer = kNobody;
  Address address = 0;
  unsigned id = 0;
  ByteMask mask = 0;
  LineData data{};

  [[nodiscard]] bool has(unsigned field) const { return (fields & field) != 0; }
};

}  // namespace hearth
