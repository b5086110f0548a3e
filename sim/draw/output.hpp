// The four outputs of a drawing.
#pragma once

#include <string>

#include "draw/drawing.hpp"

namespace hearth::draw {

// The lanes, the table and the end checks.
std::string terminal_text(const Drawing& drawing, bool colour);
std::string svg_text(const Drawing& drawing);
// `picture` is the path of the SVG, from where the Markdown lies.
std::string markdown_text(const Drawing& drawing, const std::string& picture);
std::string html_text(const Drawing& drawing);

}  // namespace hearth::draw
