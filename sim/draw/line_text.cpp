#include "draw/line_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "draw/counted.hpp"
#include "draw/text.hpp"
#include "stimulus/shown_values.hpp"

namespace hearth::draw {
namespace {

// Four or more in a row read "C0..C3".
std::string caches_text(CacheSet caches, std::string_view separator) {
  std::vector<std::string> parts;
  while (caches != 0) {
    const auto first = static_cast<Node>(std::countr_zero(caches));
    const int run = std::countr_one(caches >> first);
    const int taken = run < 4 ? 1 : run;
    parts.push_back(node_name(first) +
                    (taken == 1 ? "" : ".." + node_name(static_cast<Node>(first + run - 1))));
    caches &= ~static_cast<CacheSet>(byte_mask(first, taken));
  }
  return joined(parts, separator);
}

bool has_last_write(const spec::LineState& state, const Message& message) {
  LineData merged = state.memory();
  merge_bytes(merged, message.data, message.mask);
  return message.has_data() && merged == state.last_write;
}

// A clean copy whose PutAck is on its way can never be read again.
bool is_readable(const spec::LineState& state, const spec::Holder& holder) {
  const Permission permission = holder.line.permission;
  return permission == Permission::M ||
         (permission != Permission::I &&
          std::ranges::none_of(state.in_flight, [&](const Message& message) {
            return message.kind == MessageKind::PutAck && message.destination == holder.node;
          }));
}

}  // namespace

std::int64_t LineText::value(const LineData& data) const { return word_in(data, offset); }

std::string LineText::copy(const CacheLine& copy) const {
  return fmt::format("{}/{}", state_name(copy.permission, copy.request),
                     copy.permission == Permission::I ? "-" : std::to_string(value(copy.data)));
}

std::string LineText::message(const Message& message) const {
  if (!message.has_data()) return std::string(name(message.kind));
  const ByteMask shown = byte_mask(offset, 4);
  return fmt::format(
      "{}({})", name(message.kind),
      (message.mask & shown) == shown ? std::to_string(value(message.data)) : "part");
}

std::string LineText::holders(const spec::LineState& state) const {
  CacheSet caches = 0;
  for (const spec::Holder& holder : state.holders) {
    if (is_readable(state, holder) && holder.line.data == state.last_write) {
      caches |= only(holder.node);
    }
  }
  const std::string all =
      joined({caches_text(caches, ", "), state.memory() == state.last_write ? "memory" : ""});
  return all.empty() ? "" : fmt::format("{}: {}", all, value(state.last_write));
}

std::string LineText::newest(const spec::LineState& state, const Message* arrived) const {
  std::vector<std::string> flying;
  for (const Message& each : state.in_flight) {
    if (has_last_write(state, each)) flying.push_back(message(each));
  }
  const bool landing = arrived != nullptr && has_last_write(state, *arrived);
  const std::string text = joined({holders(state), landing ? message(*arrived) + " at H" : "",
                                   flying.empty() ? "" : joined(flying) + " in flight"});
  return text.empty() ? fmt::format("nobody has {}", value(state.last_write)) : text;
}

EndRow LineText::end_row(const spec::LineState& state) const {
  EndRow row;
  row.memory = value(state.memory());
  row.last_write = value(state.last_write);
  for (const spec::Holder& holder : state.holders) {
    if (!is_readable(state, holder)) continue;
    row.copies.push_back(
        {holder.node, name(holder.line.permission).front(), value(holder.line.data)});
  }
  for (const Message& each : state.in_flight) {
    const bool carries = each.destination == kHome || each.kind == MessageKind::GrantM;
    if (carries && has_last_write(state, each)) row.carrier = message(each);
  }
  return row;
}

std::string entry_text(const HomeLine& home) {
  if (home.owner != kNobody) return fmt::format("exclusive({})", node_name(home.owner));
  if (home.sharers == 0) return "U";
  return fmt::format("S{{{}}}{}", caches_text(home.sharers, ","),
                     home.forwarder == kNobody ? "" : " F=" + node_name(home.forwarder));
}

std::string transaction_text(const spec::LineState& state) {
  const HomeLine& home = state.home;
  std::vector<std::string> parts;
  if (home.phase != Phase::Idle) {
    parts.push_back(home.request
                        ? fmt::format("pend {} {}", name(*home.request), node_name(home.requester))
                    : home.phase == Phase::Stash ? "pend Stash"
                                                 : "pend recall");
  }
  if (const int acks = std::popcount(home.missing_acks); acks != 0) {
    parts.push_back(counted(acks, "ack"));
  }
  if (!state.queue.empty()) parts.push_back(fmt::format("{} queued", state.queue.size()));
  return joined(parts);
}

}  // namespace hearth::draw
