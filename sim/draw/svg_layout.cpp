#include "draw/svg_layout.hpp"

#include <algorithm>
#include <cctype>

#include "draw/text.hpp"

namespace hearth::draw {
namespace {

constexpr int kNarrowestGap = 72;
constexpr int kClearance = 16;  // between a label and the next lane
constexpr int kFromMemoryToTable = 36;

// In hundredths of the font's size.
int letter_width(char letter) {
  const auto among = [&](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  if (among(" ,.:;/()'-Iijlft")) return 34;
  if (among("MWmw^=")) return 90;
  return std::isupper(static_cast<unsigned char>(letter)) != 0 ? 72 : 62;
}

}  // namespace

int text_width(std::string_view text, int size, bool bold) {
  int width = 0;
  for (const char letter : text) width += letter_width(letter) + (bold ? 8 : 0);
  return ((width * size) + 99) / 100;
}

std::string_view badge_text(const Row& row) {
  const bool has_text = row.kind == RowKind::Access || row.kind == RowKind::Delivery;
  return has_text && row.step != "-" ? std::string_view(row.step) : std::string_view();
}

int badge_radius(const Row& row) {
  const auto letters = static_cast<int>(badge_text(row).size());
  return (letters == 0 ? 5 : std::max(10, (3 * letters) + 3)) + (row.serializes ? 4 : 0);
}

std::string remark_of(const Row& row) {
  return joined({row.serializes ? "serialization point" : "", row.remark}, "; ");
}

bool labelled_on_the_right(const Row& row) {
  return row.node == kHome || (row.kind == RowKind::Delivery && row.source < row.node);
}

Layout::Layout(const Drawing& drawing) {
  // Before each lane, memory's included.
  std::vector<int> gaps(drawing.lanes.size() + 1, kNarrowestGap);
  gaps.front() = 2 * kClearance;
  std::vector<int> widths;
  const auto fit = [&](const std::vector<Cell>& cells) {
    widths.resize(cells.size());
    for (std::size_t column = 0; const Cell& cell : cells) {
      int& width = widths[column++];
      width = std::max(width, text_width(cell.text, kLabelSize, true));
    }
  };
  fit(drawing.heading(false));
  for (const Row& row : drawing.rows) {
    fit(drawing.cells(row, false));
    if (row.node == kNobody) continue;
    const std::size_t gap = drawing.lane_of(row.node) + (labelled_on_the_right(row) ? 1 : 0);
    const int label = std::max(text_width(row.label, kLabelSize, row.kind == RowKind::Delivery),
                               text_width(remark_of(row), kRemarkSize));
    gaps[gap] =
        std::max(gaps[gap], badge_radius(row) + kLabelGap + label + (gap == 0 ? 0 : kClearance));
  }
  int x = kMargin;
  for (const int gap : gaps) lanes.push_back(x += gap);
  columns.push_back(x += kFromMemoryToTable);
  for (const int each : widths) columns.push_back(x += each + (2 * kCellPadding));
  width = x + kMargin;
}

}  // namespace hearth::draw
