#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <list>
#include <map>
#include <sstream>

#include "stimulus/random.hpp"
#include "support/json_command.hpp"
#include "support/testbed.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;

JsonResult replay(const std::string& trace, std::vector<std::string> options = {}) {
  const ScratchFile file(trace, "trace.txt");
  options.insert(options.begin(), {"replay", file.path()});
  return hearth_json(options);
}

// MSI with LRU, as a course would have it written.
class Textbook {
 public:
  explicit Textbook(const Config& config)
      : config_(config), counts_(config.caches), sets_(config.caches) {}

  void access(unsigned cache, bool write, Line line) {
    ++counts_[cache][write ? "writes" : "reads"];
    Set& set = sets_[cache][line % config_.cache_sets()];
    const auto found = std::ranges::find(set, line, &Copy::line);
    const bool dirty = found != set.end() && found->dirty;
    if (found == set.end()) {
      ++counts_[cache][write ? "write_misses" : "read_misses"];
      if (set.size() == config_.cache.ways) {
        counts_[cache]["writebacks"] += set.back().dirty ? 1 : 0;
        set.pop_back();
      }
    } else {
      counts_[cache]["upgrades"] += write && !dirty ? 1 : 0;
      set.erase(found);
    }
    for (unsigned other = 0; other < config_.caches; ++other) snoop(other, write, line);
    set.push_front({line, dirty || write});
  }

  int count(unsigned cache, const std::string& key) { return counts_[cache][key]; }

 private:
  struct Copy {
    Line line;
    bool dirty;
  };
  using Set = std::list<Copy>;

  void snoop(unsigned cache, bool write, Line line) {
    Set& set = sets_[cache][line % config_.cache_sets()];
    const auto found = std::ranges::find(set, line, &Copy::line);
    if (found == set.end()) return;
    found->dirty = false;
    if (!write) return;
    set.erase(found);
    ++counts_[cache]["invalidations"];
  }

  Config config_;
  std::vector<std::map<std::string, int>> counts_;
  std::vector<std::map<Line, Set>> sets_;
};

}  // namespace

TEST_CASE("a serial replay counts as a textbook simulator does", "[replay][rtl]") {
  Textbook textbook(config_named("msi"));
  Random random(5);
  std::ostringstream trace;
  for (int access = 0; access < 5000; ++access) {
    const unsigned cache = random.below(4);
    const bool write = random.percent(30);
    const Address address = random.below(4096);  // the home holds it all
    trace << std::dec << cache << (write ? " w " : " r ") << std::hex << address << '\n';
    textbook.access(cache, write, address / 32);
  }
  const JsonResult result = replay(trace.str(), {"--config", "msi", "--serial"});
  REQUIRE(result.status == 0);
  for (unsigned cache = 0; cache < 4; ++cache) {
    REQUIRE(result.summary.at("caches").at(cache).size() == 7);
    for (const auto& [key, count] : result.summary.at("caches").at(cache).items()) {
      INFO(cache << ' ' << key);
      CHECK(count == textbook.count(cache, key));
      CHECK(count > 0);
    }
  }
}

TEST_CASE("false sharing is told from true sharing, and drawn", "[replay]") {
  std::string trace;
  for (int round = 0; round < 30; ++round)
    trace += "0 w 100\n1 w 104\n2 w 7ffe12345600\n3 r 7ffe12345600\n";
  const ScratchFile page({}, "lines.html");
  const JsonResult result = replay(trace, {"--serial", "--draw", page.path()});
  CHECK(result.summary.at("contended") == Json::parse(R"([
      {"address": "0x100", "transfers": 59, "false_sharing": true},
      {"address": "0x7ffe12345600", "transfers": 59, "false_sharing": false}])"));
  CHECK_THAT(read_file(page.path()), ContainsSubstring("0x7ffe12345600"));
  CHECK(replay(trace).summary.at("cycles") < result.summary.at("cycles"));
}

TEST_CASE("addresses that differ only above 32 bits stay apart", "[replay]") {
  const JsonResult result = replay("0 r 100000040\n0 r 40\n0 r 0X100000040\n", {"--serial"});
  CHECK(result.summary.at("caches").at(0).at("read_misses") == 2);
}

TEST_CASE("a wrong trace exits 2 with its line", "[replay]") {
  const auto [line, cause] =
      GENERATE(table<std::string, std::string>({{"0 x 10", "r or w"},
                                                {"0 r", "hex address"},
                                                {"0 r 1g", "hex address"},
                                                {"0 r 10 4", "hex address"},
                                                {"0 r 10000000000000000", "hex address"},
                                                {"4 r 10", "small has no cache 4"}}));
  const JsonResult result = replay("0 r 0\n" + line);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("trace.txt:2: ") && ContainsSubstring(cause));
}

}  // namespace hearth::test
