#include "stimulus/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "stimulus/input_error.hpp"

namespace hearth {
namespace {

// Nothing if the number needs more than 64 bits.
std::optional<std::uint64_t> parse_magnitude(std::string_view word) {
  std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  const bool hex = same_word(digits.substr(0, 2), "0x");
  digits.remove_prefix(hex ? 2 : 0);
  std::uint64_t magnitude = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] =
      std::from_chars(std::to_address(digits.begin()), last, magnitude, hex ? 16 : 10);
  if (error == std::errc::invalid_argument || end != last) {
    throw InputError(fmt::format("'{}' is not a decimal or hex number", word));
  }
  return error == std::errc{} ? std::optional(magnitude) : std::nullopt;
}

std::vector<std::string_view> split_line(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::size_t begin = line.find_first_not_of(" \t"); begin != std::string_view::npos;) {
    const std::size_t end = std::max(line.find_first_of(" \t:;", begin), begin + 1);
    words.push_back(line.substr(begin, end - begin));
    begin = line.find_first_not_of(" \t", end);
  }
  return words;
}

bool is_plain(char character) {
  return character == '\t' || (character >= ' ' && character <= '~');
}

}  // namespace

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

bool same_word(std::string_view one, std::string_view other) {
  return one.size() == other.size() && lower_case(one) == lower_case(other);
}

bool looks_numeric(std::string_view word) { return word.find_first_of("0123456789+-") == 0; }

std::uint64_t parse_value(std::string_view word, unsigned size) {
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - (8 * size));
  const std::uint64_t most_negative = (all_ones / 2) + 1;
  const bool negative = word.starts_with('-');
  const auto magnitude = parse_magnitude(word);
  if (!magnitude || *magnitude > (negative ? most_negative : all_ones)) {
    throw InputError(fmt::format("{} does not fit in {} bits, which hold -{} to {}", word, 8 * size,
                                 most_negative, all_ones));
  }
  return (negative ? 0 - *magnitude : *magnitude) & all_ones;
}

std::uint64_t parse_count(std::string_view word, std::string_view what, std::uint64_t lowest,
                          std::uint64_t highest) {
  const auto count = parse_magnitude(word);
  if (!count || word.starts_with('-') || *count < lowest || *count > highest) {
    throw InputError(fmt::format("{} must be from {} to {}, not {}", what, lowest, highest, word));
  }
  return *count;
}

std::string_view Words::take(std::string_view what) {
  if (left() == 0) {
    throw InputError(fmt::format("{} is missing after '{}'", what, words_.back()));
  }
  if (peek() == ";") {
    throw InputError(fmt::format("{} is missing before ';'", what));
  }
  return words_[next_++];
}

bool Words::take_if(std::string_view keyword) {
  const bool found = same_word(peek(), keyword);
  next_ += found ? 1 : 0;
  return found;
}

void Words::require_end() const {
  if (left() != 0) {
    throw InputError(fmt::format("unexpected '{}' after '{}'", peek(), words_[next_ - 1]));
  }
}

std::vector<Words> split_into_words(std::string_view text, const std::string& file) {
  std::vector<Words> lines;
  for (unsigned number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));

    const std::string_view code = line.substr(0, line.find('#'));
    if (const auto odd = std::ranges::find_if_not(code, is_plain); odd != code.end()) {
      throw InputError(file, number,
                       fmt::format("column {} holds the byte {:#04x}; save the script as UTF-8, "
                                   "with only ASCII outside comments",
                                   odd - code.begin() + 1, static_cast<unsigned char>(*odd)));
    }
    if (auto words = split_line(code); !words.empty()) {
      lines.emplace_back(std::move(words), number);
    }
  }
  return lines;
}

}  // namespace hearth
