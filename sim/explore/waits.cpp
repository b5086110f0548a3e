#include "explore/waits.hpp"

#include <algorithm>
#include <array>

namespace hearth::explore {

using spec::Rule;

namespace {

bool in_transaction(const Rule& rule, spec::Pending request) {
  const bool unasked_stash = rule.state == spec::State::AwaitStash && !rule.pending;
  if (is_cache_state(rule.state) || unasked_stash) return false;
  if (!is_idle_home(rule.state)) return rule.pending == request;
  return rule.event == (request ? spec::Event(*request) : StepKind::Recall);
}

void add_transaction(const spec::Table& table, spec::Pending request,
                     std::set<MessageKind>& waits) {
  for (const Rule& rule : table.rules()) {
    if (!in_transaction(rule, request)) continue;
    // A response that leaves the home as it was is not one that it waits for.
    if (rule.event.is(MessageClass::Response) && rule.next != spec::State::Same)
      waits.insert(rule.event.message());
    for (const spec::Action& action : rule.actions) {
      if (action.sends) waits.insert(*action.sends);
    }
  }
}

}  // namespace

std::set<MessageKind> waits_of(const spec::Table& table, MessageKind kind) {
  std::set<MessageKind> waits;
  bool needs_a_way = false;
  for (const Rule& rule : table.rules()) {
    if (rule.event != kind) continue;
    needs_a_way = needs_a_way || rule.next == spec::State::AwaitFill;
    for (const spec::Action& action : rule.actions) {
      if (action.waits_for) waits.insert(*action.waits_for);
      if (action.sends && (class_of(kind) != MessageClass::Response ||
                           class_of(*action.sends) == MessageClass::Request)) {
        waits.insert(*action.sends);
      }
    }
  }
  if (class_of(kind) == MessageClass::Request) add_transaction(table, kind, waits);
  if (needs_a_way) add_transaction(table, std::nullopt, waits);
  return waits;
}

std::string_view name(MessageClass message_class) {
  static constexpr std::array<std::string_view, 3> kNames{"request", "forward", "response"};
  return kNames.at(static_cast<unsigned>(message_class));
}

}  // namespace hearth::explore
