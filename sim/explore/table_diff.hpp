// What one table adds to another, in words. The review and the manual both print these rows.
#pragma once

#include <string>
#include <vector>

#include "model/table.hpp"

namespace hearth::explore {

// Rules that differ only in their state or event share a row.
struct RuleRow {
  bool at_cache = false;
  std::string states;
  std::string events;
  std::string guard;
  std::string actions;
  std::string next;
  std::string was;  // "new state", "cannot occur" or the former effect
};

bool has_state(const spec::Table& table, spec::State state, spec::Pending pending);
// The rules of `after` that `before` lacks, or has with another effect.
std::vector<const spec::Rule*> changed_rules(const spec::Table& before, const spec::Table& after);
// The caches' rows first. Without `with_past`, `was` stays empty and splits no row.
std::vector<RuleRow> changed_rows(const spec::Table& before, const spec::Table& after,
                                  bool with_past);

// "send InvAck -> IM^D"
std::string effect_text(const spec::Rule& rule);
// Appends the item unless it is there already.
void add_once(std::vector<std::string>& items, const std::string& item);
// With commas.
std::string joined(const std::vector<std::string>& items);

}  // namespace hearth::explore
