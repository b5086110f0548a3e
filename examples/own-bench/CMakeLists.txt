cmake_minimum_required(VERSION 3.25)
project(own_bench LANGUAGES CXX)

find_package(verilator REQUIRED)
find_package(hearth 0.1 REQUIRED)

add_executable(bench bench.cpp)
target_link_libraries(bench PRIVATE hearth::checker)
verilate(bench PREFIX Vcounters TOP_MODULE counters SOURCES counters.sv
  VERILATOR_ARGS ${HEARTH_VERILATOR_ARGS} --assert -Wno-PINMISSING)
