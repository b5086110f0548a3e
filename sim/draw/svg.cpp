#include "draw/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

#include "draw/output.hpp"
#include "draw/svg_layout.hpp"
#include "draw/text.hpp"

namespace hearth::draw {
namespace {

constexpr int kHeadingHeight = 34;
constexpr int kLineOfText = 20;
constexpr int kBaseline = 5;  // below the middle of a line of text
constexpr int kArrowHead = 8;
constexpr std::array<std::string_view, 3> kClasses{"request", "forward", "response"};

struct Point {
  double x = 0;
  double y = 0;
};

std::string text_at(int x, int y, std::string_view style, std::string_view text) {
  return fmt::format(R"(<text x="{}" y="{}" class="{}">{}</text>)", x, y, style, xml_text(text));
}

std::string box(int x, int y, int width, int height, std::string_view style, int corner = 4) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" class="{}"/>)", x, y,
                     width, height, corner, style);
}

std::string disc(int x, int y, int radius, std::string_view style) {
  return box(x - radius, y - radius, 2 * radius, 2 * radius, style, radius);
}

// It stops `short_by` before `to`.
std::string arrow_shape(Point from, Point to, double short_by) {
  const double length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1.0);
  const Point along{(to.x - from.x) / length, (to.y - from.y) / length};
  const auto at = [&](double back, double aside) {
    return fmt::format("{:.0f} {:.0f}", to.x - (along.x * back) - (along.y * aside),
                       to.y - (along.y * back) + (along.x * aside));
  };
  const double base = short_by + kArrowHead;
  return fmt::format(R"(<path class="shaft" d="M{}L{}"/><path class="head" d="M{}L{}L{}Z"/>)",
                     at(length, 0), at(base - 1, 0), at(short_by, 0), at(base, 4), at(base, -4));
}

class Painter {
 public:
  explicit Painter(const Drawing& drawing) : drawing_(&drawing), layout_(drawing) {}

  [[nodiscard]] Picture picture() const {
    const int height = static_cast<int>(drawing_->rows.size()) * kRowHeight;
    std::string markup;
    for (const int x : layout_.lanes) {
      markup += fmt::format(R"(<path class="lane" d="M{} 0V{}"/>)", x, height);
    }
    markup += '\n';
    // Rows lie in two layers, with the arrows between them.
    for (const Row& row : drawing_->rows) {
      markup += fmt::format("<g class=\"row\" data-row=\"{}\" aria-label=\"{}\">{}{}</g>\n", row.id,
                            xml_text(joined({row.step, row.event(), row.remarks()}, " · ")),
                            bars(row), cells(row));
    }
    for (const Arrow& arrow : drawing_->arrows) markup += arrow_of(arrow);
    for (const Row& row : drawing_->rows) {
      if (row.node == kNobody) continue;
      markup += fmt::format("<g data-row=\"{}\">{}{}</g>\n", row.id, badge(row), label(row));
    }
    return {layout_.width, {heading(), kHeadingHeight}, {markup, height}};
  }

 private:
  [[nodiscard]] const Row& row_with(std::size_t id) const {
    return *std::ranges::lower_bound(drawing_->rows, id, {}, &Row::id);
  }
  [[nodiscard]] int y_of(const Row& row) const {
    return (static_cast<int>(&row - drawing_->rows.data()) * kRowHeight) + (kRowHeight / 2);
  }
  [[nodiscard]] int x_of(Node node) const { return layout_.lanes[drawing_->lane_of(node)]; }

