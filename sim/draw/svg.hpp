// The parts of a picture, which an SVG file stacks and the HTML page places by itself.
#pragma once

#include <string>
#include <string_view>

#include "draw/drawing.hpp"

namespace hearth::draw {

// SVG elements that begin at y = 0.
struct Band {
  std::string markup;
  int height = 0;
};

struct Picture {
  int width = 0;
  Band heading;  // the names of lanes and columns
  // Each row is a `g.row` with data-row, its id; each arrow a `g.arrow` with data-from and data-to.
  Band rows;
};

Picture picture_of(const Drawing& drawing);
inline constexpr int kLegendWidth = 800;
Band legend();
std::string_view svg_style();

}  // namespace hearth::draw
