cmake_minimum_required(VERSION 3.25)
project(soc LANGUAGES CXX)

find_package(verilator REQUIRED)
find_package(hearth 0.1 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(CLANG clang REQUIRED)
execute_process(
  COMMAND ${Python3_EXECUTABLE} -c "import pythondata_cpu_picorv32 as p; print(p.data_file('picorv32.v'), end='')"
  OUTPUT_VARIABLE picorv32 COMMAND_ERROR_IS_FATAL ANY)

add_executable(soc bench.cpp)
target_link_libraries(soc PRIVATE hearth::checker)
verilate(soc PREFIX Vsoc TOP_MODULE soc OPT_FAST -O2
  SOURCES soc.vlt ${picorv32} soc_core.sv soc_devices.sv soc.sv
  VERILATOR_ARGS ${HEARTH_VERILATOR_ARGS} -O3 --assert --timescale 1ns/1ps --x-initial unique)

set(programs ${PROJECT_SOURCE_DIR}/programs)
foreach(program bakery matrix dma)
  add_custom_command(
    OUTPUT ${program}.bin
    COMMAND ${CLANG} --no-default-config --target=riscv32 -march=rv32im -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib
            -fuse-ld=lld -T ${programs}/image.ld -Wl,--oformat=binary -o ${program}.bin
            ${programs}/${program}.c ${programs}/runtime.c
    DEPENDS ${programs}/${program}.c ${programs}/runtime.c ${programs}/runtime.h ${programs}/image.ld)
  add_custom_target(${program} ALL DEPENDS ${program}.bin)
endforeach()
