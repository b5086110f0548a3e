#include "explore/itinerary.hpp"

#include <algorithm>

namespace hearth::explore {

std::vector<Passage> passages_to(StateGraph& graph, StateId state) {
  std::vector<Passage> path;
  for (; state != kFirstState; state = graph.parent(state)) {
    const std::vector<Passage> all = graph.passages(graph.parent(state));
    path.push_back(*std::ranges::find(all, state, &Passage::target));
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<Step> Itinerary::real_steps(const Passage& passage) const {
  std::vector<Step> steps = passage.steps;
  for (Step& step : steps) {
    for (Node* node : {&step.node, &step.source, &step.operation.target}) {
      *node = renamed(*node, to_first_);
    }
    if (invents_values_) step.operation.value = next_value_;
  }
  return steps;
}

void Itinerary::follow(const Passage& passage) {
  const Renaming before = to_first_;
  for (unsigned cache = 0; cache < kMostCaches; ++cache) {
    to_first_[passage.renaming[cache]] = before[cache];
  }
  // Even a load may stand in for a write.
  const Step& first = passage.steps.front();
  if (first.kind == StepKind::Issue && first.node != kHome) ++next_value_;
}

}  // namespace hearth::explore
