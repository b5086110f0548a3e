#pragma once

#include <string>

namespace hearth::test {

// Fails unless `text` stands between "<!-- begin NAME -->" and "<!-- end NAME -->" in the page,
// whose path starts at the checkout. Under `make docs` it writes the text there instead.
// Tag the test [docs].
void check_generated(const std::string& page, const std::string& name, const std::string& text);
// The same for a whole file.
void check_generated_file(const std::string& file, const std::string& text);

}  // namespace hearth::test
