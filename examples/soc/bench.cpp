// Runs a program on the SoC, under the lock-step checker. Every register and RAM starts at random.
#include <Vsoc.h>

#include <fstream>
#include <iostream>

#include "check/verilator_scope.hpp"
#include "log/attached_checker.hpp"

namespace {

constexpr std::streamsize kRamBytes = 128 << 10;
constexpr std::uint64_t kMostCycles = 20'000'000;

void load(const char* file, const hearth::Signal& ram) {
  std::ifstream image(file, std::ios::binary);
  image.read(reinterpret_cast<char*>(ram.bytes), kRamBytes);
  if (!image.eof() || image.gcount() == 0)
    throw std::runtime_error("cannot read an image of under 128 KiB");
}

int run(const char* file) {
  VerilatedContext context;
  context.randReset(2);
  context.randSeed(1);
  Vsoc soc(&context);
  const hearth::Scope system = hearth::verilator_scope(context, "TOP.soc.u_system");
  soc.rst_i = 1;
  // PicoRV32 needs more than one cycle of reset.
  for (unsigned edge = 0; edge < 8; ++edge) {
    soc.clk_i = edge % 2;
    soc.eval();
  }
  load(file, system.in("gen_ram").in("u_memory").ram("u_ram"));
  soc.rst_i = 0;

  hearth::AttachedChecker checker(system.in("u_hearth"));
  const hearth::Statistics& counts = checker.statistics();
  while (soc.finished_o == 0) {
    soc.clk_i = 0;
    soc.eval();
    checker.sample();
    if (soc.trap_o != 0) throw std::runtime_error("a core has trapped");
    if (counts.cycles == kMostCycles) throw std::runtime_error("the program does not finish");
    soc.clk_i = 1;
    soc.eval();
  }
  checker.finish();
  std::cout << (soc.status_o == 0 ? "PASSED  " : "FAILED  ") << counts.cycles << " cycles, "
            << counts.operations << " operations; " << counts.steps
            << " steps agree with the model\n";
  return soc.status_o == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: soc IMAGE.bin");
  return run(argv[1]);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
