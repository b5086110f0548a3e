// Writes a simulation's event log.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "log/output_file.hpp"
#include "log/probe.hpp"

namespace hearth {

class LogRecorder {
 public:
  LogRecorder(const std::string& file, const Config& config, const ControllerScopes& scopes);
  LogRecorder(const LogRecorder&) = delete;
  LogRecorder& operator=(const LogRecorder&) = delete;
  ~LogRecorder() = default;

  // Runs a cycle and logs it, even if it fails.
  void record(std::uint64_t cycle, const std::function<void()>& run_cycle);
  // `idle`: no operation, message or transaction is under way.
  void finish(bool idle);
  // The same, and the design is then reset.
  void restart(bool idle);

 private:
  void write(const LogEvent& event);

  OutputFile file_;
  std::string header_;
  Probe probe_;
  std::string line_;
  std::uint64_t events_ = 0;
  std::uint64_t cycle_ = 0;
};

}  // namespace hearth
