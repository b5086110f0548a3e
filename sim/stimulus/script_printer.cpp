#include <fmt/ranges.h>

#include <algorithm>

#include "stimulus/operation_syntax.hpp"
#include "stimulus/operation_traits.hpp"
#include "stimulus/script.hpp"

namespace hearth {
namespace {

std::string_view suffix(unsigned size) {
  return std::ranges::find(kSizeSuffixes, size, &SizeSuffix::size)->text;
}

// The I/O port's writes have two spellings; the short one needs an aligned word or less.
const OperationSyntax& syntax_of(const Operation& operation, const Config& config) {
  const bool is_access = (operation.size & (operation.size - 1)) == 0 &&
                         operation.size <= config.word_bytes() &&
                         operation.address % operation.size == 0;
  const OperationSyntax* found = nullptr;
  for (const OperationSyntax& syntax : kOperationSyntax) {
    if (syntax.kind == operation.kind && (found == nullptr || !is_access)) {
      found = &syntax;
    }
  }
  return *found;
}

std::int64_t signed_word(std::uint32_t value) { return sign_extend(value, kDefaultAccessBytes); }

std::string memory_text(const MemoryValue& memory, const Script& script) {
  return fmt::format("memory{} {} {}", suffix(memory.size), script.names.place(memory.address),
                     sign_extend(memory.value, memory.size));
}

class ActionPrinter {
 public:
  explicit ActionPrinter(const Script& script) : script_(&script) {}

  std::string operator()(const script::Issue& issue) const {
    return fmt::format("{} {}", node_name(issue.node), script_text(issue.operation, *script_));
  }
  std::string operator()(const script::Deliver& deliver) const {
    return "deliver " + script_text(deliver.message, *script_);
  }
  std::string operator()(const script::Drain& /*drain*/) const { return "drain"; }
  std::string operator()(const script::Recall& recall) const {
    return "H recall " + script_->names.name(recall.line);
  }
  std::string operator()(const script::FailMemory& fail) const {
    return "fail " + script_->names.name(fail.line);
  }
  std::string operator()(const script::Forge& forge) const {
    std::string text = "forge " + script_text(forge.message, *script_);
    if (forge.value) {
      text += fmt::format(" {}", signed_word(*forge.value));
    } else if (may_carry_data(forge.message.kind)) {
      text += " -";
    }
    return text;
  }
  std::string operator()(const script::Corrupt& corrupt) const {
    return fmt::format("corrupt {} {}", script_text(corrupt.message, *script_),
                       signed_word(corrupt.value));
  }
  std::string operator()(const script::Drop& drop) const {
    return "drop " + script_text(drop.message, *script_);
  }
  std::string operator()(const script::Duplicate& duplicate) const {
    return "duplicate " + script_text(duplicate.message, *script_);
  }
  std::string operator()(const script::Start& /*start*/) const { return "start"; }
  std::string operator()(const script::ExpectState& expect) const {
    return fmt::format("expect {} {} {}{}", node_name(expect.cache),
                       script_->names.place(expect.address), expect.state,
                       expect.value ? fmt::format(" {}", signed_word(*expect.value)) : "");
  }
  std::string operator()(const script::ExpectMemory& expect) const {
    return "expect " + memory_text(expect.expected, *script_);
  }
  std::string operator()(const script::ExpectResult& expect) const {
    return fmt::format("expect {} got {}", node_name(expect.node),
                       expect.value ? std::to_string(*expect.value) : "error");
  }

 private:
  const Script* script_;
};

}  // namespace

std::string script_text(const Operation& operation, const Script& script) {
  const OperationSyntax& syntax = syntax_of(operation, script.config);
  std::string text(syntax.word);
  if (syntax.extent == Extent::Access || syntax.extent == Extent::Atomic) {
    text += suffix(operation.size);
  }
  if (operation.kind == OpKind::Amo) {
    text += fmt::format(" {}", name(operation.amo));
  }
  if (syntax.extent != Extent::None) {
    text += ' ' + script.names.place(operation.address);
  }
  if (has_value(syntax.kind)) {
    text += fmt::format(" {}", sign_extend(operation.value, value_bytes(operation.size)));
  }
  if (operation.kind == OpKind::IoStash) {
    text += ' ' + node_name(operation.target);
  }
  if (syntax.extent == Extent::Run && operation.size != script.config.line_bytes) {
    text += fmt::format(" bytes {}", operation.size);
  }
  if (operation.stride != 0 && value_bytes(operation.size) != operation.size) {
    text += fmt::format(" stride {}", signed_word(operation.stride));
  }
  return text;
}

std::string script_text(const MessagePattern& message, const Script& script) {
  return fmt::format("{} {} {}{}", name(message.kind), node_name(message.source),
                     node_name(message.destination),
                     message.line ? ' ' + script.names.name(*message.line) : "");
}

std::string script_text(const Action& action, const Script& script) {
  return std::visit(ActionPrinter(script), action);
}

std::string script_text(const Script& script) {
  std::string text = fmt::format("config {}\ncaches {}\n", script.config.name, script.caches);
  for (const MemoryValue& memory : script.memory) {
    text += memory_text(memory, script) + '\n';
  }
  for (const Statement& statement : script.statements) {
    text += script_text(statement.action, script) + '\n';
  }
  for (const Program& program : script.programs) {
    std::vector<std::string> operations;
    operations.reserve(program.operations.size());
    for (const Operation& operation : program.operations) {
      operations.push_back(script_text(operation, script));
    }
    text += fmt::format("program {}: {}\n", node_name(program.node), fmt::join(operations, "; "));
  }
  return text;
}

}  // namespace hearth
