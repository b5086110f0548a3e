// The tables of docs/protocol.md, which come from the model's own.
#include <fmt/ranges.h>

#include <catch2/catch_test_macros.hpp>

#include "explore/table_diff.hpp"
#include "explore/waits.hpp"
#include "model/features.hpp"
#include "support/generated_docs.hpp"

namespace hearth::test {
namespace {

using spec::Feature;
using spec::Table;

void check_layer(const std::string& name, const std::vector<Feature>& before,
                 const std::vector<Feature>& after) {
  std::string text = "| at | state | event | if | actions | next |\n|---|---|---|---|---|---|\n";
  for (const explore::RuleRow& row : explore::changed_rows(Table(before), Table(after), false)) {
    text += fmt::format("| {} | {} | {} | {} | {} | {} |\n", row.at_cache ? "cache" : "home",
                        row.states, row.events, row.guard, row.actions, row.next);
  }
  check_generated("docs/protocol.md", name, text);
}

}  // namespace

TEST_CASE("the manual's state tables are current", "[model][docs]") {
  std::vector<Feature> laid;
  for (const Feature& feature : spec::features({})) {
    const std::vector<Feature> before = laid;
    laid.push_back(feature);
    check_layer(feature.name, before, laid);
  }
  Protocol protocol;
  for (const spec::Option& option : spec::kOptions) {
    const std::vector<Feature> before = spec::features(protocol);
    protocol.*option.is_on = true;
    check_layer(std::string(option.name), before, spec::features(protocol));
  }
}

TEST_CASE("the manual's message classes are current", "[model][docs]") {
  std::string text = "| class | messages |\n|---|---|\n";
  for (const MessageClass wanted :
       {MessageClass::Request, MessageClass::Forward, MessageClass::Response}) {
    std::vector<std::string_view> members;
    for (unsigned index = 0; index < kMessageKinds; ++index) {
      const auto kind = static_cast<MessageKind>(index);
      if (class_of(kind) == wanted) members.push_back(name(kind));
    }
    text += fmt::format("| {} | `{}` |\n", explore::name(wanted), fmt::join(members, "` `"));
  }
  check_generated("docs/protocol.md", "classes", text);
}

}  // namespace hearth::test
