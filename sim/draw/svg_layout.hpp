// Where things go in a picture: the lanes on the left, and each step's cells on the same row.
#pragma once

#include <string_view>
#include <vector>

#include "draw/drawing.hpp"

namespace hearth::draw {

inline constexpr int kMargin = 16;
inline constexpr int kRowHeight = 32;
inline constexpr int kLabelSize = 13;
inline constexpr int kRemarkSize = 11;
inline constexpr int kLabelGap = 7;  // from a badge
inline constexpr int kCellPadding = 9;

// In Helvetica or a font with its metrics, erring on the wide side.
int text_width(std::string_view text, int size, bool bold = false);

// A step's mark on its lane; only a numbered step and an access have text in it.
std::string_view badge_text(const Row& row);
int badge_radius(const Row& row);
// Under the label.
std::string remark_of(const Row& row);
// A label stands where its arrow does not come from.
bool labelled_on_the_right(const Row& row);

struct Layout {
  explicit Layout(const Drawing& drawing);

  std::vector<int> lanes;    // their middles, memory's last
  std::vector<int> columns;  // their left edges, and then the last one's right edge
  int width = 0;
};

}  // namespace hearth::draw
