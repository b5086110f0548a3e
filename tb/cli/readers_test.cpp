#include <sys/resource.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

#include "report/coverage_json.hpp"
#include "stimulus/input_error.hpp"
#include "stimulus/random.hpp"
#include "support/json_command.hpp"

namespace hearth::test {
namespace {

struct Sample {
  std::vector<std::string> command;
  std::string text;
  bool ignores_case;
};

Sample sample(const std::string& kind) {
  if (kind == "script") return {{"run"}, read_file(source_path("tb/scripts/race.hearth")), false};
  if (kind == "litmus")
    return {{"litmus", "--runs", "1"},
            read_file(source_path("tb/litmus/store-buffering.litmus")),
            false};
  if (kind == "log") return {{"check"}, read_file(source_path("tb/logs/version-1.log")), true};
  if (kind == "shard")
    return {{"merge"}, read_file(source_path("tb/logs/shard-version-1.json")), false};
  return {{"replay"}, read_file(source_path("tb/traces/false-sharing.txt")), true};
}

// Without what names the file or the time.
JsonResult result_of(Sample sample, const std::string& text) {
  const ScratchFile file(text);
  sample.command.push_back(file.path());
  JsonResult result = hearth_json(sample.command);
  result.rows.push_back(result.summary);
  for (Json& row : result.rows) {
    for (const char* key : {"seconds", "script", "file"}) row.erase(key);
  }
  return result;
}

std::string as_someone_saves_it(const Sample& sample, Random& random) {
  const std::string ending = std::array{"\n", "\r\n", "\r"}.at(random.below(3));
  const bool has_words = sample.command.front() != "merge";
  std::string text = random.percent(50) ? "\xEF\xBB\xBF" : "";
  for (const char each : sample.text) {
    if (each == '\n') {
      text += (random.percent(20) ? " \t" : "") + ending + (random.percent(20) ? ending : "");
    } else if (each == ' ' && has_words) {
      text += std::array{" ", "\t", "  "}.at(random.below(3));
    } else {
      text +=
          sample.ignores_case && random.percent(50) ? static_cast<char>(std::toupper(each)) : each;
    }
  }
  if (random.percent(50)) text.erase(text.find_last_not_of("\r\n") + 1);
  return text;
}

std::string damaged(std::string text, Random& random) {
  for (unsigned count = 1 + random.below(3); count != 0; --count) {
    const std::size_t place = random.below(static_cast<std::uint32_t>(text.size()));
    const std::size_t other = random.below(static_cast<std::uint32_t>(text.size()));
    const std::size_t length = random.below(12);
    const std::string noise = random.percent(30) ? std::string(1, static_cast<char>(random.next()))
                                                 : text.substr(other, length);
    text.replace(place, random.below(4), noise);
  }
  return text;
}

}  // namespace

TEST_CASE("a file gives the same result however it is saved", "[readers]") {
  const Sample clean = sample(GENERATE("script", "litmus", "log", "shard", "trace"));
  const JsonResult expected = result_of(clean, clean.text);
  REQUIRE(expected.status == 0);
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const JsonResult result = result_of(clean, as_someone_saves_it(clean, random));
    CAPTURE(clean.command, round, result.err);
    REQUIRE(result.rows == expected.rows);
  }
}

TEST_CASE("a damaged file gets a verdict, or an error with its file and line", "[readers]") {
  const Sample clean = sample(GENERATE("script", "litmus", "log", "shard", "trace"));
  Random random(2);
  unsigned refused = 0;
  for (int round = 0; round < 200; ++round) {
    const JsonResult result = result_of(clean, damaged(clean.text, random));
    CAPTURE(clean.command, round, result.err);
    REQUIRE(result.summary.at("ok") == (result.status == 0));
    if (result.status != 2) continue;
    ++refused;
    REQUIRE_THAT(lines_of(result.err).front(),
                 Catch::Matchers::Matches("[^:]*test.hearth:[0-9]+: [\\s\\S]+"));
  }
  CHECK(refused > 50);
}

TEST_CASE("a coverage file gives the same counts however it is saved, or an error", "[readers]") {
  const Sample clean{{"merge"}, read_file(source_path("tb/logs/coverage-version-1.json")), false};
  const auto reread = [](const std::string& text) {
    explore::Coverage coverage;
    read_coverage_file(ScratchFile(text).path(), coverage);
    return coverage_file_text(coverage);
  };
  Random random(3);
  unsigned refused = 0;
  for (int round = 0; round < 200; ++round) {
    REQUIRE(reread(as_someone_saves_it(clean, random)) == clean.text);
    try {
      reread(damaged(clean.text, random));
    } catch (const InputError& error) {
      ++refused;
      REQUIRE_THAT(error.what(), Catch::Matchers::ContainsSubstring("test.hearth:"));
    }
  }
  CHECK(refused > 50);
}

TEST_CASE("an input without an end is refused", "[readers]") {
  const CommandResult result = hearth(
      {GENERATE("run", "explore", "litmus", "check", "replay", "merge", "coverage"), "/dev/zero"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Matchers::ContainsSubstring("/dev/zero:1: "));
}

TEST_CASE("an output that cannot be written is an error", "[readers]") {
  const auto* option = GENERATE("--log", "--axe", "--junit", "--coverage", "--wave");
  CAPTURE(option);
  CHECK(hearth({"run", source_path("tb/scripts/race.hearth"), option, "/dev/full"}).status == 2);
  CHECK(hearth({"random", "--ops", "100", option, "/dev/full"}).status == 2);
}

TEST_CASE("an output that runs out of room is an error", "[readers]") {
  const auto* option = GENERATE("--log", "--axe", "--coverage", "--wave");
  const ScratchFile file;
  rlimit before{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
  const rlimit small{.rlim_cur = 2000, .rlim_max = before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
  const CommandResult result = hearth({"random", "--ops", "1000", option, file.path()});
  REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
  REQUIRE(std::signal(SIGXFSZ, handler) == SIG_IGN);
  CAPTURE(option);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Matchers::ContainsSubstring(file.path()));
}

}  // namespace hearth::test
