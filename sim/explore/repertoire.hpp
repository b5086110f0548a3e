// The operations that can occur in a search, numbered.
#pragma once

#include <array>
#include <vector>

#include "explore/problem.hpp"
#include "explore/tuple_set.hpp"
#include "model/table.hpp"

namespace hearth::explore {

inline constexpr unsigned kOperationBits = 12;

// Operations that miss in just the same way, as a store and an atomic do, cannot be told apart
// until their grant comes. When any operation may come they share a number, and the search picks
// among them at the grant: the same behaviours, in far fewer states.
class Repertoire {
 public:
  Repertoire(const Problem& problem, const spec::Table& table);

  // What a port may issue when any operation may come. Addresses are offsets in a line.
  [[nodiscard]] const std::vector<Operation>& menu(Node node) const {
    return node == kIo ? io_menu_ : cache_menu_;
  }

  // From 1 on. The line and a stash's target are left out: a waiting operation needs neither.
  [[nodiscard]] Word number(const Operation& operation) const {
    const std::vector<Known>& known = by_kind_[static_cast<unsigned>(operation.kind)];
    return known.size() == 1 ? known.front().number : look_up(operation);
  }
  [[nodiscard]] const std::vector<Operation>& with_number(Word number) const {
    return alike_[number - 1];
  }

  // Whether the operation's misses are left to the first one with its number.
  [[nodiscard]] bool has_stand_in(const Operation& operation) const {
    return with_number(number(operation)).front().kind != operation.kind;
  }
  // Marks the rules of those misses as fired if their stand-ins' are.
  void credit_stand_ins(const spec::Table& table, std::vector<bool>& fired) const;

 private:
  struct Known {
    Operation operation;
    Word number;
  };

  [[nodiscard]] Operation stripped(Operation operation) const;
  [[nodiscard]] Word look_up(const Operation& operation) const;
  void add(const Operation& operation, Word number);
  void number_the_menus(const spec::Table& table, bool each_alone);

  unsigned line_bytes_;
  std::vector<Operation> cache_menu_;
  std::vector<Operation> io_menu_;
  std::array<std::vector<Known>, kOpKinds> by_kind_;
  std::vector<std::vector<Operation>> alike_;
};

}  // namespace hearth::explore
