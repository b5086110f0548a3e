// What the finite ways, slots and buffers leave room for in one state.
#pragma once

#include <span>

#include "explore/world.hpp"
#include "model/table.hpp"

namespace hearth::explore {

class Capacity {
 public:
  Capacity(const Resources& resources, const World& world) : resources_(resources), world_(world) {}

  [[nodiscard]] bool same_cache_set(Line one, Line other) const {
    return one == other || one % resources_.cache_sets == other % resources_.cache_sets;
  }
  [[nodiscard]] bool same_home_set(Line one, Line other) const {
    return one == other || one % resources_.home_sets == other % resources_.home_sets;
  }

  // Whether the line can take a way in that cache. None can while a victim of its set awaits
  // PutAck.
  [[nodiscard]] bool cache_has_way(Node cache, Line line) const;
  [[nodiscard]] bool has_miss_slot(Node node) const;
  [[nodiscard]] bool home_has_way(Line line) const;
  // As in the RTL, a transaction owns its whole set. A recall shares the slot of its request.
  [[nodiscard]] bool home_can_open(Line line) const;
  [[nodiscard]] bool home_can_accept(Line line) const {
    return world_.arrivals.size() < resources_.queue || home_can_open(line);
  }
  [[nodiscard]] bool home_can_send() const;
  // Whether every buffer has room that one of the rules would send into.
  [[nodiscard]] bool can_send(Node node, std::span<const spec::Rule> rules) const;

 private:
  [[nodiscard]] bool has_buffer(Node node, MessageClass message_class) const;

  const Resources& resources_;
  const World& world_;
};

// Whether a cache that waits for this request keeps a way for its grant.
constexpr bool brings_a_copy(spec::Pending request) {
  return request == MessageKind::GetS || request == MessageKind::GetM;
}

}  // namespace hearth::explore
