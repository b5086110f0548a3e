#include <fmt/format.h>

#include "draw/output.hpp"
#include "draw/text.hpp"

namespace hearth::draw {
namespace {

std::string table_row(const std::vector<Cell>& cells, const std::string& remarks) {
  std::string text;
  for (const Cell& cell : cells) {
    text += fmt::format("| {0}{1}{0} ", cell.changed ? "**" : "", markdown_text(cell.text));
  }
  return fmt::format("{}| {} |\n", text, markdown_text(remarks));
}

}  // namespace

std::string markdown_text(const Drawing& drawing, const std::string& picture) {
  const std::vector<Cell> heading = drawing.heading(true);
  std::string text =
      fmt::format("## {}\n\n{}\n\n![The lanes and the table]({})\n\n{}",
                  markdown_text(drawing.title), markdown_text(joined(drawing.assumptions, " ")),
                  url_text(picture), table_row(heading, "remarks"));
  for (std::size_t column = 0; column <= heading.size(); ++column) text += "|---";
  text += "|\n";
  for (const Row& row : drawing.rows) text += table_row(drawing.cells(row, true), row.remarks());
  text += '\n';
  for (const Verdict& verdict : drawing.conclusions()) {
    text += fmt::format("- {0}{1}{0}\n", verdict.holds ? "" : "**", markdown_text(verdict.text));
  }
  return text;
}

}  // namespace hearth::draw
