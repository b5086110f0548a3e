#include "report/bench_report.hpp"

#include <fmt/format.h>

#include "report/table.hpp"

namespace hearth {

std::string bench_table(std::span<const Measurement> measurements) {
  std::vector<TableRow> rows{{"metric", "config", "Hearth", "", "", ""}};
  bool published = false;
  for (const auto& [metric, setting, value] : measurements) {
    TableRow& row = rows.emplace_back(TableRow{std::string(metric->name), setting.config.name,
                                               fmt::format("{:.3g}", value),
                                               std::string(metric->unit), "", ""});
    // Targets and peers say nothing about another system.
    if (setting.config.name != metric->config || setting.caches != setting.config.caches) continue;
    rows[0][4] = "target";
    rows[0][5] = "best open peer";
    row[4] = fmt::format("{} {}{}", metric->lower_is_better ? "<=" : ">=", metric->target,
                         metric->met_by(value) ? "" : " MISSED");
    row[5] = metric->peer;
    published |= metric->peer.ends_with('*');
  }
  return aligned(rows) +
         (published ? "* Published figures. Those designs move a whole line per message.\n" : "");
}

}  // namespace hearth
