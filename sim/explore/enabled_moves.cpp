#include "explore/enabled_moves.hpp"

#include <algorithm>

namespace hearth::explore {

using spec::LineState;

namespace {

bool misses(const spec::Rule& rule) { return rule.next_pending.has_value(); }

bool always_miss(std::span<const spec::Rule> rules) {
  return !rules.empty() && std::ranges::all_of(rules, misses);
}

}  // namespace

EnabledMoves::EnabledMoves(const Problem& problem, const spec::Table& table,
                           const Repertoire& repertoire, const World& world)
    : problem_(problem),
      table_(table),
      repertoire_(repertoire),
      world_(world),
      capacity_(problem.resources, world) {}

const std::vector<Move>& EnabledMoves::list() {
  moves_.clear();
  for (unsigned index = 0; index < world_.lines.size(); ++index) add_deliveries(index);
  for (const Program& program : problem_.script.programs) add_next_operation(program);
  if (problem_.has_programs()) return moves_;

  for (unsigned index = 0; index < world_.lines.size(); ++index) {
    for (Node cache = 0; cache < problem_.script.caches; ++cache) add_any_operation(cache, index);
    add_any_operation(kIo, index);
    add_home_initiatives(index);
  }
  return moves_;
}

void EnabledMoves::add_home_initiatives(unsigned index) {
  const LineState& line = world_.lines[index];
  if (!capacity_.home_can_open(line.line)) return;
  // A lone line stands for one among many, so the home may need its way at any time.
  if (world_.lines.size() == 1 && line.home.present) {
    moves_.push_back({index, {.kind = StepKind::Recall, .line = line.line}});
  }
  if (table_.cell(spec::state_of(line.home), std::nullopt, OpKind::IoStash).empty() ||
      !(line.home.present || capacity_.home_has_way(line.line))) {
    return;
  }
  for (Node cache = 0; cache < problem_.script.caches; ++cache) {
    moves_.push_back({index,
                      {.kind = StepKind::Issue,
                       .line = line.line,
                       .operation = {.kind = OpKind::IoStash, .target = cache}}});
  }
}

void EnabledMoves::add_deliveries(unsigned index) {
  const LineState& line = world_.lines[index];
  // Forwards last: of two counterexamples of one length, that with a late forward is the plainer.
  for (const bool forwards : {false, true}) {
    for (const Message& message : line.in_flight) {
      if ((class_of(message.kind) == MessageClass::Forward) == forwards &&
          can_consume(line, message))
        moves_.push_back({index, delivery_of(message)});
    }
  }
}

bool EnabledMoves::can_consume(const LineState& line, const Message& message) const {
  switch (class_of(message.kind)) {
    case MessageClass::Request:
      return message.kind == MessageKind::Prefetch || capacity_.home_can_accept(line.line);
    case MessageClass::Forward:
      return capacity_.can_send(message.destination,
                                rules_at(line, message.destination, message.kind));
    case MessageClass::Response:
      break;
  }
  // Its room was reserved, and what it triggers waits in that room for the buffer.
  return true;
}

void EnabledMoves::add_any_operation(Node node, unsigned index) {
  const LineState& line = world_.lines[index];
  const CacheLine& cache = line.cache(node);
  if (cache.request || (node == kIo && !capacity_.home_can_accept(line.line))) return;
  for (Operation operation : repertoire_.menu(node)) {
    if (lacks_way(line, node, operation.kind)) continue;
    if (repertoire_.has_stand_in(operation) && always_miss(rules_at(line, node, operation.kind)))
      continue;
    if (operation.kind == OpKind::Evict && world_.lines.size() > 1) continue;
    operation.address += problem_.script.names.address_of(line.line);
    add_at_port(
        {.line = index,
         .step = {.kind = StepKind::Issue, .node = node, .line = line.line, .operation = operation},
         // No forward goes to the I/O port, and a Prefetch leaves no trace in its cache. So
         // nothing races with their requests, and sending them later comes to the same.
         .straight_home = node == kIo || operation.kind == OpKind::Prefetch});
  }
  if (world_.lines.size() > 1 && cache.permission != Permission::I) {
    add_at_port({.line = index,
                 .step = {.kind = StepKind::Evict, .node = node, .line = line.line},
                 .makes_room = forward_awaits_room(node, line.line)});
  }
}

void EnabledMoves::add_next_operation(const Program& program) {
  const Node node = program.node;
  const std::uint32_t issued = world_.issued[port_of(node)];
  if (issued == program.operations.size()) return;
  const Operation& operation = program.operations[issued];
  const Line wanted = problem_.script.names.line_of(operation.address);
  // Only a prefetch's request lets the program go on, and only to another line.
  for (const LineState& line : world_.lines) {
    const CacheLine& cache = line.cache(node);
    const bool prefetching = cache.waiting && cache.waiting->kind == OpKind::PrefetchShared;
    if (cache.request && (!prefetching || line.line == wanted)) return;
  }
  const auto line = std::ranges::find(world_.lines, wanted, &LineState::line);
  if (lacks_way(*line, node, operation.kind)) return add_victims(node, wanted);
  add_at_port({static_cast<unsigned>(line - world_.lines.begin()),
               {.kind = StepKind::Issue, .node = node, .line = wanted, .operation = operation}});
}

void EnabledMoves::add_victims(Node cache, Line line) {
  for (unsigned index = 0; index < world_.lines.size(); ++index) {
    const LineState& victim = world_.lines[index];
    const CacheLine& held = victim.cache(cache);
    if (held.permission != Permission::I && !held.request &&
        capacity_.same_cache_set(line, victim.line)) {
      add_at_port({index, {.kind = StepKind::Evict, .node = cache, .line = victim.line}});
    }
  }
}

void EnabledMoves::add_at_port(const Move& move) {
  const Step& step = move.step;
  const auto event = step.kind == StepKind::Issue ? spec::Event(step.operation.kind) : step.kind;
  const auto rules = rules_at(world_.lines[move.line], step.node, event);
  if ((std::ranges::none_of(rules, misses) || capacity_.has_miss_slot(step.node)) &&
      capacity_.can_send(step.node, rules)) {
    moves_.push_back(move);
  }
}

bool EnabledMoves::forward_awaits_room(Node cache, Line victim) const {
  return std::ranges::any_of(world_.lines, [&](const LineState& line) {
    const auto stalls = [&](const Message& message) {
      return message.destination == cache &&
             std::ranges::any_of(rules_at(line, cache, message.kind), &spec::Rule::stalls);
    };
    return capacity_.same_cache_set(victim, line.line) &&
           !capacity_.cache_has_way(cache, line.line) &&
           std::ranges::any_of(line.in_flight, stalls);
  });
}

bool EnabledMoves::lacks_way(const LineState& line, Node node, spec::Event event) const {
  return !capacity_.cache_has_way(node, line.line) &&
         std::ranges::any_of(rules_at(line, node, event), brings_a_copy, &spec::Rule::next_pending);
}

std::span<const spec::Rule> EnabledMoves::rules_at(const LineState& line, Node node,
                                                   spec::Event event) const {
  const CacheLine& cache = line.cache(node);
  return table_.cell(spec::state_of(cache.permission), cache.request, event);
}

}  // namespace hearth::explore
