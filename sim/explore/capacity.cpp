#include "explore/capacity.hpp"

#include <algorithm>

namespace hearth::explore {

using spec::LineState;

bool Capacity::cache_has_way(Node cache, Line line) const {
  unsigned taken = 0;
  for (const LineState& other : world_.lines) {
    if (other.line == line || !same_cache_set(line, other.line)) continue;
    const CacheLine& held = other.cache(cache);
    if (held.request == MessageKind::PutS || held.request == MessageKind::PutM) return false;
    if (held.permission != Permission::I || brings_a_copy(held.request)) ++taken;
  }
  return taken < resources_.cache_ways;
}

bool Capacity::has_miss_slot(Node node) const {
  return std::ranges::count_if(world_.lines, [&](const LineState& line) {
           return line.cache(node).request.has_value();
         }) < (node == kIo ? 1 : resources_.misses);
}

bool Capacity::home_has_way(Line line) const {
  return std::ranges::count_if(world_.lines, [&](const LineState& other) {
           return other.home.present && same_home_set(line, other.line);
         }) < resources_.home_ways;
}

bool Capacity::home_can_open(Line line) const {
  unsigned open = 0;
  for (const LineState& other : world_.lines) {
    if (other.home.phase == Phase::Idle) continue;
    if (same_home_set(line, other.line)) return false;
    const bool is_recall = !other.home.request && other.home.phase != Phase::Stash;
    if (!is_recall && line % resources_.banks == other.line % resources_.banks) ++open;
  }
  return open < resources_.slots && home_can_send();
}

bool Capacity::home_can_send() const {
  return has_buffer(kHome, MessageClass::Forward) && has_buffer(kHome, MessageClass::Response);
}

bool Capacity::can_send(Node node, std::span<const spec::Rule> rules) const {
  if (resources_.buffer == kUnlimited) return true;
  for (const spec::Rule& rule : rules) {
    for (const spec::Action& action : rule.actions) {
      if (action.sends && !has_buffer(node, class_of(*action.sends))) return false;
    }
  }
  return true;
}

bool Capacity::has_buffer(Node node, MessageClass message_class) const {
  if (resources_.buffer == kUnlimited) return true;
  unsigned used = 0;
  for (const LineState& line : world_.lines) {
    for (const Message& message : line.in_flight) {
      if (message.source == node && class_of(message.kind) == message_class) ++used;
    }
  }
  return used < resources_.buffer;
}

}  // namespace hearth::explore
