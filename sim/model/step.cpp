#include "model/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hearth {
namespace {

std::string describe(const Operation& operation) {
  std::string text(name(operation.kind));
  if (operation.kind == OpKind::Amo) text += fmt::format(" {}", name(operation.amo));
  if (writes(operation.kind)) {
    const unsigned size = operation.size <= 8 ? std::max<unsigned>(operation.size, 1) : 4;
    text += fmt::format(" {}", sign_extend(operation.value, size));
  }
  if (operation.kind == OpKind::IoStash) text += " " + node_name(operation.target);
  return text;
}

}  // namespace

std::string_view name(StepKind kind) {
  static constexpr std::array<std::string_view, kStepKinds> kNames{
      "issue", "replace", "deliver", "start", "recall", "fill", "release"};
  return kNames.at(static_cast<unsigned>(kind));
}

std::string describe(const Step& step) {
  const std::string node = node_name(step.node);
  if (step.kind == StepKind::Issue) return fmt::format("{} {}", node, describe(step.operation));
  if (step.kind == StepKind::Deliver) {
    return fmt::format("deliver {} {} {}{}", name(step.message), node_name(step.source), node,
                       step.failed ? " (refused)" : "");
  }
  return fmt::format("{} {}{}", node, name(step.kind), step.failed ? " (memory error)" : "");
}

}  // namespace hearth
