// Everything that the system holds for one line.
#pragma once

#include <vector>

#include "model/state.hpp"

namespace hearth::spec {

struct Holder {
  Node node = kNobody;
  CacheLine line;

  bool operator==(const Holder&) const = default;
};

// A Stash that the home sends unasked, which only the proposals do.
struct Offer {
  Node target = kNobody;  // until its answer has come
  CacheSet marked = 0;    // the caches that will refuse their next Stash

  bool operator==(const Offer&) const = default;
};

struct LineState {
  Line line = 0;
  std::vector<Holder> holders;  // the nodes with a copy or a request, in no order
  std::vector<Message> queue;   // oldest first, like in_flight
  std::vector<Message> in_flight;
  HomeLine home;
  Offer offer;
  LineData backing{};
  LineData last_write{};  // the oracle: no guard or action reads it

  [[nodiscard]] const CacheLine& cache(Node node) const {
    static constexpr CacheLine kUninvolved;
    for (const Holder& holder : holders) {
      if (holder.node == node) return holder.line;
    }
    return kUninvolved;
  }

  // Adds the node in I if it is not there yet.
  Holder& holder(Node node) {
    for (Holder& holder : holders) {
      if (holder.node == node) return holder;
    }
    Holder& added = holders.emplace_back();
    added.node = node;
    return added;
  }

  void end_reservation(Node node) {
    if (cache(node).reserved) holder(node).line.reserved = false;
  }

  // The home's copy if there is one, else backing memory's.
  [[nodiscard]] const LineData& memory() const { return home.present ? home.data : backing; }

  bool operator==(const LineState&) const = default;
};

}  // namespace hearth::spec
