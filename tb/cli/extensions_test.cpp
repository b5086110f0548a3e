// What each extension buys, as docs/extensions.md reports it.
#include <fmt/format.h>

#include <array>
#include <catch2/catch_test_macros.hpp>

#include "harness/catalogue.hpp"
#include "run/script_player.hpp"
#include "support/command.hpp"
#include "support/generated_docs.hpp"

namespace hearth::test {
namespace {

struct Comparison {
  std::string_view extension;
  std::string_view with;
  std::string_view without;
};

constexpr auto kComparisons = std::to_array<Comparison>({
    {"prefetch hint", "prefetch-hint-with", "prefetch-without"},
    {"prefetch-to-shared", "prefetch-shared-with", "prefetch-without"},
    {"stash", "stash-with", "stash-without"},
    {"non-temporal line write", "line-write-with", "line-write-without"},
    {"ownership hint, line in another cache", "ownership-hint-with", "ownership-hint-without"},
    {"ownership hint, line in no cache", "ownership-private-with", "ownership-private-without"},
    {"forwarding sharer", "forwarder-with", "forwarder-without"},
});

std::string figures_row(std::string_view extension, std::string_view script) {
  const std::string file = fmt::format("tb/scripts/extensions/{}.hearth", script);
  const ScriptResult result = play(load_script(source_path(file), built_in_configs()));
  INFO(file << ": " << (result.failure ? result.failure->what() : "passed"));
  REQUIRE_FALSE(result.failure);
  const Cost work = result.from_start.value_or(result.total);
  return fmt::format("| {} | [{}](../{}) | {} | {} | {} | {} | {} |\n", extension, script, file,
                     work.messages, work.cycles, result.total.messages, result.total.cycles,
                     result.statistics.memory_reads);
}

}  // namespace

TEST_CASE("the manual's figures for the extensions are current", "[extensions][docs]") {
  std::string table =
      "| extension | script | messages | cycles | all messages | all cycles | memory reads |\n"
      "|---|---|--:|--:|--:|--:|--:|\n";
  for (const auto& [extension, with, without] : kComparisons) {
    table += figures_row(extension, with);
    table += figures_row("", without);
  }
  check_generated("docs/extensions.md", "figures", table);
}

}  // namespace hearth::test
