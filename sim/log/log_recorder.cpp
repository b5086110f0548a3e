#include "log/log_recorder.hpp"

#include "log/event_text.hpp"

namespace hearth {

LogRecorder::LogRecorder(const std::string& file, const Config& config,
                         const ControllerScopes& scopes)
    : file_(file),
      header_(header_text(config)),
      probe_(config, scopes, [this](const LogEvent& event) { write(event); }) {
  file_.write(header_);
}

void LogRecorder::write(const LogEvent& event) {
  line_.clear();
  append_text(event, line_);
  file_.write(line_);
  ++events_;
}

void LogRecorder::record(std::uint64_t cycle, const std::function<void()>& run_cycle) {
  cycle_ = cycle;
  try {
    run_cycle();
  } catch (...) {
    probe_.sample(cycle);
    throw;
  }
  probe_.sample(cycle);
}

void LogRecorder::restart(bool idle) {
  finish(idle);
  probe_.reset();
  file_.write(header_);
}

void LogRecorder::finish(bool idle) {
  LogEvent end{
      .cycle = cycle_, .verb = Verb::End, .fields = LogEvent::kData | (idle ? 0 : LogEvent::kFlag)};
  write_bytes(end.data, 0, 8, events_);
  write(end);
  events_ = 0;
  file_.flush();
}

}  // namespace hearth
