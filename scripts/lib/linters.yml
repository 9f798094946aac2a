# What scripts/lint, scripts/format, tests/sanitize/run and tests/fuzz/run use.
# Pinned, because each release finds fault with different code.
name: texbench-linters
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang-22 # holds the headers with which clang-tidy reads CUDA
  - compiler-rt22 # the sanitizers and libFuzzer
  - python=3.12
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
