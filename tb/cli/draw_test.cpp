#include <fmt/format.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <regex>

#include "support/generated_docs.hpp"
#include "support/json_command.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// In the terminal if there is no suffix.
std::string drawn(const std::string& script, const std::string& suffix) {
  const ScratchFile output({}, "drawing" + suffix);
  const CommandResult result =
      suffix.empty() ? hearth({"run", script}) : hearth({"run", script, "--draw", output.path()});
  CAPTURE(script, result.err);
  REQUIRE(result.status == 0);
  return suffix.empty() ? result.out : read_file(output.path());
}

// The words of any of the outputs, one space apart.
std::string words_of(std::string text) {
  text = std::regex_replace(text, std::regex("<[^>\\n]*>|[|*\\n]"), " ");
  text = std::regex_replace(text, std::regex("\\\\"), "");
  return std::regex_replace(text, std::regex(" +"), " ");
}

}  // namespace

TEST_CASE("the dirty read gives the same table in all four outputs", "[draw]") {
  const std::string words = words_of(drawn(source_path("tb/scripts/gallery/dirty-read.hearth"),
                                           GENERATE("", ".svg", ".md", ".html")));
  CAPTURE(words);
  std::size_t place = 0;
  for (const char* row :
       {"M/1 I/- exclusive(C0) 0 C0: 1", "M/1 IS^D/- exclusive(C0), pend GetS C1 0 C0: 1",
        "S/1 IS^D/- exclusive(C0), pend GetS C1 0 C0: 1", "S/1 S/1 S{C0,C1} 1 C0, C1, memory: 1"}) {
    CAPTURE(row);
    place = words.find(row, place);
    REQUIRE(place != std::string::npos);
  }
  for (const char* part :
       {"H writes memory", "Data(1) in flight", "grant delivered", "SWMR holds", "ata value holds"})
    CHECK_THAT(words, ContainsSubstring(part));
}

TEST_CASE("each broken ending is rejected by its own check", "[draw]") {
  const auto [row, swmr, data_value] =
      GENERATE(table<std::string, bool, bool>({{"C0 S/1, C1 S/1, memory 1, last 1", true, true},
                                               {"c0 m/1, c1 i, Memory 0, last 1", true, true},
                                               {"C0 S/1, C1 S/1, memory 0, last 1", true, false},
                                               {"C0 M/1, C1 S/0, memory 0, last 1", false, false},
                                               {"C0 I, C1 S/0, memory 0, last 1", true, false},
                                               {"C0 M/1, C1 S/1, memory 0, last 1", false, true},
                                               {"C0 O/1, C1 S/1, memory 0, last 1", true, true},
                                               {"C0 O/1, C1 O/1, memory 0, last 1", false, true},
                                               {"C0 E/1, C1 I, memory 0, last 1", true, false},
                                               {"C0 F/1, C1 F/1, memory 1, last 1", false, true}}));
  const JsonResult result = hearth_json({"check", "--row", row});
  CAPTURE(row);
  CHECK(result.summary.at("swmr") == swmr);
  CHECK(result.summary.at("data_value") == data_value);
  CHECK(result.status == (swmr && data_value ? 0 : 1));
}

TEST_CASE("a row that cannot be judged exits 2", "[draw]") {
  const auto* row = GENERATE("", "C0 S/1, memory 1", "C0 S, memory 1, last 1",
                             "C0 Q/1, memory 1, last 1", "C0 S/1, C0 I, memory 1, last 1");
  CHECK(hearth({"check", "--row", row}).status == 2);
}

TEST_CASE("a file's name stays text in a drawing", "[draw]") {
  const ScratchFile script("C0 load X\ndrain\n", "<script>&[a](b).hearth");
  for (const char* suffix : {".svg", ".html", ".md"})
    CHECK_THAT(drawn(script.path(), suffix), !ContainsSubstring("<script>&"));
}

TEST_CASE("a counterexample is drawn", "[draw]") {
  const ScratchFile picture({}, "bug.svg");
  const CommandResult result = hearth({"review", "stash-unrecorded", "--draw", picture.path()});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, ContainsSubstring("newest"));
  CHECK_THAT(read_file(picture.path()), ContainsSubstring("SWMR"));
}

TEST_CASE("the manual's gallery is current", "[draw][docs]") {
  std::string page;
  for (const auto& [name, heading] : std::vector<std::pair<std::string, std::string>>{
           {"gallery/cold-write", "A cold write"},
           {"gallery/upgrade", "An upgrade"},
           {"gallery/dirty-read", "A dirty read in four hops"},
           {"gallery/dirty-read-three-hops", "A dirty read in three hops"},
           {"race", "Three caches race"},
           {"gallery/eviction-crosses-forward", "An eviction crosses a forward"},
           {"gallery/stash-taken", "A stash is taken"},
           {"gallery/stash-refused", "A stash is refused"}}) {
    const std::string script = "tb/scripts/" + name + ".hearth";
    const std::string picture = "pictures/" + name.substr(name.find('/') + 1) + ".svg";
    check_generated_file("docs/" + picture, drawn(source_path(script), ".svg"));
    const std::string comment = lines_of(read_file(source_path(script))).front().substr(2);
    page += fmt::format("## {0}\n\n{1} ([script](../{2}))\n\n![{0}]({3})\n\n", heading, comment,
                        script, picture);
  }
  check_generated("docs/gallery.md", "gallery", page);
}

}  // namespace hearth::test
