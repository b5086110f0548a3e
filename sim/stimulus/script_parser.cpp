#include <fmt/format.h>

#include <algorithm>

#include "model/state.hpp"
#include "stimulus/config_lookup.hpp"
#include "stimulus/line_reader.hpp"
#include "stimulus/operand_parser.hpp"
#include "stimulus/script.hpp"
#include "stimulus/words.hpp"

namespace hearth {
namespace {

constexpr std::string_view kDefaultConfig = "msi";

// Gives the errors of `parse` the position of the line.
void parse_line(const std::string& file, Words& words, const auto& parse) {
  try {
    parse();
    words.require_end();
  } catch (const InputError& error) {
    throw InputError(file, words.line_number(), error.what());
  }
}

// Settings shape every other line, so they are read first. Passes the one word after `keyword`.
void read_setting(const std::string& file, std::vector<Words> lines, std::string_view keyword,
                  const auto& apply) {
  unsigned first_line = 0;
  for (Words& words : lines) {
    if (words.take_if(keyword)) {
      parse_line(file, words, [&] {
        if (first_line != 0) {
          throw InputError(fmt::format("`{}` was already given in line {}", keyword, first_line));
        }
        apply(words.take("a value"));
      });
      first_line = words.line_number();
    }
  }
}

std::uint32_t parse_word_value(Words& words) {
  return static_cast<std::uint32_t>(parse_value(words.take("a value"), kDefaultAccessBytes));
}

// In the spelling of state_name().
std::string parse_state(std::string_view word) {
  for (const Permission permission :
       {Permission::I, Permission::S, Permission::E, Permission::M, Permission::F}) {
    if (same_word(word, name(permission))) {
      return std::string(name(permission));
    }
    for (unsigned request = 0; request < static_cast<unsigned>(MessageKind::Prefetch); ++request) {
      const std::string_view state = state_name(permission, static_cast<MessageKind>(request));
      if (same_word(word, state)) {
        return std::string(state);
      }
    }
  }
  throw InputError(fmt::format(
      "unknown state '{}'; there are I, S, E, M, F and transient states such as IM^D", word));
}

// A message that no wire could carry would never reach the controller that it is meant to trouble.
void require_route(const MessagePattern& message) {
  const bool for_home =
      class_of(message.kind) == MessageClass::Request || message.kind >= MessageKind::InvAck;
  if (message.source == message.destination || for_home != (message.destination == kHome) ||
      (class_of(message.kind) == MessageClass::Forward &&
       (message.source != kHome || message.destination == kIo))) {
    throw InputError(fmt::format("{} never travels from {} to {}", name(message.kind),
                                 node_name(message.source), node_name(message.destination)));
  }
}

class StatementParser {
 public:
  StatementParser(Script& script, std::set<Line> reserved)
      : script_(&script), operands_(script, std::move(reserved)) {}

  // Returns the lines that numeric addresses use.
  std::set<Line> parse(std::vector<Words> lines) {
    for (Words& words : lines) {
      parse_line(script_->file, words, [&] { statement(words); });
    }
    return operands_.numbered_lines();
  }

 private:
  static bool at_memory(const Words& words) {
    return same_word(without_suffix(words.peek()), "memory");
  }

  void statement(Words& words) {
    if (same_word(words.peek(), "config") || same_word(words.peek(), "caches")) {
      require_no_step_yet(words.take("a setting"));
      words.take("a value");
    } else if (at_memory(words)) {
      require_no_step_yet("memory");
      script_->memory.push_back(operands_.memory_value(words));
    } else if (words.take_if("program")) {
      program(words);
    } else {
      script_->statements.push_back({.action = action(words), .line_number = words.line_number()});
    }
  }

  void require_no_step_yet(std::string_view keyword) const {
    if (!script_->statements.empty()) {
      throw InputError(fmt::format("`{}` must come before the first step, which is in line {}",
                                   lower_case(keyword), script_->statements.front().line_number));
    }
  }

  void program(Words& words) {
    Program program{.node = operands_.requester(words.take("a cache")),
                    .operations = {},
                    .line_number = words.line_number()};
    const auto earlier = std::ranges::find(script_->programs, program.node, &Program::node);
    if (earlier != script_->programs.end()) {
      throw InputError(fmt::format("{} already has a program, in line {}", node_name(program.node),
                                   earlier->line_number));
    }
    if (!words.take_if(":")) {
      throw InputError(fmt::format("':' is missing after '{}'", node_name(program.node)));
    }
    program.operations.push_back(operands_.operation(program.node, words));
    while (words.take_if(";") && words.left() != 0) {
      program.operations.push_back(operands_.operation(program.node, words));
    }
    script_->programs.push_back(std::move(program));
  }

