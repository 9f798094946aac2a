# shellcheck shell=bash disable=SC2034,SC2154 # A part of project.sh, whose variables it shares.
# The toolchain from conda-forge.

# Prints the tool to use, if any. An initialised shell has them as functions, which only these variables reveal.
find_conda_tool() {
  local tool
  for tool in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}"; do
    if command -v "$tool"; then return; fi
  done
}

# make_conda_environment PREFIX FILE [PACKAGE...]
make_conda_environment() {
  local prefix=$1 file=$2 package packages recipe tool
  shift 2
  # `create` with a list of packages is the one form that all three tools share.
  mapfile -t packages < <(sed -n '/^dependencies:/,$s/^ *- *\([^ #]*\).*/\1/p' "$file")
  packages+=("$@")
  recipe="$prefix ${packages[*]}"
  if is_made "$prefix" "$recipe"; then return; fi

  tool=$(find_conda_tool)
  [[ $tool ]] || die "making $prefix needs micromamba, mamba or conda. Install one, and run this again."
  say "installing from conda-forge into $prefix with ${tool##*/}, which can take a few minutes: ${packages[*]}"
  rm -rf -- "$prefix"
  logged "make the environment" "$tool" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "${packages[@]}"
  # micromamba reports success after an interrupt, having undone its work.
  for package in "${packages[@]}"; do
    compgen -G "$prefix/conda-meta/${package%%[=<>]*}-*.json" >/dev/null ||
      die "${tool##*/} stopped before installing $package. Run the same command to try again."
  done
  mark_made "$prefix" "$recipe"
}

# use_conda_toolchain CUDA_VERSION
use_conda_toolchain() {
  local platform=linux-64
  if [[ $HOSTTYPE == aarch64 ]]; then platform=linux-aarch64; fi
  toolchain_name=cuda$1
  toolchain=$(environments_folder)/$toolchain_name
  # Building against an old C library lets a bundle run on older distributions than this one.
  make_conda_environment "$toolchain" "$root/environment.yml" "cuda-version=$1" "sysroot_$platform=2.28"

  # Flags left by another active environment would mix its headers and libraries with ours.
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CUFLAGS NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
  unset CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH AR
  export CC=$toolchain/bin/gcc CXX=$toolchain/bin/g++ CUDA_PATH=$toolchain CUDA_HOME=$toolchain
  export PKG_CONFIG=$toolchain/bin/pkg-config PKG_CONFIG_PATH=$toolchain/lib/pkgconfig:$toolchain/share/pkgconfig
  project_compiler=$toolchain/bin/clang++
  PATH=$toolchain/bin:$PATH
}

# The linters are large, so they have an environment of their own that users never download.
use_linters() {
  local prefix
  prefix=$(environments_folder)/linters
  make_conda_environment "$prefix" "$root/scripts/lib/linters.yml"
  linters=$prefix/bin/
}
