#include "cli/counterexample_files.hpp"

#include "cli/drawing_file.hpp"
#include "cli/written_file.hpp"
#include "draw/output.hpp"
#include "draw/recorder.hpp"
#include "report/explore_report.hpp"
#include "run/script_player.hpp"

namespace hearth {
namespace {

draw::Drawing drawing_of(const explore::Exploration& exploration) {
  const explore::Problem& problem = exploration.problem;
  draw::Setting setting = draw::setting_for(problem.script);
  setting.title = "counterexample";
  setting.features = problem.features;
  draw::Recorder recorder(setting);
  if (const auto& found = exploration.verdict.counterexample) {
    for (const Line line : problem.lines()) recorder.set_memory(line, problem.first_contents(line));
    for (const Step& step : found->steps) recorder.add(step);
    return recorder.drawing(found->text);
  }
  const std::optional<Script> script = exploration.counterexample();
  const std::optional<Failure> failure =
      script ? play(*script, {}, {}, &recorder).failure : std::nullopt;
  return recorder.drawing(failure ? failure->what() : "");
}

}  // namespace

void hand_over_counterexample(const explore::Exploration& exploration,
                              const CounterexampleFiles& files, bool json, const Console& console) {
  const std::string text = counterexample_text(exploration);
  const draw::Drawing drawing = drawing_of(exploration);
  if (!json)
    console.out << '\n' << draw::terminal_text(drawing, console.colour_out) << '\n' << text;
  write_file(files.script, text);
  save_drawing(files.drawing, drawing);
}

}  // namespace hearth
