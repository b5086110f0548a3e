# The four-state simulator of `make test-bus`.
name: hearth-icarus
channels:
  - conda-forge
dependencies:
  - iverilog=13_0
