// A Verilated bench, with its generated type hidden.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "model/config.hpp"

class VerilatedContext;
class VerilatedFstC;

namespace hearth {

class Design {
 public:
  Design() = default;
  Design(const Design&) = delete;
  Design& operator=(const Design&) = delete;
  virtual ~Design() = default;

  virtual void set_clock(bool high) = 0;
  // One whole cycle of the clock, ending just after its rising edge. No waveform sees it, and
  // set_clock() must have been called once before.
  virtual void tick() = 0;
  virtual void trace(VerilatedFstC& wave) = 0;
};

enum class Part : std::uint8_t { Cache, Io, Home, Top };

// The RTL of one configuration.
struct DesignKit {
  using Maker = std::unique_ptr<Design> (*)(VerilatedContext&, const char* name);

  Config config;
  const char* digest = "";                      // of the RTL and the configuration
  std::array<Maker, 4> makers{};                // by Part
  void (*finish)(VerilatedContext&) = nullptr;  // before the designs go
};

// Generated code calls this before main. It returns true.
bool register_kit(DesignKit kit);
// Throws std::invalid_argument unless the configuration is built in.
const DesignKit& kit_for(const Config& config);

// `kRisingEdge` is the model's clocked logic. Calling it directly spares the two rounds through
// Verilator's scheduler that a cycle takes, which cost as much as a third of a controller.
template <typename Verilated, void (*kRisingEdge)(Verilated&)>
class VerilatedDesign final : public Design {
 public:
  VerilatedDesign(VerilatedContext& context, const char* name) : model_(&context, name) {}

  static std::unique_ptr<Design> make(VerilatedContext& context, const char* name) {
    return std::make_unique<VerilatedDesign>(context, name);
  }

  void set_clock(bool high) override {
    model_.clk_i = high;
    model_.eval();
  }
  void tick() override { kRisingEdge(model_); }
  void trace(VerilatedFstC& wave) override { model_.trace(&wave, kAllLevels); }

 private:
  static constexpr int kAllLevels = 99;

  Verilated model_;
};

}  // namespace hearth
