#include "stimulus/operand_parser.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "stimulus/operation_syntax.hpp"
#include "stimulus/operation_traits.hpp"

namespace hearth {
namespace {

template <typename Enum>
Enum enumerator(std::string_view word, Enum last, std::string_view what) {
  std::vector<std::string_view> known;
  for (unsigned index = 0; index <= static_cast<unsigned>(last); ++index) {
    known.push_back(name(static_cast<Enum>(index)));
    if (same_word(word, known.back())) {
      return static_cast<Enum>(index);
    }
  }
  throw InputError(fmt::format("unknown {} '{}'; there are {}", what, word, fmt::join(known, " ")));
}

unsigned suffix_size(std::string_view word) {
  const std::string suffix = lower_case(word.substr(without_suffix(word).size()));
  const auto* const found = std::ranges::find(kSizeSuffixes, suffix, &SizeSuffix::text);
  if (found == kSizeSuffixes.end()) {
    throw InputError(fmt::format("unknown size in '{}'; there are .b .h .w .d", word));
  }
  return found->size;
}

const OperationSyntax& find_syntax(Node node, std::string_view word, bool has_operands) {
  const OperationSyntax* found = nullptr;
  std::vector<std::string_view> known;
  for (const OperationSyntax& syntax : kOperationSyntax) {
    if (belongs_to_io_port(syntax.kind) != (node == kIo)) {
      continue;
    }
    // Only its operand tells `flush X` from `flush`.
    if (same_word(word, syntax.word) && (found == nullptr || !has_operands)) {
      found = &syntax;
    }
    if (known.empty() || known.back() != syntax.word) {
      known.push_back(syntax.word);
    }
  }
  if (found == nullptr) {
    throw InputError(fmt::format("unknown operation '{}'; {} can {}", word, node_name(node),
                                 fmt::join(known, ", ")));
  }
  return *found;
}

unsigned access_size(std::string_view word, Extent extent, const Config& config) {
  const unsigned size = suffix_size(word);
  if (extent != Extent::Access && extent != Extent::Atomic && word != without_suffix(word)) {
    throw InputError(fmt::format("'{}' takes no size", without_suffix(word)));
  }
  if (extent == Extent::Atomic && size < 4) {
    throw InputError(fmt::format("'{}' is too narrow: atomics take 4 or 8 bytes", word));
  }
  if (size > config.word_bytes()) {
    throw InputError(fmt::format("'{}' is wider than the {}-bit words of configuration {}", word,
                                 config.word_bits, config.name));
  }
  return size;
}

}  // namespace

std::string_view without_suffix(std::string_view word) { return word.substr(0, word.find('.')); }

bool OperandParser::looks_like_node(std::string_view word) {
  const bool numbered = word.size() > 1 && same_word(word.substr(0, 1), "C") &&
                        word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return numbered || same_word(word, "IO") || same_word(word, "H");
}

Node OperandParser::node(std::string_view word) const {
  return same_word(word, "H") ? kHome : requester(word);
}

Node OperandParser::requester(std::string_view word) const {
  return same_word(word, "IO") ? kIo : cache(word);
}

Node OperandParser::cache(std::string_view word) const {
  for (unsigned cache = 0; cache < script_->caches; ++cache) {
    if (same_word(word, node_name(static_cast<Node>(cache)))) {
      return static_cast<Node>(cache);
    }
  }
  throw InputError(fmt::format(
      "unknown cache '{}'; this script has {}", word,
      script_->caches == 1 ? "only C0" : fmt::format("C0 to C{}", script_->caches - 1)));
}

Address OperandParser::address(Words& words) {
  return places_.parse(words.take("a line's name or an address"));
}

Line OperandParser::line(Words& words) { return script_->names.line_of(address(words)); }

Address OperandParser::aligned_address(Words& words, unsigned size) {
  const std::string_view word = words.peek();
  const Address parsed = address(words);
  if (parsed % size != 0) {
    throw InputError(fmt::format("{} is not aligned for an access of {} bytes", word, size));
  }
  return parsed;
}

Operation OperandParser::operation(Node node, Words& words) {
  const std::string_view word = words.take("an operation");
  const bool has_operands = words.left() != 0 && words.peek() != ";";
  const OperationSyntax& syntax = find_syntax(node, without_suffix(word), has_operands);
  Operation operation{
      .kind = syntax.kind,
      .size = static_cast<std::uint8_t>(access_size(word, syntax.extent, script_->config))};
  if (syntax.kind == OpKind::Amo) {
    operation.amo =
        enumerator(words.take("an atomic operation"), AmoKind::MaxU, "atomic operation");
  }
  if (syntax.extent == Extent::Line) {
    operation.address = script_->names.address_of(line(words));
  } else if (syntax.extent != Extent::None) {
    operation.address = aligned_address(words, syntax.extent == Extent::Run ? 1 : operation.size);
  }
  const std::string_view value = has_value(syntax.kind) ? words.take("a value") : "0";
  if (syntax.kind == OpKind::IoStash) {
    operation.target = cache(words.take("the cache to stash into"));
  }
  if (syntax.extent == Extent::Run) {
    read_run(words, operation);
  }
  operation.value = parse_value(value, value_bytes(operation.size));
  return operation;
}

void OperandParser::read_run(Words& words, Operation& operation) const {
  const unsigned line_bytes = script_->config.line_bytes;
  const unsigned room = line_bytes - script_->names.offset_of(operation.address);
  if (words.take_if("bytes")) {
    operation.size = static_cast<std::uint8_t>(
        parse_count(words.take("a number of bytes"), "the number of bytes", 1, room));
  } else if (room == line_bytes) {
    operation.size = static_cast<std::uint8_t>(line_bytes);
  } else {
    throw InputError("a whole-line write starts at the line's first byte; `bytes N` writes a part");
  }
  if (words.take_if("stride")) {
    if (value_bytes(operation.size) == operation.size) {
      throw InputError("a stride needs a write of more than 8 bytes");
    }
    operation.stride = static_cast<std::uint32_t>(parse_value(words.take("a stride"), 4));
  }
}

MessagePattern OperandParser::message(Words& words) const {
  return {.kind = enumerator(words.take("a message"), static_cast<MessageKind>(kMessageKinds - 1),
                             "message"),
          .source = node(words.take("the message's source")),
          .destination = node(words.take("the message's destination"))};
}

MemoryValue OperandParser::memory_value(Words& words) {
  const unsigned size = suffix_size(words.take("memory"));
  return {.address = aligned_address(words, size),
          .size = size,
          .value = parse_value(words.take("a value"), size)};
}

}  // namespace hearth
