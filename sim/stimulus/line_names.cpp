#include "stimulus/line_names.hpp"

#include <fmt/format.h>

namespace hearth {

void LineNames::add(Line line, const std::string& name) {
  if (names_.emplace(line, name).second) {
    lines_.push_back(line);
  }
}

std::string LineNames::place(Address address) const {
  const auto named = names_.find(line_of(address));
  if (named == names_.end() || named->second.empty()) {
    return fmt::format("{:#x}", address);
  }
  const unsigned offset = offset_of(address);
  return offset == 0 ? named->second : fmt::format("{}+{}", named->second, offset);
}

}  // namespace hearth
