// Verilator: makes benches, finds their variables, clocks them and records their waveform.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "check/signal.hpp"
#include "harness/design.hpp"

namespace hearth {

// One of the modules in harness/bench.
struct Bench {
  Design* design;
  Scope scope;

  [[nodiscard]] Scope inside() const { return scope.in("u_design"); }
  // What is written here becomes the input at the next clock edge.
  [[nodiscard]] Signal input(const std::string& port) const { return scope[port + "_next"]; }
};

class Simulator {
 public:
  // `seed` decides what registers and RAMs hold at first.
  Simulator(const Config& config, std::uint64_t seed);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  Bench add(Part part, const std::string& name);
  // After the last add(). From then on, clock the benches with tick_all() only.
  void record(const std::string& wave_file, std::uint64_t first_cycle);
  // Throws std::system_error unless the whole waveform, if there is one, has reached its file.
  void finish_recording();
  [[nodiscard]] bool recording() const { return wave_ != nullptr; }
  void tick_all();
  // Throws Failure if one has failed since the last call.
  void check_assertions();

 private:
  const DesignKit* kit_;
  std::unique_ptr<VerilatedContext> context_;
  std::vector<std::unique_ptr<Design>> designs_;
  std::unique_ptr<VerilatedFstC> wave_;
  std::string wave_file_;
};

}  // namespace hearth
