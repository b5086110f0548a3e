// Text for the outputs. A title holds a file's name, which may be any bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hearth::draw {

// Leaves out the empty parts.
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

// With '?' for control characters and for whatever is not UTF-8.
std::string printable(std::string_view text);
std::string xml_text(std::string_view text);
std::string markdown_text(std::string_view text);
std::string url_text(std::string_view text);

}  // namespace hearth::draw
