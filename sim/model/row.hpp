// The vocabulary in which the protocol is written down.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/state.hpp"
#include "model/step.hpp"

namespace hearth::spec {

// One half of a controller's state for a line. The other half is its pending request.
enum class State : std::uint8_t {
  // A cache's permission, in the order of Permission.
  I,
  S,
  E,
  M,
  F,
  // The home's entry while no transaction is open.
  Absent,
  Uncached,
  Shared,
  Owned,
  // Only ever a next state: whichever of those four the entry now stands for. From here on the
  // order is that of Phase.
  Idle,
  AwaitFill,
  AwaitAcks,
  AwaitData,
  AwaitInstalled,
  AwaitBoth,
  AwaitLateData,
  AwaitWriteData,
  AwaitStash,
  AwaitRelease,
  // Only ever a next state.
  Same,
};
inline constexpr unsigned kStates = static_cast<unsigned>(State::Same);

constexpr bool is_cache_state(State state) { return state <= State::F; }
constexpr bool is_idle_home(State state) { return state >= State::Absent && state <= State::Idle; }
constexpr State state_of(Permission permission) { return static_cast<State>(permission); }
constexpr Permission permission_of(State state) { return static_cast<Permission>(state); }
constexpr Phase phase_of(State state) {
  if (is_idle_home(state)) return Phase::Idle;
  return static_cast<Phase>(static_cast<unsigned>(state) - static_cast<unsigned>(State::Idle));
}
constexpr State state_of(const HomeLine& home) {
  if (home.phase != Phase::Idle) {
    return static_cast<State>(static_cast<unsigned>(State::Idle) +
                              static_cast<unsigned>(home.phase));
  }
  if (!home.present) return State::Absent;
  if (home.owner != kNobody) return State::Owned;
  return home.sharers != 0 ? State::Shared : State::Uncached;
}

// The request that a cache waits on, or that the home serves. A recall has none.
using Pending = std::optional<MessageKind>;
inline constexpr unsigned kPendings = static_cast<unsigned>(MessageKind::Prefetch) + 2;

// A message that is consumed, an operation that is issued, or a controller's own step.
class Event {
 public:
  static constexpr unsigned kCount = kMessageKinds + kOpKinds + kStepKinds;

  // Implicit, so that a row can simply list them.
  constexpr Event(MessageKind kind) : index_(static_cast<unsigned>(kind)) {}
  constexpr Event(OpKind kind) : index_(kMessageKinds + static_cast<unsigned>(kind)) {}
  constexpr Event(StepKind kind) : index_(kMessageKinds + kOpKinds + static_cast<unsigned>(kind)) {}

  [[nodiscard]] constexpr unsigned index() const { return index_; }
  [[nodiscard]] constexpr bool is(MessageClass message_class) const {
    return index_ < kMessageKinds && class_of(message()) == message_class;
  }
  // Only for an event that is a message.
  [[nodiscard]] constexpr MessageKind message() const { return static_cast<MessageKind>(index_); }
  [[nodiscard]] std::string_view name() const;
  bool operator==(const Event&) const = default;

 private:
  unsigned index_;
};

struct Transition;

struct Guard {
  std::string_view name;
  bool (*holds)(const Transition&) = nullptr;
};
inline constexpr Guard kAlways;

struct Action {
  std::string_view name;  // "{}" stands for the message
  void (*run)(Transition&, MessageKind sent) = nullptr;
  std::optional<MessageKind> sends = std::nullopt;
  // The event is not consumed until a message of this kind, for another line, has been answered.
  std::optional<MessageKind> waits_for = std::nullopt;
};

// Stands for every combination of its states, pending requests and events, apart from those for
// which an earlier row of the same feature has the same guard.
//
// The pending request is not spelled out in `next`. At a cache it is set by sending a request and
// ended by a response; at the home it is set by starting one and ended by going idle.
struct Row {
  std::vector<State> states;
  std::vector<Pending> pending;
  std::vector<Event> events;
  Guard guard;
  std::vector<Action> actions;
  State next = State::Same;
};

// A part of the protocol: the rows that it adds to, or changes in, the parts before it.
struct Feature {
  std::string name;
  std::vector<Row> rows;
};

// For Row::states.
std::vector<State> every_home_state();
// For Row::pending.
std::vector<Pending> no_request();
std::vector<Pending> any_request();

// "IM^D", "Shared", "ACK (GetM)".
std::string state_name(State state, Pending pending);
std::string describe(const Action& action);

}  // namespace hearth::spec
