// Script text as lines of words, and the words that stand for numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hearth {

std::string lower_case(std::string_view word);
// Ignoring letter case.
bool same_word(std::string_view one, std::string_view other);
// True if the word is meant as a number, well formed or not.
bool looks_numeric(std::string_view word);
// Decimal or hex, signed or unsigned, as `size` bytes zero-extended. Throws InputError.
std::uint64_t parse_value(std::string_view word, unsigned size);
// Decimal or hex, within the bounds. Throws an InputError that names `what`.
std::uint64_t parse_count(std::string_view word, std::string_view what, std::uint64_t lowest,
                          std::uint64_t highest);

// The words of one line, read from left to right. It throws InputError without a position.
class Words {
 public:
  Words(std::vector<std::string_view> words, unsigned line_number)
      : words_(std::move(words)), line_number_(line_number) {}

  [[nodiscard]] unsigned line_number() const { return line_number_; }
  [[nodiscard]] std::size_t left() const { return words_.size() - next_; }
  // Empty at the end of the line.
  [[nodiscard]] std::string_view peek() const { return left() == 0 ? "" : words_[next_]; }
  // `what` names the word in the error if there is none.
  std::string_view take(std::string_view what);
  bool take_if(std::string_view keyword);
  void require_end() const;

 private:
  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
  unsigned line_number_;
};

// Of text as read_text() gives it. Leaves out comments and blank lines. ':' and ';' are words of
// their own.
std::vector<Words> split_into_words(std::string_view text, const std::string& file);

}  // namespace hearth
