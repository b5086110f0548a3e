#include "draw/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "draw/text.hpp"

namespace hearth::draw {

std::string Row::event() const {
  if (kind == RowKind::Delivery) {
    return fmt::format("{} {}->{}", label, node_name(source), node_name(node));
  }
  const bool names_its_node = node == kNobody || node == kHome || kind == RowKind::Fault;
  return names_its_node ? label : node_name(node) + ' ' + label;
}

std::string Row::remarks() const {
  return joined({serializes ? "serialization point" : "", remark, crossing, failed ? "FAILED" : ""},
                "; ");
}

std::size_t Drawing::lane_of(Node node) const {
  return static_cast<std::size_t>(std::ranges::find(lanes, node) - lanes.begin());
}

std::vector<Cell> Drawing::heading(bool with_event) const {
  Row names{.line = "line", .step = "step", .label = "event"};
  for (const std::string& column : columns) names.cells.push_back({column});
  return cells(names, with_event);
}

std::vector<Cell> Drawing::cells(const Row& row, bool with_event) const {
  std::vector<Cell> all{{row.step}};
  if (lines.size() > 1) all.push_back({row.line});
  if (with_event) all.push_back({row.event()});
  all.insert(all.end(), row.cells.begin(), row.cells.end());
  return all;
}

std::vector<Verdict> Drawing::conclusions() const {
  std::vector<Verdict> all;
  for (const Ending& ending : endings) {
    const std::string prefix = lines.size() > 1 ? ending.line + ": " : "";
    for (const Verdict& check : {ending.swmr, ending.data_value}) {
      all.push_back({check.holds, prefix + check.text});
    }
    if (!ending.writes.empty()) {
      all.push_back({true, fmt::format("{}Writes in the order {}.", prefix, ending.writes)});
    }
  }
  if (!failure.empty()) all.push_back({false, "FAILED " + failure});
  return all;
}

std::vector<Drawing> split_by_line(const Drawing& drawing) {
  std::vector<Drawing> parts(drawing.lines.size());
  std::map<std::string, Drawing*> of_line;
  for (std::size_t index = 0; Drawing& part : parts) {
    part.title = drawing.title;
    part.assumptions = drawing.assumptions;
    part.lanes = drawing.lanes;
    part.columns = drawing.columns;
    part.failure = drawing.failure;
    part.lines = {drawing.lines[index++]};
    of_line[part.lines.front()] = &part;
  }
  for (const Row& row : drawing.rows) of_line.at(row.line)->rows.push_back(row);
  for (const Arrow& arrow : drawing.arrows) of_line.at(arrow.line)->arrows.push_back(arrow);
  for (const Ending& ending : drawing.endings) of_line.at(ending.line)->endings.push_back(ending);
  return parts;
}

}  // namespace hearth::draw
