// A .hearth script, parsed and checked against its configuration. docs/scripts.md has the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/config.hpp"
#include "model/message.hpp"
#include "model/operation.hpp"
#include "stimulus/input_error.hpp"
#include "stimulus/line_names.hpp"

namespace hearth {

inline constexpr std::size_t kMaxScriptBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxScriptLines = 1024;  // cache lines, not lines of text
// An access without a suffix, and the part of a line that tables show.
inline constexpr unsigned kDefaultAccessBytes = 4;

// A message as a script names it.
struct MessagePattern {
  MessageKind kind{};
  Node source = kNobody;
  Node destination = kNobody;
  std::optional<Line> line{};

  [[nodiscard]] bool matches(const Message& message) const {
    return message.kind == kind && message.source == source && message.destination == destination &&
           line.value_or(message.line) == message.line;
  }
  bool operator==(const MessagePattern&) const = default;
};

constexpr bool may_carry_data(MessageKind kind) {
  using enum MessageKind;
  return kind == Stash || kind == GrantS || kind == GrantE || kind == GrantF || kind == GrantM ||
         kind == DataOnce || kind == Data || kind == WriteData;
}

struct MemoryValue {
  Address address = 0;
  unsigned size = kDefaultAccessBytes;
  std::uint64_t value = 0;  // zero-extended

  bool operator==(const MemoryValue&) const = default;
};

namespace script {

struct Issue {
  Node node = kNobody;
  Operation operation;
  bool operator==(const Issue&) const = default;
};
struct Deliver {
  MessagePattern message;
  bool operator==(const Deliver&) const = default;
};
struct Drain {
  bool operator==(const Drain&) const = default;
};
struct Recall {
  Line line = 0;
  bool operator==(const Recall&) const = default;
};
struct FailMemory {
  Line line = 0;
  bool operator==(const FailMemory&) const = default;
};

// Faults. A value is the first word of the message's data.
struct Forge {
  MessagePattern message;  // always with a line
  std::optional<std::uint32_t> value;
  bool operator==(const Forge&) const = default;
};
struct Corrupt {
  MessagePattern message;
  std::uint32_t value = 0;
  bool operator==(const Corrupt&) const = default;
};
struct Drop {
  MessagePattern message;
  bool operator==(const Drop&) const = default;
};
struct Duplicate {
  MessagePattern message;
  bool operator==(const Duplicate&) const = default;
};

// The rest take no step.
struct Start {
  bool operator==(const Start&) const = default;
};
struct ExpectState {
  Node cache = kNobody;
  Address address = 0;
  std::string state;  // a permission, or a transient state such as "IM^D"
  std::optional<std::uint32_t> value;
  bool operator==(const ExpectState&) const = default;
};
struct ExpectMemory {
  MemoryValue expected;
  bool operator==(const ExpectMemory&) const = default;
};
// About the operation that `node` completed last.
struct ExpectResult {
  Node node = kNobody;
  std::optional<std::int64_t> value;  // nothing for an error
  bool operator==(const ExpectResult&) const = default;
};

}  // namespace script

using Action =
    std::variant<script::Issue, script::Deliver, script::Drain, script::Recall, script::FailMemory,
                 script::Forge, script::Corrupt, script::Drop, script::Duplicate, script::Start,
                 script::ExpectState, script::ExpectMemory, script::ExpectResult>;

struct Statement {
  Action action;
  unsigned line_number = 0;
};

struct Program {
  Node node = kNobody;
  std::vector<Operation> operations;
  unsigned line_number = 0;
};

struct Script {
  explicit Script(const Config& its_config)
      : config(its_config), caches(its_config.caches), names(its_config.line_bytes) {}

  std::string file;
  Config config;
  unsigned caches;  // how many take part
  LineNames names;  // every line that the script mentions
  std::vector<MemoryValue> memory;
  std::vector<Statement> statements;
  std::vector<Program> programs;  // at most one for each node
};

// The script runs on `chosen_config`; if that is empty, on the one that it names, or else on msi.
// Both throw InputError. The lines of `text` end with LF; those of a file may end in any way.
Script parse_script(std::string_view text, const std::string& file, std::span<const Config> configs,
                    const std::string& chosen_config = {});
Script load_script(const std::string& file, std::span<const Config> configs,
                   const std::string& chosen_config = {});

// Text that parses back to the same thing.
std::string script_text(const Operation& operation, const Script& script);     // "store.b X+1 5"
std::string script_text(const MessagePattern& message, const Script& script);  // "Inv H C0 X"
std::string script_text(const Action& action, const Script& script);
// Names get their lines anew when this is parsed; lines without a name keep their addresses.
std::string script_text(const Script& script);

}  // namespace hearth
