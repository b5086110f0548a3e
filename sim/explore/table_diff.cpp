#include "explore/table_diff.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace hearth::explore {

using spec::Rule;
using spec::State;
using spec::Table;

namespace {

constexpr std::size_t kFewStates = 6;

bool stays(const Rule& rule) {
  return rule.next == State::Same || (rule.next == rule.state && rule.next_pending == rule.pending);
}

std::string actions_text(const Rule& rule) {
  std::vector<std::string> actions;
  for (const spec::Action& action : rule.actions) actions.push_back(describe(action));
  return joined(actions);
}

std::string next_text(const Rule& rule) {
  return stays(rule) ? "same" : state_name(rule.next, rule.next_pending);
}

std::string guard_text(const Table& table, const Rule& rule) {
  const bool alone = table.cell(rule.state, rule.pending, rule.event).size() == 1;
  return rule.guard.name.empty() && !alone ? "otherwise" : std::string(rule.guard.name);
}

const Rule* with_guard(const Table& table, const Rule& place, std::string_view guard) {
  for (const Rule& rule : table.cell(place.state, place.pending, place.event)) {
    if (rule.guard.name == guard) return &rule;
  }
  return nullptr;
}

std::string past_text(const Table& before, const Rule& rule) {
  if (!has_state(before, rule.state, rule.pending)) return "new state";
  const Rule* former = with_guard(before, rule, rule.guard.name);
  if (former == nullptr) former = with_guard(before, rule, "");
  if (former == nullptr) return "cannot occur";
  return next_text(*former) == next_text(rule) && !former->actions.empty() ? actions_text(*former)
                                                                           : effect_text(*former);
}

// Operations come before messages, as they do in a transaction.
auto reading_order(const Rule* rule) {
  const bool at_cache = is_cache_state(rule->state);
  return std::tuple(!at_cache, at_cache && rule->event.index() < kMessageKinds,
                    rule->event.index());
}

struct Group {
  RuleRow row;
  State next_state = State::Same;
  std::vector<std::string> states{};
  std::vector<std::string> nexts{};

  [[nodiscard]] auto key() const {
    return std::tie(row.at_cache, row.events, row.guard, row.actions, row.was, next_state);
  }
};

// "any but Uncached, Shared", where that is much shorter.
std::string states_text(const Group& group, const Table& table) {
  std::vector<std::string> others;
  for (const Rule& rule : table.rules()) {
    const std::string state = state_name(rule.state, rule.pending);
    if (is_cache_state(rule.state) == group.row.at_cache &&
        std::ranges::count(group.states, state) == 0)
      add_once(others, state);
  }
  if (group.states.size() < kFewStates || 2 * others.size() > group.states.size())
    return joined(group.states);
  return others.empty() ? "any" : "any but " + joined(others);
}

RuleRow finished(const Group& group, const Table& table) {
  RuleRow row = group.row;
  const bool one_next =
      std::ranges::adjacent_find(group.nexts, std::not_equal_to{}) == group.nexts.end();
  row.states = one_next ? states_text(group, table) : joined(group.states);
  row.next = one_next ? group.nexts.front() : joined(group.nexts);
  return row;
}

}  // namespace

bool has_state(const Table& table, State state, spec::Pending pending) {
  return std::ranges::any_of(table.rules(), [&](const Rule& rule) {
    return rule.state == state && rule.pending == pending;
  });
}

std::vector<const Rule*> changed_rules(const Table& before, const Table& after) {
  std::vector<const Rule*> changed;
  for (const Rule& rule : after.rules()) {
    const Rule* former = with_guard(before, rule, rule.guard.name);
    if (former == nullptr || effect_text(*former) != effect_text(rule)) changed.push_back(&rule);
  }
  std::ranges::stable_sort(changed, {}, reading_order);
  return changed;
}

std::vector<RuleRow> changed_rows(const Table& before, const Table& after, bool with_past) {
  std::vector<Group> groups;
  for (const Rule* rule : changed_rules(before, after)) {
    const Group own{.row = {.at_cache = is_cache_state(rule->state),
                            .states = {},
                            .events = std::string(rule->event.name()),
                            .guard = guard_text(after, *rule),
                            .actions = actions_text(*rule),
                            .next = {},
                            .was = with_past ? past_text(before, *rule) : ""},
                    .next_state = stays(*rule) ? State::Same : rule->next};
    auto group = std::ranges::find(groups, own.key(), &Group::key);
    if (group == groups.end()) group = groups.insert(group, own);
    add_once(group->states, state_name(rule->state, rule->pending));
    group->nexts.resize(group->states.size(), next_text(*rule));
  }
  std::vector<RuleRow> rows;
  const auto but_events = [](const RuleRow& row) {
    return std::tie(row.at_cache, row.states, row.guard, row.actions, row.next, row.was);
  };
  for (const Group& group : groups) {
    const RuleRow row = finished(group, after);
    const auto twin = std::ranges::find(rows, but_events(row), but_events);
    if (twin == rows.end()) {
      rows.push_back(row);
    } else {
      twin->events += ", " + row.events;
    }
  }
  return rows;
}

std::string effect_text(const Rule& rule) {
  const std::string actions = actions_text(rule);
  if (stays(rule)) return actions.empty() ? "nothing" : actions;
  return fmt::format("{}{}-> {}", actions, actions.empty() ? "" : " ", next_text(rule));
}

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

std::string joined(const std::vector<std::string>& items) {
  return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace hearth::explore
