// Runs the hearth program with --json.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/command.hpp"

namespace hearth::test {

using Json = nlohmann::json;

struct JsonResult {
  int status = 0;
  std::vector<Json> rows;  // without the last
  Json summary;
  std::string err;
};

// Throws unless every line of the standard output is JSON, and there is one.
inline JsonResult hearth_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const CommandResult result = hearth(arguments);
  std::vector<Json> rows;
  for (const std::string& line : lines_of(result.out)) rows.push_back(Json::parse(line));
  const Json summary = rows.at(rows.size() - 1);
  rows.pop_back();
  return {.status = result.status, .rows = rows, .summary = summary, .err = result.err};
}

}  // namespace hearth::test
