#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <iterator>
#include <sstream>

#include "harness/catalogue.hpp"
#include "report/failure_report.hpp"
#include "report/random_report.hpp"
#include "stimulus/config_lookup.hpp"
#include "support/json_command.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// Everything but the time it took.
Json passing_run(std::vector<std::string> options) {
  options.insert(options.begin(), {"random", "--no-shrink"});
  JsonResult result = hearth_json(options);
  CAPTURE(result.err);
  REQUIRE(result.status == 0);
  REQUIRE(result.summary.erase("seconds") == 1);
  return result.summary;
}

}  // namespace

TEST_CASE("a short run of every operation passes on each named configuration", "[random][smoke]") {
  const auto* config = GENERATE("tiny", "small", "wide", "msi");
  const auto* network = GENERATE("hostile", "rtl");
  passing_run({"--config", config, "--network", network, "--ops", "4000", "--profile", "all-ops",
               "--seed", "2"});
}

TEST_CASE("every profile passes on the named configurations, over both networks", "[random]") {
  const auto* config = GENERATE("msi", "tiny", "small", "wide");
  const auto* network = GENERATE("hostile", "rtl");
  for (const Profile& profile : profiles()) {
    const Json summary = passing_run({"--config", config, "--network", network, "--ops", "5000",
                                      "--profile", std::string(profile.name)});
    CHECK(summary.at("ops") == 5000);
    CHECK(summary.at("invalidations") > 0);
  }
}

TEST_CASE("mixed traffic evicts and recalls on every configuration, over both networks",
          "[random]") {
  const auto* profile = GENERATE("mixed", "all-ops");
  const auto* network = GENERATE("hostile", "rtl");
  for (const Config& config : built_in_configs()) {
    const Json summary = passing_run(
        {"--config", config.name, "--network", network, "--ops", "20000", "--profile", profile});
    CAPTURE(summary);
    CHECK(summary.at("evictions") > 0);
    CHECK(summary.at("recalls") > 0);
  }
}

TEST_CASE("all-ops uses the I/O port, whose stashes are both taken and refused", "[random]") {
  const Json summary = passing_run({"--profile", "all-ops", "--ops", "5000"});
  CHECK(summary.at("stashes_taken") > 0);
  CHECK(summary.at("stashes_refused") > 0);
}

TEST_CASE("the default run misses at least one time in five", "[random]") {
  const Json summary = passing_run({"--ops", "30000"});
  CHECK(summary.at("config") == "small");
  CHECK(summary.at("misses") >= 30000 / 5);
}

TEST_CASE("the same seed gives the same run, and another seed another", "[random]") {
  const auto run = [](const char* seed) {
    return passing_run({"--profile", "all-ops", "--ops", "3000", "--seed", seed});
  };
  CHECK(run("10") == run("010"));
  CHECK(run("10").at("cycles") != run("11").at("cycles"));
}

TEST_CASE("option --caches leaves the others out", "[random]") {
  const auto* network = GENERATE("hostile", "rtl");
  const Json summary =
      passing_run({"--caches", "1", "--profile", "one-line", "--ops", "500", "--network", network});
  CHECK(summary.at("misses") == 1);
  CHECK(summary.at("invalidations") == 0);
}

TEST_CASE("a wrong option of random exits 2 and says what is allowed", "[random]") {
  const auto [option, cause] = GENERATE(table<std::string, std::string>({
      {"--config=large", "small, "},
      {"--profile=busy", "one-line"},
      {"--network=mesh", "hostile"},
      {"--caches=5", "small has only 4"},
      {"--caches=0", "from 1 to 32"},
      {"--shard=2", "I/N"},
      {"--shard=0/2", "from 1 to 2"},
      {"--shard=3/2", "from 1 to 2"},
      {"--jobs=0", "from 1 to"},
      {"--junit=/nonexistent/report.xml", "cannot write"},
      {"--ops=0", "from 1 to"},
      {"--ops=1e6", "not a decimal or hex number"},
      {"--seed=-1", "from 0 to"},
      {"--seed=18446744073709551616", "from 0 to"},
  }));
  const CommandResult result = hearth({"random", option});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring(cause));
}

TEST_CASE("a failure's report has every detail, and a command that repeats the run", "[random]") {
  const RandomRun run{.workload = {find_config(built_in_configs(), "tiny"), 2, 77, 1500},
                      .profile = find_profile("all-ops"),
                      .network = NetworkKind::Rtl};
  RandomResult result = run_random(run);
  REQUIRE_FALSE(report_failure(run, result));

  Failure& failure = result.failure.emplace("mismatch: in a tag");
  failure.cycle = 412;
  failure.step_number = 31;
  failure.step = "deliver Inv H C0";
  failure.line = 3;
  failure.field = "C0's state";
  failure.expected = "I";
  failure.actual = "S";
  const FailureReport report =
      report_failure(run, result).value_or(FailureReport{failure, "", "", "", ""});
  CHECK(failure_text(report) == R"(FAILED  mismatch: in a tag
  cycle      412
  step       31 of the model: deliver Inv H C0
  line       0x30
  field      C0's state
  expected   I
  actual     S
  reproduce  )" + report.command + '\n');

  std::istringstream command(report.command.substr(std::string_view("hearth random").size()));
  const Json again = passing_run({std::istream_iterator<std::string>(command), {}});
  CHECK(again.at("cycles") == result.statistics.cycles);
  CHECK(again.at("events") == result.statistics.steps);
}

TEST_CASE("progress says how long is left", "[random]") {
  CHECK(progress_text(1000, 4000, 2) == "1,000 of 4,000 operations (25%), 6 s left");
}

TEST_CASE("two Prefetches of one line may overtake each other", "[random]") {
  passing_run({"--config", "msi", "--profile", "all-ops", "--ops", "20000", "--seed", "1"});
}

}  // namespace hearth::test
