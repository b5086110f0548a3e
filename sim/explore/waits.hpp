// What the consumer of a message may have to wait for, by the table.
#pragma once

#include <set>
#include <string_view>

#include "model/table.hpp"

namespace hearth::explore {

// A request waits for all that its transaction sends or awaits, a recall's messages included if it
// may need a way. A forward waits for room for its answers. A response has its room reserved, also
// for what it triggers, unless that is a request. Any of them may be stalled by a rule.
std::set<MessageKind> waits_of(const spec::Table& table, MessageKind kind);

// Request < forward < response.
constexpr bool may_wait_for(MessageKind kind, MessageKind awaited) {
  return class_of(kind) < class_of(awaited);
}

std::string_view name(MessageClass message_class);

}  // namespace hearth::explore