  [[nodiscard]] std::string heading() const {
    constexpr int kMiddle = kHeadingHeight / 2;
    std::string markup;
    for (std::size_t lane = 0; const int x : layout_.lanes) {
      const bool is_memory = lane == drawing_->lanes.size();
      const std::string name = is_memory ? "memory" : node_name(drawing_->lanes[lane++]);
      const int half = is_memory ? 32 : 20;
      markup += box(x - half, kMiddle - 12, 2 * half, 24, is_memory ? "node memory" : "node", 6) +
                text_at(x, kMiddle + kBaseline, "name", name);
    }
    for (std::size_t column = 0; const Cell& cell : drawing_->heading(false)) {
      markup += text_at(layout_.columns[column++] + kCellPadding, kMiddle + kBaseline, "column",
                        cell.text);
    }
    return markup + fmt::format("<path class=\"rule\" d=\"M{} {}H{}\"/>\n", layout_.columns.front(),
                                kHeadingHeight - 1, layout_.columns.back());
  }

  // With one line, a lane shows the permission that its cache holds until the next row.
  [[nodiscard]] std::string bars(const Row& row) const {
    if (drawing_->lines.size() > 1) return {};
    const int top = y_of(row) - (row.kind == RowKind::Start ? kRowHeight / 2 : 0);
    const int bottom = y_of(row) + (row.kind == RowKind::End ? kRowHeight / 2 : kRowHeight);
    const auto bar = [&](Node node, std::string_view style) {
      return box(x_of(node) - 4, top, 8, bottom - top, style, 0);
    };
    std::string markup = row.home_busy ? bar(kHome, "busy") : "";
    for (std::size_t lane = 0; lane < drawing_->caches(); ++lane) {
      const char permission = row.cells[lane].text.front();
      if (permission == 'I') continue;
      const bool writable = permission == 'M' || permission == 'E';
      markup += bar(drawing_->lanes[lane], writable ? "writable" : "readable");
    }
    return markup;
  }

  [[nodiscard]] std::string cells(const Row& row) const {
    const int y = y_of(row);
    const int left = layout_.columns.front();
    const bool frames = row.kind == RowKind::Start || row.kind == RowKind::End;
    std::string_view band = frames ? "band frame" : "band";
    if (row.failed) band = "band failed";
    std::string markup =
        box(left, y - (kRowHeight / 2) + 1, layout_.columns.back() - left, kRowHeight - 2, band);
    const std::vector<Cell> cells = drawing_->cells(row, false);
    for (std::size_t column = 0; const Cell& cell : cells) {
      const int x = layout_.columns[column++];
      const bool is_newest = column == cells.size();
      const bool warns = is_newest && row.only_in_flight;
      if (cell.changed && !is_newest) {
        markup += box(x + 3, y - 11, layout_.columns[column] - x - 6, 22, "mark");
      }
      std::string_view style = cell.changed ? "cell changed" : "cell";
      if (warns) style = "cell changed flying";
      if (column == 1 && row.serializes) style = "cell changed serializes";
      markup += text_at(x + kCellPadding, y + kBaseline, style, cell.text);
    }
    return markup;
  }

  [[nodiscard]] std::string arrow_of(const Arrow& arrow) const {
    const Row& last = row_with(arrow.to);
    const Point from{static_cast<double>(x_of(arrow.message.source)),
                     static_cast<double>(y_of(row_with(arrow.from)))};
    Point to{static_cast<double>(x_of(arrow.message.destination)), static_cast<double>(y_of(last))};
    const bool delivered = arrow.fate == Fate::Delivered;
    std::string label;
    if (!delivered) {
      // Each lane's messages stop at a distance of their own, so that their names stay apart.
      to.x += (from.x - to.x) * 0.4;
      label = text_at(static_cast<int>(to.x), static_cast<int>(to.y) + 13, "unfinished",
                      arrow.label + (arrow.fate == Fate::Lost ? " ✕" : ""));
    }
    return fmt::format(
        "<g class=\"arrow {}{}{}\" data-from=\"{}\" data-to=\"{}\" aria-label=\"{} "
        "{}→{}\">{}{}</g>\n",
        kClasses.at(static_cast<std::size_t>(class_of(arrow.message.kind))),
        arrow.message.has_data() ? " data" : "", delivered ? "" : " open", arrow.from,
        arrow.to + (arrow.fate == Fate::InFlight ? 1 : 0), arrow.label,
        node_name(arrow.message.source), node_name(arrow.message.destination),
        arrow_shape(from, to, delivered ? badge_radius(last) + 1 : 0), label);
  }