  Action action(Words& words) {
    const std::string_view first = words.take("a statement");
    if (OperandParser::looks_like_node(first)) {
      return own_step(operands_.node(first), words);
    }
    const std::string keyword = lower_case(first);
    if (keyword == "deliver") {
      return script::Deliver{message(words)};
    }
    if (keyword == "drain") {
      return script::Drain{};
    }
    if (keyword == "start") {
      return start();
    }
    if (keyword == "expect") {
      return expectation(words);
    }
    if (keyword == "fail") {
      return script::FailMemory{operands_.line(words)};
    }
    if (keyword == "forge") {
      return forgery(words);
    }
    if (keyword == "corrupt") {
      return corruption(words);
    }
    if (keyword == "drop") {
      return script::Drop{message(words)};
    }
    if (keyword == "duplicate") {
      return script::Duplicate{message(words)};
    }
    throw InputError(fmt::format(
        "unknown statement '{}'; a line begins with a cache such as C0, or with IO, H, config, "
        "caches, memory, deliver, drain, start, expect, fail, forge, corrupt, drop, duplicate or "
        "program",
        first));
  }

  Action own_step(Node node, Words& words) {
    if (node != kHome) {
      return script::Issue{.node = node, .operation = operands_.operation(node, words)};
    }
    if (!words.take_if("recall")) {
      throw InputError("the only thing that H can be told is `H recall LINE`");
    }
    return script::Recall{operands_.line(words)};
  }

  Action start() {
    if (std::exchange(started_, true)) {
      throw InputError("a script has only one `start`");
    }
    return script::Start{};
  }

  // `then_value`: the last word is a value, so it cannot be the line.
  MessagePattern message(Words& words, bool then_value = false) {
    MessagePattern pattern = operands_.message(words);
    if (words.left() > (then_value ? 1 : 0)) {
      pattern.line = operands_.line(words);
    }
    return pattern;
  }

  Action corruption(Words& words) {
    return script::Corrupt{.message = message(words, true), .value = parse_word_value(words)};
  }

  Action forgery(Words& words) {
    script::Forge forge{.message = operands_.message(words), .value = {}};
    require_route(forge.message);
    if (forge.message.kind == MessageKind::WriteStash) {
      throw InputError("a WriteStash needs a target, so it cannot be forged");
    }
    const bool with_data = may_carry_data(forge.message.kind);
    const bool only_value = with_data && words.left() == 1 && looks_numeric(words.peek());
    if (words.left() != 0 && !only_value) {
      forge.message.line = operands_.line(words);
    } else if (script_->names.lines().size() == 1) {
      forge.message.line = script_->names.lines().front();
    } else {
      throw InputError("name the forged message's line after its destination");
    }
    if (with_data && !words.take_if("-")) {
      forge.value = parse_word_value(words);
    }
    return forge;
  }

  Action expectation(Words& words) {
    if (at_memory(words)) {
      return script::ExpectMemory{operands_.memory_value(words)};
    }
    const std::string_view subject = words.take("a cache or `memory`");
    if (words.take_if("got")) {
      script::ExpectResult expect{.node = operands_.requester(subject), .value = {}};
      if (!words.take_if("error")) {
        expect.value = static_cast<std::int64_t>(parse_value(words.take("a value or `error`"), 8));
      }
      return expect;
    }
    script::ExpectState expect{.cache = operands_.cache(subject),
                               .address = operands_.aligned_address(words, kDefaultAccessBytes),
                               .state = parse_state(words.take("a state")),
                               .value = {}};
    if (words.left() != 0) {
      expect.value = parse_word_value(words);
    }
    return expect;
  }

  Script* script_;
  OperandParser operands_;
  bool started_ = false;
};

}  // namespace

Script parse_script(std::string_view text, const std::string& file, std::span<const Config> configs,
                    const std::string& chosen_config) {
  const std::vector<Words> lines = split_into_words(text, file);
  if (lines.empty()) {
    throw InputError(file, 1, "the script is empty");
  }

  std::optional<Config> config;
  read_setting(file, lines, "config", [&](std::string_view named) {
    if (chosen_config.empty()) {
      config = find_config(configs, named);
    }
  });
  if (!config) {
    config = find_config(configs, chosen_config.empty() ? kDefaultConfig : chosen_config);
  }
  Script script(*config);
  script.file = file;
  read_setting(file, lines, "caches", [&](std::string_view count) {
    script.caches = static_cast<unsigned>(
        parse_count(count, "the number of caches on " + config->name, 1, config->caches));
  });

  // Names avoid the lines of numeric addresses, which only a first reading can find.
  Script draft = script;
  StatementParser(script, StatementParser(draft, {}).parse(lines)).parse(lines);
  return script;
}

Script load_script(const std::string& file, std::span<const Config> configs,
                   const std::string& chosen_config) {
  return parse_script(read_text(file, kMaxScriptBytes), file, configs, chosen_config);
}

}  // namespace hearth
