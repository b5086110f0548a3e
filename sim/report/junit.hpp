// Test results in the XML that CI servers read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace hearth {

inline constexpr std::string_view kJunitStart =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>";

struct TestCase {
  enum class Verdict : std::uint8_t { Passed, Failed, Unfinished };

  std::string name;
  double seconds = 0;
  Verdict verdict = Verdict::Passed;
  std::string details{};  // its first line is the message
};

std::string junit_text(const std::string& suite, std::span<const TestCase> cases);

}  // namespace hearth
