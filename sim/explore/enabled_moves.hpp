// Which moves a state allows.
#pragma once

#include <vector>

#include "explore/mover.hpp"

namespace hearth::explore {

class EnabledMoves {
 public:
  EnabledMoves(const Problem& problem, const spec::Table& table, const Repertoire& repertoire,
               const World& world);

  // For the world as it is now. Deliveries come first.
  const std::vector<Move>& list();

 private:
  void add_deliveries(unsigned index);
  void add_any_operation(Node node, unsigned index);
  void add_home_initiatives(unsigned index);
  void add_next_operation(const Program& program);
  void add_victims(Node cache, Line line);
  void add_at_port(const Move& move);

  [[nodiscard]] bool can_consume(const spec::LineState& line, const Message& message) const;
  [[nodiscard]] bool forward_awaits_room(Node cache, Line victim) const;
  [[nodiscard]] bool lacks_way(const spec::LineState& line, Node node, spec::Event event) const;
  [[nodiscard]] std::span<const spec::Rule> rules_at(const spec::LineState& line, Node node,
                                                     spec::Event event) const;

  const Problem& problem_;
  const spec::Table& table_;
  const Repertoire& repertoire_;
  const World& world_;
  Capacity capacity_;
  std::vector<Move> moves_;
};

}  // namespace hearth::explore
