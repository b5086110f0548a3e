#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "harness/catalogue.hpp"
#include "report/config_report.hpp"
#include "support/generated_docs.hpp"
#include "support/json_command.hpp"

namespace hearth::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("configs lists what each file says, with small's values for the rest", "[configs]") {
  const JsonResult result = hearth_json({"configs"});
  CHECK(result.summary.at("configs") == result.rows.size());
  const std::string table = hearth({"configs"}).out;
  for (const std::string name : {"msi", "tiny", "small", "wide"}) {
    Json expected = Json::parse(read_file(source_path("configs/small.json")));
    expected.merge_patch(Json::parse(read_file(source_path("configs/" + name + ".json"))));
    expected["name"] = name;
    CHECK(std::ranges::count(result.rows, expected) == 1);
    CHECK_THAT(table, ContainsSubstring('\n' + name + ' '));
  }
}

TEST_CASE("the manual's table of configurations is current", "[configs][docs]") {
  std::vector<Config> named = built_in_configs();
  std::erase_if(named, [](const Config& config) {
    return !std::filesystem::exists(source_path("configs/" + config.name + ".json"));
  });
  check_generated("docs/commands.md", "configs", "```\n" + configs_table(named) + "```\n");
}

}  // namespace hearth::test
