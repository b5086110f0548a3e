// Reads a row as someone wrote it on a whiteboard.
#include <fmt/format.h>

#include <cctype>
#include <set>

#include "draw/end_check.hpp"
#include "draw/text.hpp"
#include "stimulus/input_error.hpp"
#include "stimulus/words.hpp"

namespace hearth::draw {
namespace {

// Punctuation only separates, so "C0 S / 1, memory = 0" and "C0: S/1 | memory 0" are the same.
Words words_of(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\r\n,;:|=/";
  std::vector<std::string_view> words;
  for (std::size_t begin = text.find_first_not_of(kSeparators); begin != std::string_view::npos;) {
    std::size_t end = text.find_first_of(kSeparators, begin);
    // The commas of S{C0,C1} do not.
    if (text.find_first_of("{(", begin) < end) {
      end = text.find_first_of("})", begin);
      if (end++ == std::string_view::npos) throw InputError("a bracket is not closed");
    }
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(kSeparators, end);
  }
  return {words, 1};
}

std::int64_t take_value(Words& words, const std::string& of) {
  return static_cast<std::int64_t>(parse_value(words.take("the value of " + of), 8));
}

void take_copy(Words& words, Node cache, EndRow& row) {
  const std::string name = node_name(cache);
  const std::string_view state = words.take("the state of " + name);
  const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(state.front())));
  if (state.size() != 1 || std::string_view("MOESFI").find(letter) == std::string_view::npos) {
    throw InputError(
        fmt::format("{} is in '{}', but an end row has only M, O, E, S, F and I", name, state));
  }
  if (letter != 'I') {
    row.copies.push_back({cache, letter, take_value(words, name)});
  } else if (!words.take_if("-") && looks_numeric(words.peek())) {
    take_value(words, name);  // what is left in an invalid copy cannot be read
  }
}

Node cache_called(std::string_view word) {
  for (Node cache = 0; cache < kMaxCaches; ++cache) {
    if (same_word(word, node_name(cache))) return cache;
  }
  throw InputError(
      fmt::format("'{}' is none of C0 to C{}, H, memory and last", word, kMaxCaches - 1));
}

}  // namespace

EndRow parse_row(std::string_view text) {
  try {
    EndRow row;
    std::set<std::string> seen;
    for (Words words = words_of(text); words.left() != 0;) {
      const std::string_view item = words.take("an item");
      if (!seen.insert(lower_case(item)).second) {
        throw InputError(fmt::format("{} is given twice", item));
      }
      if (same_word(item, "memory")) {
        row.memory = take_value(words, "memory");
      } else if (same_word(item, "last")) {
        words.take_if("write");
        row.last_write = take_value(words, "the last write");
      } else if (same_word(item, "H")) {
        // Neither check reads the entry, but it must not swallow the next item.
        const std::string_view entry = words.take("its entry");
        if (!same_word(entry, "U") && !entry.ends_with('}') && !entry.ends_with(')')) {
          throw InputError(
              fmt::format("H's entry is '{}', not one like U, S{{C0,C1}} or exclusive(C0)", entry));
        }
      } else {
        take_copy(words, cache_called(item), row);
      }
    }
    for (const std::string item : {"memory", "last"}) {
      if (!seen.contains(item)) throw InputError(fmt::format("`{} VALUE` is missing", item));
    }
    return row;
  } catch (const InputError& error) {
    throw InputError(fmt::format("--row: {}; a row reads 'C0 S/1, C1 I, memory 1, last 1'",
                                 printable(error.what())));
  }
}

}  // namespace hearth::draw
