#include <fmt/format.h>

#include <algorithm>

#include "draw/output.hpp"
#include "draw/text.hpp"

namespace hearth::draw {
namespace {

constexpr std::size_t kWidthOfLanes = 48;  // shared among them, within these two limits
constexpr std::size_t kWidestLane = 12;
constexpr std::size_t kNarrowestLane = 4;

// Parameters of the terminal's Select Graphic Rendition sequence.
constexpr std::string_view kPlain;
constexpr std::string_view kBold = "1";
constexpr std::string_view kChanged = "1;33";
constexpr std::string_view kSerializes = "1;36";
constexpr std::string_view kGood = "32";
constexpr std::string_view kBad = "1;31";

class Terminal {
 public:
  Terminal(const Drawing& drawing, bool colour)
      : drawing_(&drawing),
        colour_(colour),
        pitch_(std::clamp(kWidthOfLanes / drawing.lanes.size(), kNarrowestLane, kWidestLane)) {}

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("{}\n{}\n\n", painted(printable(drawing_->title), kBold),
                                   joined(drawing_->assumptions, " "));
    if (drawing_->rows.empty()) return text;
    text += lanes() + '\n' + table() + '\n';
    for (const Verdict& verdict : drawing_->conclusions()) {
      text += painted(printable(verdict.text), verdict.holds ? kGood : kBad) + '\n';
    }
    return text;
  }

 private:
  [[nodiscard]] std::string painted(const std::string& text, std::string_view style) const {
    return colour_ && !style.empty() ? fmt::format("\033[{}m{}\033[0m", style, text) : text;
  }

  [[nodiscard]] std::string picture_of(const Row& row) const {
    std::string picture((drawing_->lanes.size() * pitch_) + 1, ' ');
    for (std::size_t at = 0; at < picture.size(); at += pitch_) picture[at] = '|';
    const std::size_t here = drawing_->lane_of(row.node) * pitch_;
    const std::size_t source = drawing_->lane_of(row.source) * pitch_;
    if (row.kind == RowKind::Delivery && source != here) {
      const std::size_t left = std::min(here, source);
      const std::size_t length = std::max(here, source) - left - 1;
      const std::string number = row.step == "-" ? "" : row.step;
      if (length >= number.size() + 2) {
        picture.replace(left + 1, length, fmt::format("{:-^{}}", number, length));
      } else {
        picture.replace(left + 1, length, length, '-');
      }
      picture[here > source ? here - 1 : here + 1] = here > source ? '>' : '<';
    } else {
      picture[here] = row.kind == RowKind::Access ? 'L' : '+';
    }
    if (row.serializes) picture[here] = 'O';
    return picture;
  }

  [[nodiscard]] std::string lanes() const {
    std::string text = "  ";
    for (const Node node : drawing_->lanes) text += fmt::format("{:<{}}", node_name(node), pitch_);
    text = painted(text + "memory", kBold) + '\n';
    for (const Row& row : drawing_->rows) {
      if (row.node == kNobody) continue;
      const bool names_line = drawing_->lines.size() > 1 && row.kind != RowKind::Access;
      const std::string label = row.kind == RowKind::Note ? '[' + row.label + ']' : row.label;
      const std::string remarks = row.remarks();
      const std::string_view style = row.serializes ? kSerializes : kPlain;
      text += "  " +
              painted(fmt::format("{}  {}{}{}", picture_of(row), names_line ? row.line + ": " : "",
                                  label, remarks.empty() ? "" : "  (" + remarks + ')'),
                      row.failed ? kBad : style);
      text += '\n';
    }
    return text;
  }

  // A changed cell has a star before it.
  [[nodiscard]] std::string table() const {
    std::vector<std::vector<Cell>> rows{drawing_->heading(true)};
    for (const Row& row : drawing_->rows) {
      rows.push_back(drawing_->cells(row, true));
      if (row.serializes) rows.back().front().text = '(' + row.step + ')';
    }
    std::vector<std::size_t> widths(rows.front().size());
    for (const std::vector<Cell>& row : rows) {
      for (std::size_t column = 0; column + 1 < row.size(); ++column) {
        widths[column] = std::max(widths[column], row[column].text.size() + 1);
      }
    }
    std::string text;
    for (const std::vector<Cell>& row : rows) {
      std::string line;
      for (std::size_t column = 0; const Cell& cell : row) {
        const std::size_t width = std::max(widths[column++], cell.text.size());
        line += cell.changed ? painted('*' + cell.text, kChanged) : ' ' + cell.text;
        line.append(width - cell.text.size(), ' ');
      }
      text += painted(line.substr(1), text.empty() ? kBold : kPlain) + '\n';
    }
    return text;
  }

  const Drawing* drawing_;
  bool colour_;
  std::size_t pitch_;
};

}  // namespace

std::string terminal_text(const Drawing& drawing, bool colour) {
  return Terminal(drawing, colour).text();
}

}  // namespace hearth::draw
