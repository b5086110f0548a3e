// The states found so far. Edges are not stored, but worked out again whenever they are wanted.
#pragma once

#include <optional>
#include <vector>

#include "explore/codec.hpp"
#include "explore/enabled_moves.hpp"
#include "explore/mover.hpp"
#include "model/violation.hpp"

namespace hearth::explore {

// States are numbered in the order of their discovery.
using StateId = Word;
inline constexpr StateId kFirstState = 0;

struct Edge {
  StateId target = 0;
  // Whether the move works off what is outstanding, rather than adding to it. A program's
  // operations are outstanding from the start.
  bool drains = false;
};

// A move in detail, with the caches numbered as in the state that it leaves.
struct Passage {
  std::vector<Step> steps;
  std::size_t move = 0;             // the same for passages that differ only in their choices
  std::optional<StateId> target{};  // nothing if it breaks a rule
  std::optional<Violation> violation{};
  Renaming renaming = kSameNames;  // into the numbers of the target
};

// 0 to 3 for the four invariants, in their order, and 4 for any other rule.
unsigned gravity_rank(const std::string& rule);

class StateGraph {
 public:
  explicit StateGraph(const Problem& problem);

  // Adds the first state. This and edges() throw OutOfRoom.
  void start();
  // Those of the moves that break no rule, and adds the states that they lead to. The result lasts
  // until the next call.
  const std::vector<Edge>& edges(StateId state);
  // Every move, in the same order.
  std::vector<Passage> passages(StateId state);

  // About the state that was last asked for.
  [[nodiscard]] const World& world() const { return world_; }
  // Nothing is in flight, pending or left to run.
  [[nodiscard]] bool is_drained() const;
  // The gravest rule that one of its moves breaks.
  [[nodiscard]] const std::optional<Violation>& violation() const { return violation_; }

  // The state from which this one was first reached.
  StateId parent(StateId state) { return states_.note(state, 0); }
  // Free for a search to use: where some move that drains leads.
  StateId& way_out(StateId state) { return states_.note(state, 1); }

  [[nodiscard]] StateId size() const { return states_.size(); }
  [[nodiscard]] MemoryBudget& budget() { return budget_; }
  [[nodiscard]] std::vector<bool> fired() const;

 private:
  struct Successor {
    Key key;
    std::uint64_t hash;
    std::size_t edge;
  };

  template <typename Visit, typename Broken>
  void for_each_successor(StateId state, const Visit& visit, const Broken& broken);

  const Problem& problem_;
  MemoryBudget budget_;
  spec::Table table_;
  Repertoire repertoire_;
  Codec codec_;
  TupleSet states_;
  World world_;
  EnabledMoves enabled_;
  Mover mover_;
  Choices choices_;
  std::vector<Successor> successors_;
  std::vector<Edge> edges_;
  std::optional<Violation> violation_;
};

}  // namespace hearth::explore
