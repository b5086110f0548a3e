#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cli/command_line.hpp"
#include "support/json_command.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string programs(const std::string& name) {
  return source_path("tb/explore/programs/" + name + ".hearth");
}

}  // namespace

TEST_CASE("two pairs of programs give their known counts, on the model and the RTL", "[explore]") {
  unsigned states = 0;
  unsigned transitions = 0;
  for (const auto& [name, interleavings] :
       {std::pair("upgrade-and-store", 426), std::pair("two-upgrades", 11'844)}) {
    const JsonResult result = hearth_json({"explore", programs(name), "--rtl"});
    const Json& summary = result.summary;
    REQUIRE(result.status == 0);
    CHECK(summary.at("interleavings") == interleavings);
    CHECK(summary.at("terminals") == 2);
    CHECK(summary.at("rtl").at("interleavings") == interleavings);
    CHECK(summary.at("rtl").at("transitions") == summary.at("transitions"));
    states += summary.at("states").get<unsigned>();
    transitions += summary.at("transitions").get<unsigned>();
  }
  CHECK(states == 216);
  CHECK(transitions == 352);
}

TEST_CASE("all twelve option sets pass with three caches", "[explore]") {
  const JsonResult result = hearth_json({"explore", "--options", "each", "--caches", "3"});
  CHECK(result.status == 0);
  CHECK(result.rows.size() == 12);
  for (const Json& row : result.rows) {
    CHECK(row.at("ok") == true);
    CHECK(row.at("states") > 300'000);
  }
}

TEST_CASE("two lines pass with one way, one slot and buffers of one message", "[explore]") {
  for (const char* config : {"msi", "tiny"}) {
    const JsonResult result = hearth_json({"explore", "--config", config, "--lines", "2"});
    CHECK(result.status == 0);
    CHECK(result.summary.at("states") > 100'000);
  }
}

TEST_CASE("the RTL takes every transition of one cache and the I/O port", "[explore]") {
  for (const char* config : {"msi", "tiny"}) {
    const JsonResult result =
        hearth_json({"explore", "--rtl", "--config", config, "--caches", "1"});
    REQUIRE(result.status == 0);
    CHECK(result.summary.at("rtl").at("transitions") == result.summary.at("transitions"));
  }
}

TEST_CASE("a counterexample is saved as a script that fails on the RTL too", "[explore]") {
  const ScratchFile saved;
  const JsonResult result =
      hearth_json({"explore", "--with", "stash-unrecorded", "--save", saved.path()});
  REQUIRE(result.status == 1);
  const Json& found = result.summary.at("counterexample");
  CHECK(found.at("moves") == 4);
  CHECK(found.at("script") == read_file(saved.path()));

  const JsonResult replayed = hearth_json({"run", saved.path()});
  CHECK(replayed.status == 1);
  CHECK(replayed.summary.at("failure").at("rule") == found.at("rule"));
}

TEST_CASE("the memory limit stops the search, and that is no pass", "[explore]") {
  const JsonResult result = hearth_json({"explore", "--caches", "4", "--memory", "2"});
  CHECK(result.status == 2);
  CHECK(result.summary.at("ok") == false);
  CHECK(result.summary.at("bytes") <= 2 << 20);
  CHECK_THAT(result.err, ContainsSubstring("memory limit"));
}

TEST_CASE("the explorer shows progress only on a terminal", "[explore]") {
  for (const bool terminal : {false, true}) {
    std::ostringstream out;
    std::ostringstream err;
    run_command_line({"explore", "--config", "msi"},
                     {.out = out, .err = err, .terminal = terminal});
    CHECK((err.str().find("still to expand") != std::string::npos) == terminal);
    CHECK_THAT(out.str(), ContainsSubstring("PASSED"));
  }
}

TEST_CASE("what the explorer cannot take exits 2 with the cause", "[explore]") {
  const ScratchFile steps("program C0: load X\nC1 load X\n");
  const ScratchFile fifth_cache("program C4: load X\n");
  const ScratchFile idle("caches 2\n");
  const std::string good = programs("two-upgrades");
  for (const auto& [arguments, cause] :
       std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"explore", steps.path()}, steps.path() + ":2:"},
           {{"explore", fifth_cache.path()}, ":1: the explorer takes only C0 to C3"},
           {{"explore", idle.path()}, "nothing to explore"},
           {{"explore", idle.path(), "--save", idle.path()}, "would overwrite"},
           {{"explore", "--options", "forwarder"}, "needs three_hop"},
           {{"explore", "--options", "owned"}, "unknown option 'owned'"},
           {{"explore", "--caches", "5"}, "--caches"},
           {{"explore", good, "--lines", "2"}, "excludes"},
           {{"explore", "--with", "stash-unrecorded", "--save", "/dev/full"}, "cannot write"}}) {
    const CommandResult result = hearth(arguments);
    CAPTURE(arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsSubstring(cause));
  }
}

}  // namespace hearth::test
