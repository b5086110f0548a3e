# The tools that build and test Hearth. `make` installs them; conda and micromamba read this file too.
name: hearth
channels:
  - conda-forge
dependencies:
  - verilator=5.052
  - yosys=0.69
  - catch2=3.16
  - fmt=12.2
  - cli11=2.7
  - nlohmann_json=3.12
  - gxx=16.2
  - cmake
  - ninja
  - ccache
  - zlib
  - lz4-c
