#include "explore/state_graph.hpp"

#include <algorithm>

namespace hearth::explore {

unsigned gravity_rank(const std::string& rule) {
  static constexpr std::array<std::string_view, 4> kInvariants{"SWMR", "data value", "carrier",
                                                               "exact directory"};
  return static_cast<unsigned>(std::ranges::find(kInvariants, rule) - kInvariants.begin());
}

StateGraph::StateGraph(const Problem& problem)
    : problem_(problem),
      budget_(problem.memory_limit),
      table_(problem.features),
      repertoire_(problem, table_),
      codec_(problem, repertoire_, budget_),
      states_(codec_.key_width(), 2, budget_),
      enabled_(problem, table_, repertoire_, world_),
      mover_(problem, table_, repertoire_) {}

void StateGraph::start() {
  for (const Line line : problem_.lines()) {
    spec::LineState& state = world_.lines.emplace_back();
    state.line = line;
    state.backing = problem_.first_contents(line);
    state.last_write = state.backing;
  }
  states_.insert(codec_.encode(world_).data());
}

template <typename Visit, typename Broken>
void StateGraph::for_each_successor(StateId state, const Visit& visit, const Broken& broken) {
  codec_.decode(states_[state], world_);
  choices_.forget();
  std::size_t number = 0;
  for (const Move& move : enabled_.list()) {
    do {
      try {
        visit(number, move, mover_.play(world_, move, choices_));
      } catch (const Violation& violation) {
        broken(number, violation);
      }
    } while (choices_.advance());
    ++number;
  }
}

const std::vector<Edge>& StateGraph::edges(StateId state) {
  successors_.clear();
  edges_.clear();
  violation_.reset();
  const auto visit = [&](std::size_t /*number*/, const Move& move, const World& next) {
    // Many operations change nothing, and that is much cheaper to see than to look up.
    const bool sent =
        next.lines[move.line].in_flight.size() > world_.lines[move.line].in_flight.size();
    if (move.step.kind != StepKind::Issue || sent || next != world_) {
      const Key key = codec_.encode(next);
      successors_.push_back({key, states_.hash(key.data()), edges_.size()});
      states_.prefetch(successors_.back().hash);
    }
    edges_.push_back({.target = state,
                      .drains = move.step.kind == StepKind::Deliver || move.makes_room ||
                                problem_.has_programs()});
  };
  for_each_successor(state, visit, [&](std::size_t /*number*/, const Violation& violation) {
    if (!violation_ || gravity_rank(violation.rule) < gravity_rank(violation_->rule))
      violation_ = violation;
  });
  // Looking the keys up afterwards lets their cache misses overlap.
  for (const Successor& successor : successors_) states_.prefetch_tuple(successor.hash);
  for (const auto& [key, hash, index] : successors_) {
    Edge& edge = edges_[index];
    const StateId fresh = states_.size();
    edge.target = states_.insert(key.data(), hash);
    if (edge.target == fresh) states_.note(fresh, 0) = state;
    // A stalled delivery leaves everything as it was.
    if (edge.target == state) edge.drains = false;
  }
  return edges_;
}

std::vector<Passage> StateGraph::passages(StateId state) {
  std::vector<Passage> all;
  const auto visit = [&](std::size_t number, const Move& /*move*/, const World& next) {
    const StateId target = states_.insert(codec_.encode(next).data());
    all.push_back(
        {.steps = mover_.steps(), .move = number, .target = target, .renaming = codec_.renaming()});
  };
  for_each_successor(state, visit, [&](std::size_t number, const Violation& violation) {
    all.push_back({.steps = mover_.steps(), .move = number, .violation = violation});
  });
  return all;
}

std::vector<bool> StateGraph::fired() const {
  std::vector<bool> fired = mover_.fired();
  repertoire_.credit_stand_ins(table_, fired);
  return fired;
}

bool StateGraph::is_drained() const {
  const auto is_quiet = [](const spec::LineState& line) {
    return line.in_flight.empty() && line.queue.empty() && line.home.phase == Phase::Idle &&
           std::ranges::none_of(line.holders, [](const spec::Holder& holder) {
             return holder.line.request.has_value();
           });
  };
  const auto has_ended = [&](const Program& program) {
    return world_.issued[port_of(program.node)] == program.operations.size();
  };
  return std::ranges::all_of(world_.lines, is_quiet) &&
         std::ranges::all_of(problem_.script.programs, has_ended);
}

}  // namespace hearth::explore
