// Plays the graph's moves on the RTL, from one reset on, and tells which transition it took.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "explore/itinerary.hpp"
#include "harness/simulation.hpp"

namespace hearth::explore {

// Whatever advances time throws Failure.
class RtlPlayer final : public Observer {
 public:
  explicit RtlPlayer(const Problem& problem);

  // Asks for one of the passages out of the present state, and returns the one that the RTL took:
  // the same move, perhaps with other choices. Nothing if the cache deferred the operation, which
  // leaves the RTL outside the graph.
  std::optional<std::size_t> play(std::span<const Passage> passages, std::size_t wanted);
  void compare_everything() { simulation_.compare_everything(); }

  [[nodiscard]] const std::vector<Action>& trail() const { return trail_; }
  [[nodiscard]] const Statistics& statistics() const { return simulation_.statistics(); }

 private:
  void stepped(std::uint64_t cycle, const Step& step, const Outcome& outcome,
               const Model& model) override;
  void perform(const Action& action);
  bool finishes_deferred(const Step& step);
  [[nodiscard]] bool took(std::vector<Step> steps) const;
  [[nodiscard]] Failure departure(const std::vector<Step>& expected) const;

  const Problem& problem_;
  Simulation simulation_;
  Itinerary itinerary_;
  std::vector<Action> trail_;
  std::vector<Step> seen_;  // in the present move
};

}  // namespace hearth::explore
