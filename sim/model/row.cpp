#include "model/row.hpp"

#include <fmt/format.h>

#include <array>

namespace hearth::spec {

std::string_view Event::name() const {
  if (index_ < kMessageKinds) return hearth::name(message());
  const unsigned operation = index_ - kMessageKinds;
  if (operation < kOpKinds) return hearth::name(static_cast<OpKind>(operation));
  return hearth::name(static_cast<StepKind>(operation - kOpKinds));
}

std::vector<State> every_home_state() {
  std::vector<State> all;
  for (auto state = static_cast<unsigned>(State::Absent); state < kStates; ++state) {
    if (static_cast<State>(state) != State::Idle) all.push_back(static_cast<State>(state));
  }
  return all;
}

std::vector<Pending> no_request() { return {std::nullopt}; }

std::vector<Pending> any_request() {
  std::vector<Pending> all = no_request();
  for (unsigned kind = 0; kind + 1 < kPendings; ++kind) {
    all.emplace_back(static_cast<MessageKind>(kind));
  }
  return all;
}

std::string state_name(State state, Pending pending) {
  if (is_cache_state(state)) return std::string(state_name(permission_of(state), pending));
  if (is_idle_home(state)) {
    static constexpr std::array kNames{"Absent", "Uncached", "Shared", "Owned", "idle"};
    return kNames.at(static_cast<unsigned>(state) - static_cast<unsigned>(State::Absent));
  }
  if (state == State::AwaitStash && !pending) return std::string(name(Phase::Stash));
  return fmt::format("{} ({})", name(phase_of(state)), pending ? name(*pending) : "recall");
}

std::string describe(const Action& action) {
  const auto message = action.sends ? action.sends : action.waits_for;
  return fmt::format(fmt::runtime(action.name), message ? name(*message) : "");
}

}  // namespace hearth::spec
