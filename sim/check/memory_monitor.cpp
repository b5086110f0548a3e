#include "check/memory_monitor.hpp"

#include <algorithm>
#include <string>

#include "check/mismatch.hpp"

namespace hearth {

void MemoryMonitor::read(const Model& model, Line line, bool failed) {
  const Phase phase = model.home(line).phase;
  if (phase != Phase::Fill)
    throw mismatch_of(line, "H phase at a read of memory", std::string(name(Phase::Fill)),
                      std::string(name(phase)));
  answers_.emplace_back(line, failed);
}

void MemoryMonitor::written(const Model& model, Line line, bool failed) {
  const Phase phase = model.home(line).phase;
  if (phase != Phase::Release)
    throw mismatch_of(line, "H phase at a write to memory", std::string(name(Phase::Release)),
                      std::string(name(phase)));
  answers_.emplace_back(line, failed);
}

void MemoryMonitor::account_for(const Step& step, bool needed) {
  const auto show = [](bool answered, bool failed) {
    if (!answered) return failed ? "an error without an access" : "no access";
    return failed ? "an error" : "success";
  };
  const auto answer = std::ranges::find(answers_, step.line, &std::pair<Line, bool>::first);
  const bool answered = answer != answers_.end();
  const bool failed = answered && answer->second;
  if (answered != needed) {
    throw mismatch_of(step.line, "memory before " + describe(step),
                      needed ? "an access" : "no access", show(answered, failed));
  }
  if (failed != step.failed) {
    throw mismatch_of(step.line, "memory's answer in " + describe(step), show(answered, failed),
                      show(answered, step.failed));
  }
  if (answered) answers_.erase(answer);
}

}  // namespace hearth
