# shellcheck shell=bash disable=SC2154 # `root` and `build` are project.sh's.
# What tests/sanitize/run and tests/fuzz/run share.

source "${BASH_SOURCE[0]%/*}/../../scripts/lib/project.sh"

# run_with_clang SCRIPT [--build DIR] [ARG...]: runs a Python script with the build folder, Clang and the other arguments.
run_with_clang() {
  local script=$1 linters=
  shift
  case ${1:-} in
    -h | --help) print_help && exit ;;
    --build)
      need_value "$@"
      use_build_folder "$2"
      shift 2
      ;;
    *)
      lock
      use_linters
      use_toolchain
      configure
      compile all meson-test-prereq
      unlock
      ;;
  esac
  local clang=${TEXBENCH_CLANG:-${linters}clang++-22}
  have "$clang" || die "$clang is not on PATH. Name a Clang that has compiler-rt in TEXBENCH_CLANG."
  PYTHONPATH=$root/scripts/lib:$root/tests/sanitize exec python3 -B "$script" "$build" "$clang" "$@"
}
