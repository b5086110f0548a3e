#include "explore/shrinker.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "explore/scripting.hpp"
#include "run/script_player.hpp"

namespace hearth::explore {
namespace {

constexpr unsigned kOtherSeeds = 200;
constexpr std::uint64_t kOperationsForOtherSeeds = 200'000;
constexpr std::size_t kStepsKept = 20'000;
constexpr std::uint64_t kStatementsToPlay = 400'000;
constexpr unsigned kCostOfAReset = 50;  // in statements
constexpr std::array<std::size_t, 5> kTails{10, 40, 200, 1000, kStepsKept};

// The last steps of a run, and what memory held before each line's first.
struct Tail final : Observer {
  void stepped(std::uint64_t /*cycle*/, const Step& step, const Outcome& /*outcome*/,
               const Model& model) override {
    refused(step, model);
  }
  void refused(const Step& step, const Model& model) override {
    memory.try_emplace(step.line, model.backing(step.line));
    steps.push_back(step);
    if (steps.size() > kStepsKept) steps.pop_front();
  }

  std::deque<Step> steps;
  std::map<Line, LineData> memory;
};

// The operations that were under way at the failure are part of it, so a cut leaves some slack.
void shorten(Shrunk& best, std::uint64_t answered) {
  RandomRun trial = best.run;
  std::uint64_t spent = 0;
  const auto attempt = [&](std::uint64_t seed, std::uint64_t operations) {
    trial.workload.seed = seed;
    trial.workload.operations = operations;
    const RandomResult result = run_random(trial);
    spent += result.statistics.operations;
    if (!result.failure || result.failure->rule != best.failure.rule) return false;
    best.run = trial;
    best.failure = *result.failure;
    answered = result.statistics.operations;
    return true;
  };
  const auto cut = [&] {
    const WorkloadOptions whole = best.run.workload;
    for (std::uint64_t slack = 1; answered + slack < whole.operations; slack *= 4) {
      if (attempt(whole.seed, answered + slack)) break;
    }
  };
  cut();
  spent = 0;
  for (unsigned seed = 1; seed <= kOtherSeeds && spent < kOperationsForOtherSeeds; ++seed) {
    const std::uint64_t fewer = best.run.workload.operations / 2;
    if (fewer != 0 && attempt(seed, fewer)) cut();
  }
}

class ScriptShrinker {
 public:
  ScriptShrinker(const RandomRun& run, Failure failure)
      : failure_(std::move(failure)), blank_(run.workload.config) {
    blank_.caches = run.workload.caches;
    run_random(run, {}, {}, &tail_);
  }

  std::optional<Script> shrink() {
    std::optional<Script> shortest;
    // On its own line a fault needs its evictions spelt out; among all lines they come by
    // themselves.
    for (const bool one_line : {true, false}) {
      std::optional<Script> script = first_that_fails(one_line);
      if (!script) continue;
      while (remove_statements(*script) || merge_deliveries(*script)) {
      }
      remove_memory(*script);
      if (!shortest || script->statements.size() < shortest->statements.size()) shortest = script;
    }
    return shortest ? as_saved(*shortest) : std::nullopt;
  }

 private:
  std::optional<Script> first_that_fails(bool one_line) {
    std::vector<Step> steps(tail_.steps.begin(), tail_.steps.end());
    if (one_line)
      std::erase_if(steps, [&](const Step& step) { return step.line != failure_.line; });
    for (const std::size_t length : kTails) {
      for (const bool drains : {true, false}) {
        Script script =
            script_for(std::span(steps).last(std::min(length, steps.size())), one_line, drains);
        if (fails(script)) return script;
      }
      if (length >= steps.size()) break;
    }
    return std::nullopt;
  }

