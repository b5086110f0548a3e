#include "support/generated_docs.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

#include "cli/written_file.hpp"
#include "support/command.hpp"

namespace hearth::test {

void check_generated(const std::string& page, const std::string& name, const std::string& text) {
  CAPTURE(page, name);
  std::string contents = read_file(source_path(page));
  const std::string opening = "<!-- begin " + name + " -->\n";
  const std::size_t opened = contents.find(opening);
  const std::size_t end = contents.find("<!-- end " + name + " -->", opened);
  REQUIRE(end != std::string::npos);
  const std::size_t begin = opened + opening.size();

  check_generated_file(page, contents.replace(begin, end - begin, text));
}

void check_generated_file(const std::string& file, const std::string& text) {
  if (std::getenv("HEARTH_WRITE_DOCS") != nullptr) write_file(source_path(file), text);
  INFO(file << " must be current; `make docs` rewrites it");
  CHECK((read_file(source_path(file)) == text));
}

}  // namespace hearth::test
