// An ordinary Verilator bench. Three lines put Hearth's lock-step checker into it.
#include <Vcounters.h>

#include <iostream>

#include "check/verilator_scope.hpp"
#include "log/attached_checker.hpp"

int main() try {
  VerilatedContext context;
  Vcounters design(&context);
  const auto set_clock = [&](bool high) {
    design.clk_i = high;
    design.eval();
  };
  design.rst_i = 1;
  set_clock(false);
  set_clock(true);
  design.rst_i = 0;

  hearth::AttachedChecker checker(
      hearth::verilator_scope(context, "TOP.counters.u_system.u_hearth"));
  while (design.done_o == 0) {
    set_clock(false);
    checker.sample();
    set_clock(true);
  }
  checker.finish();

  std::cout << "the total is " << design.total_o << "; " << checker.statistics().steps
            << " steps agree with the model\n";
  return design.total_o == 400 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
