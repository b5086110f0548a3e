// Plays one move: a step, and the home's own steps that follow from it.
#pragma once

#include <vector>

#include "explore/capacity.hpp"
#include "explore/choices.hpp"
#include "explore/repertoire.hpp"
#include "explore/world.hpp"

namespace hearth::explore {

struct Move {
  unsigned line = 0;  // an index in World::lines
  Step step;
  bool straight_home = false;  // the request that the step sends is delivered in the same move
  bool makes_room = false;     // an eviction that a stalled forward waits for
};

class Mover {
 public:
  Mover(const Problem& problem, const spec::Table& table, const Repertoire& repertoire);

  // Plays the move with the next sequence of choices, such as which memory accesses fail.
  // Throws Violation.
  const World& play(const World& from, const Move& move, Choices& choices);

  // Of the latest move, up to the one that threw. The delivery of a response to a port has the
  // operation that was taken to be waiting for it.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  // For each of the table's rules, whether any move has fired it.
  [[nodiscard]] const std::vector<bool>& fired() const { return fired_; }

 private:
  void deliver(unsigned index, Step step);
  void take(spec::LineState& line, const Step& step);
  bool take_own_step();
  bool take_own_step(spec::LineState& line);
  bool recall_for(Line line);
  bool by_chance() { return !problem_.has_programs() && choices_->maybe(); }
  // The protocol allows any refusal; the RTL refuses despite room only while it is busy.
  bool refuses_anyway(bool busy) { return (busy || !problem_.playable) && choices_->maybe(); }

  const Problem& problem_;
  const spec::Table& table_;
  const Repertoire& repertoire_;
  World world_;
  Capacity capacity_;
  Choices* choices_ = nullptr;
  Outcome outcome_;
  std::vector<Step> steps_;
  std::vector<bool> fired_;
};

}  // namespace hearth::explore
