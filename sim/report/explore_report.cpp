#include "report/explore_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "draw/counted.hpp"
#include "model/features.hpp"
#include "report/table.hpp"

namespace hearth {

using explore::Exploration;

namespace {

constexpr double kMebibyte = 1 << 20;

std::string grouped(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string paths_text(std::optional<std::uint64_t> count) {
  return count ? grouped(*count) : "more than 2^64";
}

std::string indented(const std::vector<TableRow>& rows) {
  std::vector<TableRow> shifted = rows;
  for (TableRow& row : shifted) row.insert(row.begin(), "");
  return aligned(shifted);
}

std::string protocol_text(const Exploration& exploration) {
  return "options " + spec::options_text(exploration.problem.script.config.protocol) +
         (exploration.extension.empty() ? "" : ", with " + exploration.extension);
}

void add_program_rows(const Exploration& exploration, std::vector<TableRow>& rows) {
  const explore::Verdict& verdict = exploration.verdict;
  rows.push_back({"interleavings", paths_text(verdict.interleavings)});
  rows.push_back({"terminal states", grouped(verdict.counts.terminals)});
  for (const explore::World& world : verdict.endings)
    rows.push_back({"", ending_text(exploration.problem, world)});
  if (verdict.counts.terminals > verdict.endings.size()) rows.push_back({"", "..."});
}

void add_rtl_rows(const Exploration& exploration, const explore::RtlVerdict& rtl,
                  std::vector<TableRow>& rows) {
  const std::uint64_t all = exploration.verdict.counts.transitions;
  rows.push_back({"RTL transitions",
                  fmt::format("{} of {}, in {} from {}", grouped(rtl.transitions), grouped(all),
                              counted(rtl.moves, "move"), counted(rtl.resets, "reset"))});
  if (rtl.failure) return;
  if (rtl.deferred != 0)
    rows.push_back({"", grouped(rtl.deferred) +
                            " more waited for a miss on another line, and then completed"});
  if (const std::uint64_t left = all - rtl.transitions - rtl.deferred; left != 0) {
    rows.push_back(
        {"", grouped(left) + " take, or lie behind, a choice that the RTL made otherwise"});
  }
  if (exploration.problem.has_programs())
    rows.push_back({"RTL interleavings", paths_text(rtl.interleavings)});
}

std::string cells_text(const std::string& heading, const std::vector<explore::Cell>& cells) {
  if (cells.empty()) return {};
  std::vector<TableRow> rows{{heading, "event", "if"}};
  for (const auto& [state, event, guard] : cells) rows.push_back({state, event, guard});
  return indented(rows);
}

}  // namespace

std::string progress_text(const explore::Counts& counts) {
  return fmt::format("depth {}: {}, {} still to expand, {:.0f} MiB", counts.depth,
                     counted(counts.states, "state"), grouped(counts.states - counts.expanded),
                     static_cast<double>(counts.bytes) / kMebibyte);
}

std::string exploration_text(const Exploration& exploration) {
  const explore::Problem& problem = exploration.problem;
  const explore::Verdict& verdict = exploration.verdict;
  const explore::Counts& counts = verdict.counts;
  std::vector<TableRow> rows{
      {"states", grouped(counts.states)},
      {"transitions", grouped(counts.transitions)},
      {"depth", grouped(counts.depth)},
      {"rules fired",
       fmt::format("{} of {}", std::ranges::count(verdict.fired, true), verdict.fired.size())},
      {"memory", fmt::format("{:.1f} MiB", static_cast<double>(counts.bytes) / kMebibyte)}};
  if (problem.has_programs() && verdict.passed()) add_program_rows(exploration, rows);
  if (exploration.rtl) add_rtl_rows(exploration, *exploration.rtl, rows);
  std::string text =
      fmt::format("{}: {}, {}, {} ({})\n{}",
                  problem.has_programs() ? problem.script.file : "any operation at any time",
                  counted(problem.script.caches, "cache"), counted(problem.lines().size(), "line"),
                  problem.script.config.name, protocol_text(exploration), indented(rows));
  if (exploration.passed()) {
    text +=
        fmt::format("PASSED  in {:.1f} s: the invariants hold, and every request can finish{}\n",
                    exploration.seconds + exploration.rtl_seconds,
                    exploration.rtl ? "; the RTL agrees with the model" : "");
  }
  return text;
}

std::string exploration_failure_text(const Exploration& exploration) {
  if (const auto report = report_failure(exploration)) return failure_text(*report);
  const explore::Verdict& verdict = exploration.verdict;
  if (verdict.counterexample) return "FAILED  " + verdict.counterexample->text + '\n';
  return fmt::format("STOPPED  {} after {}, so nothing is proved; raise --memory or explore less\n",
                     verdict.stopped.value_or(""), counted(verdict.counts.states, "state"));
}

std::optional<FailureReport> report_failure(const Exploration& exploration) {
  if (!exploration.rtl || !exploration.rtl->failure) return std::nullopt;
  const Failure& failure = exploration.rtl->failure->failure;
  return FailureReport{
      .failure = failure,
      .line = failure.line ? exploration.problem.script.names.name(*failure.line) : "",
      .position = {},
      .statement = {},
      .command = {}};
}

std::string counterexample_text(const Exploration& exploration) {
  const std::optional<Script> script = exploration.counterexample();
  if (!script) return {};
  if (const auto& found = exploration.verdict.counterexample) {
    return fmt::format("# {}\n# The shortest way there: {} of the model ({}).\n{}", found->text,
                       counted(found->moves, "move"), protocol_text(exploration),
                       script_text(*script));
  }
  return "# The RTL fails at the end of this script.\n" + script_text(*script);
}

std::string ending_text(const explore::Problem& problem, const explore::World& world) {
  std::vector<std::string> lines;
  for (const spec::LineState& line : world.lines) {
    std::string text =
        fmt::format("{} = {}", problem.script.names.name(line.line), word_in(line.last_write));
    for (Node cache = 0; cache < problem.script.caches; ++cache) {
      const Permission permission = line.cache(cache).permission;
      if (permission != Permission::I)
        text += fmt::format(", {} in {}", node_name(cache), name(permission));
    }
    lines.push_back(text);
  }
  return fmt::format("{}", fmt::join(lines, "; "));
}

std::string review_text(const explore::Review& review) {
  std::string text = fmt::format("Review of {}, against {}\n", review.extension, review.base);
  std::vector<unsigned> failed;
  unsigned number = 0;
  for (const explore::ReviewStep& step : review.steps) {
    text += fmt::format("\n{}. {}\n", ++number, step.title);
    for (const explore::Evidence& table : step.tables) text += indented(table) + '\n';
    text += "  " + step.summary + '\n';
    for (const std::string& fault : step.faults) text += "  FAULT  " + fault + '\n';
    if (!step.faults.empty()) failed.push_back(number);
  }
  return text + (failed.empty()
                     ? "\nPASSED  all five steps\n"
                     : fmt::format("\nFAILED  step{} {}\n", failed.size() == 1 ? "" : "s",
                                   fmt::join(failed, ", ")));
}

std::string coverage_text(std::span<const explore::CoverageGaps> all) {
  std::string text;
  for (const explore::CoverageGaps& gaps : all) {
    text += fmt::format("options {}: {} of {} reachable cells\n", gaps.options,
                        gaps.reachable - gaps.unreached.size(), gaps.reachable);
    text += cells_text("unreached", gaps.unreached) +
            cells_text("reached, but not by the explorer", gaps.unexplored);
    if (gaps.unknown != 0)
      text += fmt::format("  left out: {} that this release does not have\n",
                          counted(gaps.unknown, "cell"));
  }
  return text;
}

}  // namespace hearth