  // `drains`: each operation runs to its end, in place of the run's own order of deliveries.
  [[nodiscard]] Script script_for(std::span<const Step> steps, bool evicts, bool drains) const {
    Script script = blank_;
    const unsigned line_bytes = script.config.line_bytes;
    for (const Step& step : steps) script.names.add(step.line);
    for (const Line line : script.names.lines()) {
      for (unsigned offset = 0; offset < line_bytes; offset += kDefaultAccessBytes) {
        script.memory.push_back(
            {.address = line * line_bytes + offset,
             .value = read_bytes(tail_.memory.at(line), offset, kDefaultAccessBytes)});
      }
    }
    for (const Action& action :
         actions_for(steps, line_bytes, {.evicts = evicts, .recalls = evicts})) {
      if (drains && std::holds_alternative<script::Deliver>(action)) continue;
      script.statements.push_back({action});
      if (drains) script.statements.push_back({script::Drain{}});
    }
    script.statements.push_back({script::Drain{}});
    return script;
  }

  // Leaves the script with only the statements that were played.
  bool fails(Script& script) {
    if (played_ > kStatementsToPlay) return false;
    const ScriptResult result = play_what_is_possible(script);
    played_ += kCostOfAReset + result.statistics.steps;
    return result.failure && result.failure->rule == failure_.rule;
  }

  bool adopt(Script& script, Script trial) {
    if (!fails(trial)) return false;
    script = std::move(trial);
    return true;
  }

  // Ever smaller runs of a list go, for as long as the script still fails.
  template <typename Item>
  bool remove(Script& script, std::vector<Item> Script::* list) {
    const std::size_t before = (script.*list).size();
    for (std::size_t run = before; run != 0; run = run > 4 ? run / 2 : run - 1) {
      for (std::size_t first = 0; first + run <= (script.*list).size();) {
        Script trial = script;
        const auto begin = (trial.*list).begin() + static_cast<std::ptrdiff_t>(first);
        (trial.*list).erase(begin, begin + static_cast<std::ptrdiff_t>(run));
        if (!adopt(script, std::move(trial))) first += run > 4 ? run : 1;
      }
    }
    return (script.*list).size() < before;
  }
  bool remove_statements(Script& script) { return remove(script, &Script::statements); }
  void remove_memory(Script& script) { remove(script, &Script::memory); }

  // A drain in place of several deliveries.
  bool merge_deliveries(Script& script) {
    const auto delivers = [](const Statement& statement) {
      return std::holds_alternative<script::Deliver>(statement.action) ||
             std::holds_alternative<script::Drain>(statement.action);
    };
    for (std::ptrdiff_t first = 0; first < std::ssize(script.statements); ++first) {
      const auto begin = script.statements.begin() + first;
      const auto run = std::find_if_not(begin, script.statements.end(), delivers) - begin;
      if (run < 2) continue;
      Script trial = script;
      const auto kept = trial.statements.begin() + first;
      kept->action = script::Drain{};
      trial.statements.erase(kept + 1, kept + run);
      if (adopt(script, std::move(trial))) return true;
    }
    return false;
  }

  // What `hearth run` will read must fail too. Names read better, but move lines to other sets.
  [[nodiscard]] std::optional<Script> as_saved(const Script& script) const {
    const std::span configs(&script.config, 1);
    const auto still_fails = [&](const Script& written) -> std::optional<Script> {
      try {
        Script read = parse_script(script_text(written), "shrunk", configs);
        const ScriptResult result = play(read);
        if (result.failure && result.failure->rule == failure_.rule) return read;
      } catch (const InputError&) {
        return std::nullopt;
      }
      return std::nullopt;
    };
    std::optional<Script> numbered = still_fails(script);
    constexpr std::string_view kNames = "XYZUVW";
    if (!numbered || numbered->names.lines().size() > kNames.size()) return numbered;
    Script named = *numbered;
    named.names = blank_.names;
    for (const Line line : numbered->names.lines())
      named.names.add(line, {kNames[named.names.lines().size()]});
    if (std::optional<Script> readable = still_fails(named)) return readable;
    return numbered;
  }

  Failure failure_;
  Script blank_;
  Tail tail_;
  std::uint64_t played_ = 0;
};

}  // namespace

Shrunk shrink(const RandomRun& run, const RandomResult& failed) {
  Shrunk best{.run = run, .failure = failed.failure.value(), .script = {}};
  shorten(best, failed.statistics.operations);
  best.script = ScriptShrinker(best.run, best.failure).shrink();
  return best;
}

}  // namespace hearth::explore
