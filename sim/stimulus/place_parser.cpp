#include "stimulus/place_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "stimulus/script.hpp"
#include "stimulus/words.hpp"

namespace hearth {

Address PlaceParser::parse(std::string_view word) {
  const Address address = looks_numeric(word) ? parse_number(word) : parse_named(word);
  if (names_->lines().size() > kMaxScriptLines) {
    throw InputError(fmt::format("a script may use at most {} cache lines", kMaxScriptLines));
  }
  return address;
}

Address PlaceParser::parse_number(std::string_view word) {
  const auto address =
      static_cast<Address>(parse_count(word, "an address", 0, std::numeric_limits<Address>::max()));
  numbered_.insert(names_->line_of(address));
  names_->add(names_->line_of(address));
  return address;
}

Address PlaceParser::parse_named(std::string_view word) {
  const std::size_t plus = word.find('+');
  const std::string name(word.substr(0, plus));
  if (!std::ranges::all_of(name,
                           [](char each) { return std::isalnum(each) != 0 || each == '_'; })) {
    throw InputError(fmt::format("'{}' is not a line's name: use letters, digits and '_'", name));
  }
  if (same_word(name, "got")) {
    throw InputError("'got' is a word of `expect`, so it cannot name a line");
  }
  const std::uint64_t offset =
      plus == std::string_view::npos
          ? 0
          : parse_count(word.substr(plus), "an offset into a line", 0, names_->line_bytes() - 1);
  return names_->address_of(line_called(name)) + static_cast<Address>(offset);
}

Line PlaceParser::line_called(const std::string& name) {
  while (numbered_.contains(next_line_)) {
    ++next_line_;
  }
  const auto [entry, is_new] = by_lower_case_name_.emplace(lower_case(name), next_line_);
  if (is_new) {
    names_->add(next_line_++, name);
  } else if (const std::string first = names_->name(entry->second); first != name) {
    throw InputError(fmt::format(
        "'{}' and '{}' differ only in letter case; spell one line one way, or rename the other",
        first, name));
  }
  return entry->second;
}

}  // namespace hearth
