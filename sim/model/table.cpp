#include "model/table.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

namespace hearth::spec {
namespace {

Pending pending_at_cache(const Row& row, Pending pending, Event event) {
  for (const Action& action : row.actions) {
    // Nothing answers a Prefetch, so nothing waits for it.
    if (action.sends && class_of(*action.sends) == MessageClass::Request &&
        action.sends != MessageKind::Prefetch) {
      return action.sends;
    }
  }
  return event.is(MessageClass::Response) ? std::nullopt : pending;
}

Pending pending_at_home(const Row& row, State state, Pending pending, Event event) {
  if (is_idle_home(row.next == State::Same ? state : row.next)) return std::nullopt;
  return is_idle_home(state) && event.is(MessageClass::Request) ? event.message() : pending;
}

void expand(const Row& row, const std::string& feature, std::vector<Rule>& rules) {
  for (const State state : row.states) {
    for (const Pending pending : row.pending) {
      for (const Event event : row.events) {
        const bool at_cache = is_cache_state(state);
        rules.push_back({state, pending, event, row.guard, row.actions,
                         at_cache && row.next == State::Same ? state : row.next,
                         at_cache ? pending_at_cache(row, pending, event)
                                  : pending_at_home(row, state, pending, event),
                         feature});
      }
    }
  }
}

void drop_replaced(std::vector<Rule>& latest_first) {
  std::set<std::tuple<State, Pending, unsigned, std::string_view>> seen;
  std::erase_if(latest_first, [&](const Rule& rule) {
    return !seen.emplace(rule.state, rule.pending, rule.event.index(), rule.guard.name).second;
  });
}

void drop_unreachable(std::vector<Rule>& rules) {
  using enum State;
  std::set<std::pair<State, Pending>> reached;
  for (const State start : {I, Absent, Uncached, Shared, Owned}) reached.emplace(start, Pending{});
  for (std::size_t known = 0; known != reached.size();) {
    known = reached.size();
    for (const Rule& rule : rules) {
      if (reached.contains({rule.state, rule.pending})) {
        reached.emplace(rule.next, rule.next_pending);
      }
    }
  }
  std::erase_if(rules,
                [&](const Rule& rule) { return !reached.contains({rule.state, rule.pending}); });
}

}  // namespace

Table::Table(const std::vector<Feature>& features) : first_rule_(kCells + 1) {
  for (const Feature& feature : std::views::reverse(features)) {
    for (const Row& row : feature.rows) expand(row, feature.name, rules_);
  }
  drop_replaced(rules_);
  drop_unreachable(rules_);

  const auto cell_of = [](const Rule& rule) {
    return cell_index(rule.state, rule.pending, rule.event);
  };
  std::ranges::stable_sort(rules_, {}, [&](const Rule& rule) {
    return std::pair(cell_of(rule), rule.guard.holds == nullptr);
  });
  for (const Rule& rule : rules_) ++first_rule_[cell_of(rule) + 1];
  std::partial_sum(first_rule_.begin(), first_rule_.end(), first_rule_.begin());
}

}  // namespace hearth::spec
