# The checker, the harness, and the Verilated RTL of each configuration.
find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_package(ZLIB REQUIRED)

set(runtime ${VERILATOR_ROOT}/include)
add_library(hearth_verilator STATIC
  ${runtime}/verilated.cpp ${runtime}/verilated_dpi.cpp ${runtime}/verilated_fst_c.cpp
  ${runtime}/verilated_threads.cpp)
target_include_directories(hearth_verilator SYSTEM PUBLIC ${runtime} ${runtime}/vltstd)
target_compile_definitions(hearth_verilator
  PUBLIC VM_TRACE=1 VM_TRACE_FST=1 VM_SC=0 VM_COVERAGE=0
  PRIVATE VL_PRINTF=hearth::keep_verilator_text)
target_compile_options(hearth_verilator PRIVATE
  -include ${PROJECT_SOURCE_DIR}/sim/harness/verilator_print.hpp)
set_source_files_properties(${runtime}/verilated_fst_c.cpp PROPERTIES
  COMPILE_OPTIONS -include${PROJECT_SOURCE_DIR}/sim/harness/verilator_fst.hpp)
target_link_libraries(hearth_verilator PUBLIC ZLIB::ZLIB ${LZ4_LIBRARY} Threads::Threads)

hearth_library(check hearth_model)
hearth_library(log hearth_check hearth_stimulus)
hearth_library(harness hearth_log hearth_verilator)

file(STRINGS ${PROJECT_SOURCE_DIR}/rtl/hearth.f rtl_sources)
list(TRANSFORM rtl_sources PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
file(GLOB design_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/harness/bench/*)
list(APPEND rtl_sources ${PROJECT_SOURCE_DIR}/rtl/hearth.f)
list(APPEND design_inputs ${rtl_sources}
  ${PROJECT_SOURCE_DIR}/sim/check/observed.vlt ${PROJECT_SOURCE_DIR}/configs/small.json
  ${PROJECT_SOURCE_DIR}/tools/config_limits.py ${PROJECT_SOURCE_DIR}/tools/rtl_parameters.py
  ${PROJECT_SOURCE_DIR}/tools/rtl_files.py ${PROJECT_SOURCE_DIR}/tools/verilate_config.py)

# Has a tool of tools/ write a changed copy of the RTL. Other arguments are the tool's input files.
function(hearth_copy_rtl variant tool)
  set(rtl ${PROJECT_BINARY_DIR}/${variant}/rtl)
  add_custom_command(
    OUTPUT ${rtl}/hearth_pkg.sv
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/${tool} ${ARGN} ${rtl}
    DEPENDS ${rtl_sources} ${PROJECT_SOURCE_DIR}/tools/plant.py ${PROJECT_SOURCE_DIR}/tools/rtl_files.py
            ${PROJECT_SOURCE_DIR}/tools/${tool} ${ARGN}
    VERBATIM)
  add_custom_target(${variant}_rtl DEPENDS ${rtl}/hearth_pkg.sv)
endfunction()

# Builds the configuration files into a program. Programs share the objects of each.
# With VARIANT, they are built apart: from the copy that hearth_copy_rtl() made under that name, or,
# for `coverage`, with Verilator's line coverage.
function(hearth_add_designs program)
  cmake_parse_arguments(PARSE_ARGV 1 with "" VARIANT "")
  set(rtl ${PROJECT_SOURCE_DIR}/rtl)
  if(with_VARIANT STREQUAL coverage)
    set(options --coverage)
  elseif(with_VARIANT)
    set(rtl ${PROJECT_BINARY_DIR}/${with_VARIANT}/rtl)
    list(APPEND design_inputs ${with_VARIANT}_rtl ${rtl}/hearth_pkg.sv)
  endif()
  foreach(config IN LISTS with_UNPARSED_ARGUMENTS)
    get_filename_component(config ${config} ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
    get_filename_component(name ${config} NAME_WLE)
    string(MAKE_C_IDENTIFIER ${with_VARIANT}design_${name} design)
    if(NOT TARGET ${design})
      cmake_path(SET folder NORMALIZE ${PROJECT_BINARY_DIR}/${with_VARIANT}/designs/${name})
      add_custom_command(
        OUTPUT ${folder}/fast.cpp ${folder}/slow.cpp
        COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/verilate_config.py
                ${VERILATOR_BIN} ${config} ${rtl} ${folder} ${options}
        DEPENDS ${config} ${design_inputs}
        COMMENT "Verilating ${name}"
        VERBATIM)
      add_library(${design} OBJECT EXCLUDE_FROM_ALL ${folder}/fast.cpp ${folder}/slow.cpp)
      set_target_properties(${design} PROPERTIES HEARTH_CONFIG ${config} EXPORT_COMPILE_COMMANDS OFF)
      set_source_files_properties(${folder}/slow.cpp PROPERTIES COMPILE_OPTIONS -O0)
      # Merging the byte-wide stores of Verilator's code makes later loads stall, which costs a fifth.
      target_compile_options(${design} PRIVATE -fno-tree-vectorize $<$<CXX_COMPILER_ID:GNU>:-fno-store-merging>)
      target_include_directories(${design} PRIVATE ${PROJECT_SOURCE_DIR}/sim)
      target_link_libraries(${design} PRIVATE hearth_verilator)
    endif()
    get_target_property(first ${design} HEARTH_CONFIG)
    if(NOT first STREQUAL config)
      message(FATAL_ERROR "Two configurations are called ${name}: ${first} and ${config}. Rename one.")
    endif()
    target_link_libraries(${program} PRIVATE ${design})
  endforeach()
endfunction()
