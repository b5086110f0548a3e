#include "report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "draw/text.hpp"

namespace hearth {

using draw::xml_text;
using Verdict = TestCase::Verdict;

std::string junit_text(const std::string& suite, std::span<const TestCase> cases) {
  std::string body;
  double seconds = 0;
  for (const TestCase& each : cases) {
    seconds += each.seconds;
    body += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", xml_text(suite),
                        xml_text(each.name), each.seconds);
    if (each.verdict == Verdict::Passed) {
      body += "/>\n";
      continue;
    }
    std::string details;
    std::istringstream lines(each.details);
    for (std::string line; std::getline(lines, line);) details += xml_text(line) + '\n';
    body += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                        each.verdict == Verdict::Failed ? "failure" : "error",
                        details.substr(0, details.find('\n')), details);
  }
  return fmt::format(
      R"({}
  <testsuite name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
      kJunitStart, xml_text(suite), cases.size(),
      std::ranges::count(cases, Verdict::Failed, &TestCase::verdict),
      std::ranges::count(cases, Verdict::Unfinished, &TestCase::verdict), seconds, body);
}

}  // namespace hearth
