// The RTL cannot be put into a state, only led there. So the walk takes untried transitions for as
// long as there is one nearby, and then resets the RTL and leads it to the earliest that is left.
#include "explore/rtl_walk.hpp"

#include <algorithm>
#include <functional>

#include "explore/paths.hpp"
#include "explore/rtl_player.hpp"
#include "explore/scripting.hpp"

namespace hearth::explore {
namespace {

constexpr std::size_t kNearbyStates = 2000;
// So that the script of a failure stays far below the largest that can be run.
constexpr std::size_t kLongestTrail = 10'000;
constexpr std::uint64_t kMovesBetweenReports = 1U << 14U;

enum class Fate : std::uint8_t { Untried, Taken, NotTaken };

struct Transition {
  StateId target;
  Fate fate = Fate::Untried;
};

// One of a state's edges.
struct Hop {
  StateId from = 0;
  Word index = 0;
};

struct Place {
  std::size_t first = 0;  // of its transitions
  Word count = 0;
  Hop from_reset{};  // the last hop of a way there that the RTL has taken, once it is listed
  Hop from_here{};   // the same for the look nearby that is numbered `look`
  Word look = 0;
  bool listed = false;
  bool done = false;
};

class Walk {
 public:
  Walk(const Problem& problem, StateGraph& graph, const ShowRtlProgress& show_progress)
      : problem_(problem), graph_(graph), show_progress_(show_progress) {
    graph.budget().take(graph.size() * (sizeof(Place) + sizeof(StateId)));
    places_.reserve(graph.size());
    for (StateId state = 0; state < graph.size(); ++state) {
      const std::vector<Edge>& edges = graph.edges(state);
      graph.budget().take(edges.size() * sizeof(Transition));
      places_.push_back({.first = transitions_.size(), .count = static_cast<Word>(edges.size())});
      for (const Edge& edge : edges) transitions_.push_back({edge.target});
    }
  }

  RtlVerdict run() {
    places_[kFirstState].listed = true;
    try {
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
      for (std::size_t next = 0; next < listed_.size(); ++next) exhaust(listed_[next]);
    } catch (const Failure& failure) {
      verdict_.failure = shortened({failure, script_of(problem_, trail_)});
      return verdict_;
    }
    if (problem_.has_programs()) {
      verdict_.interleavings = count_paths(graph_, [&](StateId state, std::size_t index) {
        return at({state, static_cast<Word>(index)}).fate == Fate::Taken;
      });
    }
    return verdict_;
  }

 private:
  Transition& at(Hop hop) { return transitions_[places_[hop.from].first + hop.index]; }

  // Those that stay in the state come first, which saves coming back for them.
  std::optional<Hop> untried(StateId state) {
    std::optional<Hop> found;
    for (Hop hop{state, 0}; hop.index < places_[state].count; ++hop.index) {
      if (at(hop).fate != Fate::Untried) continue;
      if (at(hop).target == state) return hop;
      if (!found) found = hop;
    }
    return found;
  }

  void exhaust(StateId state) {
    for (bool arrived = true; arrived && untried(state);) {
      RtlPlayer player(problem_);
      ++verdict_.resets;
      try {
        arrived = follow(player, route(kFirstState, state, &Place::from_reset));
        if (arrived) wander(player, state);
        player.compare_everything();
      } catch (const Failure&) {
        trail_ = player.trail();
        throw;
      }
      const std::vector<std::uint64_t>& fired = player.statistics().rules;
      verdict_.rules.resize(fired.size());
      std::ranges::transform(fired, verdict_.rules, verdict_.rules.begin(), std::plus{});
    }
    places_[state].done = true;
    for (Hop hop{state, 0}; hop.index < places_[state].count; ++hop.index) list_target(hop);
  }

  void list_target(Hop hop) {
    Place& place = places_[at(hop).target];
    if (at(hop).fate != Fate::Taken || place.listed) return;
    place.listed = true;
    place.from_reset = hop;
    listed_.push_back(at(hop).target);
  }

  void wander(RtlPlayer& player, StateId here) {
    while (player.trail().size() < kLongestTrail) {
      const std::vector<Hop> hops = way_to_untried(here);
      if (hops.empty() || !follow(player, hops)) return;
      here = at(hops.back()).target;
    }
  }

  // Breadth first. Ends with the untried hop itself; empty if there is none nearby.
  std::vector<Hop> way_to_untried(StateId here) {
    places_[here].look = ++looks_;
    std::vector nearby{here};
    for (std::size_t next = 0; next < std::min(nearby.size(), kNearbyStates); ++next) {
      const StateId state = nearby[next];
      if (const auto last = untried(state)) {
        std::vector<Hop> hops = route(here, state, &Place::from_here);
        hops.push_back(*last);
        return hops;
      }
      for (Hop hop{state, 0}; hop.index < places_[state].count; ++hop.index) {
        Place& place = places_[at(hop).target];
        if (at(hop).fate != Fate::Taken || place.look == looks_) continue;
        place.look = looks_;
        place.from_here = hop;
        nearby.push_back(at(hop).target);
      }
    }
    return {};
  }

  [[nodiscard]] std::vector<Hop> route(StateId from, StateId to, Hop Place::* last_hop) const {
    std::vector<Hop> hops;
    for (; to != from; to = hops.back().from) hops.push_back(places_[to].*last_hop);
    std::ranges::reverse(hops);
    return hops;
  }

  // False as soon as the RTL goes another way.
  bool follow(RtlPlayer& player, const std::vector<Hop>& hops) {
    return std::ranges::all_of(hops, [&](Hop hop) { return take(player, hop); });
  }

  bool take(RtlPlayer& player, Hop hop) {
    if (++verdict_.moves % kMovesBetweenReports == 0 && show_progress_) show_progress_(verdict_);
    latest_ = hop;
    const std::optional<std::size_t> index = player.play(graph_.passages(hop.from), hop.index);
    if (at(hop).fate == Fate::Untried) {
      at(hop).fate = Fate::NotTaken;
      verdict_.deferred += index ? 0 : 1;
    }
    if (!index) return false;
    const Hop taken{hop.from, static_cast<Word>(*index)};
    if (std::exchange(at(taken).fate, Fate::Taken) != Fate::Taken) ++verdict_.transitions;
    if (places_[hop.from].done) list_target(taken);
    return taken.index == hop.index;
  }

  // Most faults show again after the shortest way to the same transition.
  RtlFailure shortened(RtlFailure found) {
    RtlPlayer player(problem_);
    try {
      for (const Passage& passage : passages_to(graph_, latest_.from)) {
        if (!player.play({&passage, 1}, 0)) return found;
      }
    } catch (const Failure&) {
      return found;
    }
    try {
      player.play(graph_.passages(latest_.from), latest_.index);
      player.compare_everything();
    } catch (const Failure& failure) {
      return {failure, script_of(problem_, player.trail())};
    }
    return found;
  }

  const Problem& problem_;
  StateGraph& graph_;
  const ShowRtlProgress& show_progress_;
  std::vector<Place> places_;
  std::vector<Transition> transitions_;
  std::vector<StateId> listed_{kFirstState};  // the states to which a way is known, nearest first
  Word looks_ = 0;
  Hop latest_;
  std::vector<Action> trail_;  // of the run that failed
  RtlVerdict verdict_;
};

}  // namespace

RtlVerdict walk_on_rtl(const Problem& problem, StateGraph& graph,
                       const ShowRtlProgress& show_progress) {
  return Walk(problem, graph, show_progress).run();
}

}  // namespace hearth::explore