  [[nodiscard]] std::string badge(const Row& row) const {
    const int x = x_of(row.node);
    const int y = y_of(row);
    const int radius = badge_radius(row) - (row.serializes ? 4 : 0);
    const std::string_view text = badge_text(row);
    std::string markup = row.serializes ? disc(x, y, radius + 4, "ring") : "";
    if (row.kind == RowKind::Access) {
      markup += box(x - 9, y - 9, 18, 18, row.failed ? "badge wrong" : "badge access");
    } else {
      const bool wrong = row.failed || row.kind == RowKind::Fault;
      markup += disc(x, y, radius, wrong ? "badge wrong" : "badge");
    }
    if (text.empty()) return markup;
    return markup + text_at(x, y + 4,
                            row.kind == RowKind::Access && !row.failed ? "number dark" : "number",
                            text);
  }

  [[nodiscard]] std::string label(const Row& row) const {
    const bool right = labelled_on_the_right(row);
    const int x = x_of(row.node) + ((badge_radius(row) + kLabelGap) * (right ? 1 : -1));
    const std::string remark = remark_of(row);
    const int y = y_of(row) + (remark.empty() ? kBaseline : -1);
    const std::string side = right ? "" : " left";
    std::string markup;
    if (row.kind == RowKind::Note) {
      const int width =
          std::max(text_width(row.label, kLabelSize), text_width(remark, kRemarkSize));
      markup = box(x - 5, y_of(row) - 14, width + 10, remark.empty() ? 27 : 29, "note", 2);
    }
    const std::string_view kind = row.kind == RowKind::Delivery ? "halo message" : "halo";
    markup += text_at(x, y, std::string(row.kind == RowKind::Note ? "" : kind) + side, row.label);
    if (remark.empty()) return markup;
    return markup + text_at(x, y + 12,
                            fmt::format("remark{}{}{}", row.kind == RowKind::Note ? "" : " halo",
                                        row.serializes ? " serializes" : "", side),
                            remark);
  }

  const Drawing* drawing_;
  Layout layout_;
};

// Stacks bands and wrapped text.
class Sheet {
 public:
  explicit Sheet(int width) : width_(width) {}

  void place(const Band& band) {
    markup_ += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", y_, band.markup);
    y_ += band.height;
  }

  void write(std::string_view text, std::string_view style) {
    std::string line;
    const auto finish_line = [&] {
      markup_ += text_at(kMargin, y_ + 15, style, std::exchange(line, {})) + '\n';
      y_ += kLineOfText;
    };
    for (const auto part : std::views::split(text, ' ')) {
      const std::string word(part.begin(), part.end());
      if (!line.empty() && text_width(line + word, kLabelSize + 1, true) > width_) finish_line();
      line += (line.empty() ? "" : " ") + word;
    }
    finish_line();
  }

  void skip(int height) { y_ += height; }

  [[nodiscard]] std::string document() const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" width=\"{0}\" height=\"{1}\" "
        "viewBox=\"0 0 {0} {1}\">\n<style>{2}</style>\n{3}\n{4}</svg>\n",
        width_, y_, svg_style(), box(0, 0, width_, y_, "paper", 8), markup_);
  }

 private:
  int width_;
  int y_ = 0;
  std::string markup_;
};

}  // namespace

Picture picture_of(const Drawing& drawing) { return Painter(drawing).picture(); }

