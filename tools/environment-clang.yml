# It builds the programs of examples/soc.
name: hearth-clang
channels:
  - conda-forge
dependencies:
  - clang=22.1
  - lld=22.1
