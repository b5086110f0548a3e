#include "explore/mover.hpp"

#include <algorithm>

#include "model/interpreter.hpp"
#include "model/violation.hpp"

namespace hearth::explore {

using spec::LineState;

namespace {

// Far more than starting every queued request can take.
constexpr unsigned kMostStepsInAMove = 1000;

bool waits_on_any_line(const World& world, Node cache) {
  return std::ranges::any_of(
      world.lines, [&](const LineState& line) { return line.cache(cache).request.has_value(); });
}

}  // namespace

Mover::Mover(const Problem& problem, const spec::Table& table, const Repertoire& repertoire)
    : problem_(problem),
      table_(table),
      repertoire_(repertoire),
      capacity_(problem.resources, world_),
      fired_(table.rules().size()) {}

const World& Mover::play(const World& from, const Move& move, Choices& choices) {
  world_ = from;
  choices_ = &choices;
  steps_.clear();

  LineState& line = world_.lines[move.line];
  if (move.step.kind == StepKind::Deliver) {
    deliver(move.line, move.step);
  } else {
    take(line, move.step);
  }
  if (move.straight_home && !outcome_.sent.empty())
    deliver(move.line, delivery_of(outcome_.sent.front()));
  if (move.step.kind == StepKind::Issue && problem_.has_programs())
    ++world_.issued[port_of(move.step.node)];
  while (take_own_step()) {
    if (steps_.size() > kMostStepsInAMove) {
      throw Violation("livelock", steps_.back().line, "H takes steps of its own without end");
    }
  }
  return world_;
}

void Mover::deliver(unsigned index, Step step) {
  LineState& line = world_.lines[index];
  if (step.message == MessageKind::Prefetch) {
    step.failed = !capacity_.home_can_open(line.line) || refuses_anyway(false);
  } else if (step.message == MessageKind::Stash) {
    const CacheLine& cache = line.cache(step.node);
    step.failed = cache.request || cache.permission != Permission::I ||
                  !capacity_.cache_has_way(step.node, line.line) ||
                  refuses_anyway(waits_on_any_line(world_, step.node));
  } else if (class_of(step.message) == MessageClass::Response && line.cache(step.node).waiting) {
    std::optional<Operation>& waiting = line.holder(step.node).line.waiting;
    const std::vector<Operation>& alike =
        repertoire_.with_number(repertoire_.number(waiting.value()));
    step.operation = alike[choices_->pick(alike.size())];
    waiting = step.operation;
  }
  const std::size_t queued = line.queue.size();
  take(line, step);
  if (line.queue.size() > queued) world_.arrivals.push_back(static_cast<std::uint8_t>(index));
}

void Mover::take(LineState& line, const Step& step) {
  steps_.push_back(step);
  spec::take_step(table_, problem_.line_bytes(), step, line, outcome_);
  for (const std::uint16_t rule : outcome_.rules) fired_[rule] = true;
  if (outcome_.completed && spec::ends_other_reservation(*outcome_.completed)) {
    for (LineState& other : world_.lines) {
      if (&other != &line) other.end_reservation(step.node);
    }
  }
}

bool Mover::take_own_step() {
  for (LineState& line : world_.lines) {
    if (take_own_step(line)) return true;
  }
  const auto oldest = std::ranges::find_if(world_.arrivals, [&](unsigned index) {
    return capacity_.home_can_open(world_.lines[index].line);
  });
  if (oldest == world_.arrivals.end()) return false;
  LineState& line = world_.lines[*oldest];
  world_.arrivals.erase(oldest);
  take(line, {.kind = StepKind::Start, .line = line.line});
  return true;
}

bool Mover::take_own_step(LineState& line) {
  const HomeLine& home = line.home;
  if ((home.phase != Phase::Fill && home.phase != Phase::Release) || !capacity_.home_can_send()) {
    return false;
  }
  if (home.phase == Phase::Release) {
    take(line, {.kind = StepKind::Release, .line = line.line, .failed = home.dirty && by_chance()});
    return true;
  }
  if (!capacity_.home_has_way(line.line)) return recall_for(line.line);
  take(line, {.kind = StepKind::Fill,
              .line = line.line,
              .failed = home.fill_reads_memory() && by_chance()});
  return true;
}

// Any line of the set may be the victim, unless one is on its way out already.
bool Mover::recall_for(Line line) {
  std::array<LineState*, kMostLines> victims{};
  unsigned count = 0;
  for (LineState& other : world_.lines) {
    if (!other.home.present || !capacity_.same_home_set(line, other.line)) continue;
    if (other.home.phase != Phase::Idle) return false;
    victims[count++] = &other;
  }
  LineState& victim = *victims[choices_->pick(count)];
  take(victim, {.kind = StepKind::Recall, .line = victim.line});
  return true;
}

}  // namespace hearth::explore