Band legend() {
  constexpr int kMiddle = 12;
  std::string markup;
  int x = kMargin;
  const auto entry = [&](const std::string& shape, int width, std::string_view text) {
    markup += shape + text_at(x + width + 5, kMiddle + 4, "remark", text);
    x += width + text_width(text, kRemarkSize) + 18;
  };
  const auto arrow = [&](std::string_view style, std::string_view text) {
    const auto left = static_cast<double>(x);
    entry(fmt::format(R"(<g class="{}">{}</g>)", style,
                      arrow_shape({left, kMiddle}, {left + 24, kMiddle}, 0)),
          24, text);
  };
  const auto swatch = [&](std::string_view style, std::string_view text) {
    entry(box(x, kMiddle - 7, 8, 14, style, 0), 8, text);
  };
  for (const std::string_view each : kClasses) arrow(each, each);
  arrow("response data", "with data");
  swatch("writable", "may write");
  swatch("readable", "may read");
  swatch("busy", "H is busy");
  entry(box(x, kMiddle - 7, 18, 14, "mark"), 18, "changed");
  return {markup + '\n', 2 * kMiddle};
}

std::string_view svg_style() {
  return R"(
.picture text{font-family:Helvetica,Arial,"Liberation Sans",sans-serif;font-size:13px;fill:#1f2933}
.paper{fill:#fff}
.picture .title{font-size:16px;font-weight:bold}
.picture .assumed,.picture .cell{fill:#5c6773}
.node{fill:#1f2933}.memory{fill:#6b7785}
.picture .name{fill:#fff;font-weight:bold;text-anchor:middle}
.picture .column,.picture .message{font-weight:bold}
.lane{stroke:#c9d1da;stroke-width:1.5}.rule{stroke:#1f2933}
.writable{fill:#f6b26b}.readable{fill:#a5cdf2}.busy{fill:#c9d1da}
.band{fill:#fff;fill-opacity:0}.frame{fill:#eef1f5;fill-opacity:1}.failed{fill:#fde3e3;fill-opacity:1}
.mark{fill:#fff0b8}.note{fill:#f3efe2;stroke:#cdc4a5}
.picture .changed{fill:#1f2933;font-weight:bold}
.picture .flying{fill:#12805c}
.request{color:#1c64c4}.forward{color:#c9500c}.response{color:#12805c}
.shaft{stroke:currentColor;stroke-width:1.3;fill:none}.head{fill:currentColor}
.data .shaft{stroke-width:3}.open .shaft{stroke-dasharray:5 4}
.badge{fill:#1f2933}.access{fill:#fff;stroke:#1f2933;stroke-width:1.5}.wrong{fill:#c81e1e}
.ring{fill:#fff;stroke:#9327b8;stroke-width:2}
.picture .number{fill:#fff;font-size:11px;font-weight:bold;text-anchor:middle}
.picture .dark{fill:#1f2933}
.picture .remark{font-size:11px;fill:#5c6773}
.picture .serializes{fill:#9327b8}
.picture .unfinished{font-size:11px;fill:currentColor;text-anchor:middle}
.halo,.unfinished{stroke:#fff;stroke-width:4;stroke-linejoin:round;paint-order:stroke}
.left{text-anchor:end}
.picture .holds{fill:#12805c}.picture .fails{fill:#c81e1e;font-weight:bold}
)";
}

std::string svg_text(const Drawing& drawing) {
  const Picture picture = picture_of(drawing);
  Sheet sheet(std::max(picture.width, kLegendWidth));
  sheet.skip(12);
  sheet.write(drawing.title, "title");
  sheet.write(joined(drawing.assumptions, " "), "assumed");
  sheet.skip(6);
  sheet.place(picture.heading);
  sheet.place(picture.rows);
  sheet.skip(8);
  for (const Verdict& verdict : drawing.conclusions()) {
    sheet.write(verdict.text, verdict.holds ? "holds" : "fails");
  }
  sheet.skip(4);
  sheet.place(legend());
  sheet.skip(8);
  return sheet.document();
}

}  // namespace hearth::draw
