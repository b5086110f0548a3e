#include "draw/end_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "draw/counted.hpp"
#include "draw/text.hpp"

namespace hearth::draw {
namespace {

std::vector<Copy> in_states(const EndRow& row, std::string_view states) {
  std::vector<Copy> found;
  std::ranges::copy_if(row.copies, std::back_inserter(found), [&](const Copy& copy) {
    return states.find(copy.state) != std::string_view::npos;
  });
  return found;
}

std::string listed(const std::vector<Copy>& copies) {
  std::vector<std::string> parts;
  parts.reserve(copies.size());
  for (const Copy& copy : copies) {
    parts.push_back(fmt::format("{} in {}", node_name(copy.cache), copy.state));
  }
  return joined(parts, " and ");
}

Verdict verdict(std::string_view check, bool holds, const std::string& reason) {
  return {holds, fmt::format("{} {}: {}.", check, holds ? "holds" : "fails", reason)};
}

}  // namespace

Verdict check_swmr(const EndRow& row) {
  const auto say = [](bool holds, const std::string& why) { return verdict("SWMR", holds, why); };
  const std::vector<Copy> writers = in_states(row, "ME");
  const std::vector<Copy> readers = in_states(row, "OSF");
  if (writers.size() > 1) return say(false, listed(writers) + " may each write");
  if (writers.size() == 1) {
    return readers.empty() ? say(true, listed(writers) + " is the only copy")
                           : say(false, fmt::format("{} may write beside {}", listed(writers),
                                                    listed(readers)));
  }
  if (const std::vector<Copy> suppliers = in_states(row, "OF"); suppliers.size() > 1) {
    return say(false, listed(suppliers) + " each answer for the line");
  }
  if (readers.empty()) return say(true, "no cache has a copy");
  return say(true, counted(readers.size(), "reader") + " and no writer");
}

Verdict check_data_value(const EndRow& row) {
  const auto say = [](bool holds, const std::string& why) {
    return verdict("Data value", holds, why);
  };
  std::vector<std::string> stale;
  for (const Copy& copy : row.copies) {
    if (copy.value != row.last_write) {
      stale.push_back(fmt::format("{} has {}", node_name(copy.cache), copy.value));
    }
  }
  const std::vector<Copy> dirty = in_states(row, "MO");
  const bool memory_is_current = row.memory == row.last_write;
  if (!memory_is_current && dirty.empty() && row.carrier.empty()) {
    stale.push_back(fmt::format("memory has {} with no dirty holder", row.memory));
  }
  if (!stale.empty()) {
    return say(false,
               fmt::format("the last write is {}, but {}", row.last_write, joined(stale, " and ")));
  }
  if (memory_is_current) {
    return say(true, fmt::format("{} the last write, {}",
                                 row.copies.empty() ? "memory has" : "every copy and memory have",
                                 row.last_write));
  }
  return say(true, fmt::format("{} answers for the last write, {}, so memory may have {}",
                               dirty.empty() ? row.carrier + " in flight" : listed(dirty),
                               row.last_write, row.memory));
}

}  // namespace hearth::draw
