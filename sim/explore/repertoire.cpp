#include "explore/repertoire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "explore/payloads.hpp"
#include "model/cache_actions.hpp"

namespace hearth::explore {
namespace {

bool has_rules(const spec::Table& table, OpKind kind) {
  return std::ranges::any_of(table.rules(), [kind](const spec::Rule& rule) {
    return is_cache_state(rule.state) && rule.event == kind;
  });
}

// Everything about an operation's misses that leaves a trace in the state.
std::string way_of_missing(const spec::Table& table, const Operation& operation) {
  std::string text =
      fmt::format("{} {} {}", is_io(operation.kind), operation.address, operation.size);
  for (const spec::Rule& rule : table.rules()) {
    if (rule.event != operation.kind || !rule.next_pending) continue;
    text += fmt::format("; {} {} {}", state_name(rule.state, rule.pending), rule.guard.name,
                        state_name(rule.next, rule.next_pending));
    for (const spec::Action& action : rule.actions) {
      if (action.run != spec::at_cache::kComplete.run) text += describe(action);
    }
  }
  return text;
}

std::vector<Operation> every_operation(const Problem& problem) {
  using enum OpKind;
  std::vector<Operation> all;
  for (const OpKind kind :
       {Load, Store, LoadOwn, Lr, Sc, Amo, Evict, Prefetch, PrefetchShared, Flush, IoRead}) {
    all.push_back({.kind = kind, .value = writes(kind) ? kNewValue : 0});
  }
  const auto add_writes = [&](OpKind kind, Node target) {
    const auto whole = static_cast<std::uint8_t>(problem.line_bytes());
    all.push_back({.kind = kind, .size = whole, .target = target, .value = kNewValue});
    all.push_back(
        {.kind = kind, .target = target, .address = kPartialWriteOffset, .value = kNewValue});
  };
  add_writes(WriteLine, kNobody);
  add_writes(IoWrite, kNobody);
  for (Node target = 0; target < problem.script.caches; ++target) add_writes(IoStash, target);
  return all;
}

}  // namespace

Repertoire::Repertoire(const Problem& problem, const spec::Table& table)
    : line_bytes_(problem.line_bytes()) {
  for (const Program& program : problem.script.programs) {
    for (const Operation& operation : program.operations) {
      add(operation, static_cast<Word>(alike_.size() + 1));
    }
  }
  if (alike_.size() >= 1U << kOperationBits) {
    throw InputError(problem.script.file + ": too many different operations to explore");
  }
  if (problem.has_programs()) return;

  for (const Operation& operation : every_operation(problem)) {
    if (has_rules(table, operation.kind)) {
      (is_io(operation.kind) ? io_menu_ : cache_menu_).push_back(operation);
    }
  }
  number_the_menus(table, problem.playable);
}

void Repertoire::number_the_menus(const spec::Table& table, bool each_alone) {
  std::map<std::string, Word> numbers;
  for (const auto* menu : {&cache_menu_, &io_menu_}) {
    for (const Operation& operation : *menu) {
      const auto next = static_cast<Word>(numbers.size() + 1);
      std::string traits = way_of_missing(table, operation);
      if (each_alone) traits += name(operation.kind);
      add(operation, numbers.try_emplace(traits, next).first->second);
    }
  }
}

void Repertoire::add(const Operation& operation, Word number) {
  if (look_up(operation) != 0) return;
  by_kind_.at(static_cast<unsigned>(operation.kind)).push_back({stripped(operation), number});
  if (number > alike_.size()) alike_.emplace_back();
  alike_[number - 1].push_back(stripped(operation));
}

Word Repertoire::look_up(const Operation& operation) const {
  const Operation wanted = stripped(operation);
  for (const Known& known : by_kind_[static_cast<unsigned>(operation.kind)]) {
    if (known.operation == wanted) return known.number;
  }
  return 0;
}

void Repertoire::credit_stand_ins(const spec::Table& table, std::vector<bool>& fired) const {
  for (const spec::Rule& rule : table.rules()) {
    if (!rule.next_pending || !fired[table.index_of(rule)]) continue;
    for (const std::vector<Operation>& alike : alike_) {
      if (rule.event != alike.front().kind) continue;
      for (const Operation& other : alike) {
        for (const spec::Rule& twin : table.cell(rule.state, rule.pending, other.kind)) {
          if (twin.guard.name == rule.guard.name) fired[table.index_of(twin)] = true;
        }
      }
    }
  }
}

Operation Repertoire::stripped(Operation operation) const {
  operation.address = offset_in_line(operation.address, line_bytes_);
  operation.target = kNobody;
  return operation;
}

}  // namespace hearth::explore
