#include "explore/search.hpp"

#include <algorithm>
#include <new>

#include "explore/paths.hpp"
#include "explore/state_graph.hpp"

namespace hearth::explore {
namespace {

constexpr StateId kStatesBetweenReports = 1U << 17U;

class Search {
 public:
  Search(const Problem& problem, StateGraph& graph, const ShowProgress& show_progress)
      : problem_(problem), graph_(graph), show_progress_(show_progress) {}

  Verdict run() {
    try {
      graph_.start();
      visit_every_state();
      if (!broken_ && !deadlock_) examine_paths();
    } catch (const OutOfRoom& reason) {
      verdict_.stopped = reason.what();
    } catch (const std::bad_alloc&) {
      verdict_.stopped = "the machine ran out of memory";
    }
    // A deadlock is one move shorter than a rule that is broken from the same level.
    if (broken_ && (!deadlock_ || problem_.gravest)) {
      verdict_.counterexample = trace_violation(problem_, graph_, broken_->state, broken_->rule);
    } else if (deadlock_) {
      verdict_.counterexample = trace_stuck_state(problem_, graph_, *deadlock_, "deadlock");
    }
    update_counts();
    verdict_.fired = graph_.fired();
    return verdict_;
  }

 private:
  struct Broken {
    StateId state;
    std::string rule;
  };

  void visit_every_state() {
    StateId state = kFirstState;
    while (true) {
      for (const StateId level_end = graph_.size(); state < level_end; ++state) visit(state);
      if (has_its_answer() || state == graph_.size()) return;
      ++verdict_.counts.depth;
    }
  }

  [[nodiscard]] bool has_its_answer() const {
    return problem_.gravest ? broken_ && gravity_rank(broken_->rule) == 0 : broken_ || deadlock_;
  }

  void visit(StateId state) {
    if (++verdict_.counts.expanded % kStatesBetweenReports == 0 && show_progress_) {
      update_counts();
      show_progress_(verdict_.counts);
    }
    const std::vector<Edge>& edges = graph_.edges(state);
    verdict_.counts.transitions += edges.size();
    const auto draining = std::ranges::find_if(edges, &Edge::drains);
    if (const std::optional<Violation>& violation = graph_.violation()) {
      if (!broken_ || gravity_rank(violation->rule) < gravity_rank(broken_->rule))
        broken_ = {state, violation->rule};
    } else if (draining != edges.end()) {
      graph_.way_out(state) = draining->target;
    } else if (graph_.is_drained()) {
      graph_.way_out(state) = kDrains;
      if (edges.empty() && ++verdict_.counts.terminals <= kMostEndings)
        verdict_.endings.push_back(graph_.world());
    } else if (!deadlock_) {
      deadlock_ = state;
    }
  }

  void examine_paths() {
    if (const auto state = first_state_that_cannot_drain(graph_)) {
      verdict_.counterexample = trace_stuck_state(problem_, graph_, *state, "livelock");
    } else if (problem_.has_programs()) {
      verdict_.interleavings = count_paths(graph_);
    }
  }

  void update_counts() {
    verdict_.counts.states = graph_.size();
    verdict_.counts.bytes = graph_.budget().used();
  }

  const Problem& problem_;
  StateGraph& graph_;
  const ShowProgress& show_progress_;
  std::optional<Broken> broken_;
  std::optional<StateId> deadlock_;
  Verdict verdict_;
};

}  // namespace

Verdict search(const Problem& problem, const ShowProgress& show_progress) {
  StateGraph graph(problem);
  return search(problem, graph, show_progress);
}

Verdict search(const Problem& problem, StateGraph& graph, const ShowProgress& show_progress) {
  return Search(problem, graph, show_progress).run();
}

}  // namespace hearth::explore
