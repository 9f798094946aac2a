# Everything that building, testing and plotting need. The scripts choose `cuda-version` for the machine.
name: texbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-cuobjdump
  - cuda-nvdisasm
  - cuda-nvrtc
  - cuda-nvtx-dev
  - gxx=14 # for nvcc, and for the standard library
  - clangxx=22.1 # builds the project in two thirds of GCC's time
  - meson=1.12
  - meson-python
  - ninja
  - patchelf
  - pkg-config
  - benchmark=1.9.5
  - nlohmann_json=3.12
  - cli11
  - fmt
  - libiconv
  - libzip
  - pcre2
  - xxhash
  - gtest
  - python=3.12
  - matplotlib-base
  - numpy
  - pandas
  - pip
  - jsonschema
  - pytest
  - scipy
  - wheel
