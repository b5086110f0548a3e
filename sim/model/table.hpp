// The protocol's one table: features laid over each other and indexed by state and event.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/row.hpp"

namespace hearth::spec {

// A row as it applies to one state, pending request and event.
struct Rule {
  State state;
  Pending pending;
  Event event;
  Guard guard;
  std::vector<Action> actions;
  State next;  // Same only at the home
  Pending next_pending;
  std::string feature;

  [[nodiscard]] bool stalls() const {
    return std::ranges::any_of(actions,
                               [](const Action& each) { return each.waits_for.has_value(); });
  }
};

class Table {
 public:
  // A feature's row replaces an earlier feature's with the same guard. States that no row leads to
  // are left out, so a row may name states and requests of features that are off.
  explicit Table(const std::vector<Feature>& features);

  // In the order in which their guards are tried: later features first, an unguarded rule last.
  // If none holds, the event cannot occur.
  [[nodiscard]] std::span<const Rule> cell(State state, Pending pending, Event event) const {
    const unsigned index = cell_index(state, pending, event);
    return {rules_.begin() + first_rule_[index], rules_.begin() + first_rule_[index + 1]};
  }

  // Ordered by state, pending request and event.
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

  [[nodiscard]] std::uint16_t index_of(const Rule& rule) const {
    return static_cast<std::uint16_t>(&rule - rules_.data());
  }

 private:
  static constexpr unsigned kCells = kStates * kPendings * Event::kCount;

  static unsigned cell_index(State state, Pending pending, Event event) {
    const unsigned request = pending ? static_cast<unsigned>(*pending) + 1 : 0;
    return (((static_cast<unsigned>(state) * kPendings) + request) * Event::kCount) + event.index();
  }

  std::vector<Rule> rules_;
  std::vector<std::uint16_t> first_rule_;
};

}  // namespace hearth::spec
