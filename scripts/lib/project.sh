# shellcheck shell=bash
# From a bare checkout to a configured, built project. Call these between `lock` and `unlock`.

source "${BASH_SOURCE[0]%/*}/common.sh"
source "$root/scripts/lib/gpu.sh"
source "$root/scripts/lib/conda.sh"
source "$root/scripts/lib/system.sh"
source "$root/scripts/lib/plugins.sh"

# Prints where environments go: in the checkout, unless conda's compilers would choke on its path. They have it
# written, unquoted, into their link commands, their scripts and fields of fixed length.
environments_folder() {
  local folder name
  name=texbench-$(digest <<<"$root")
  for folder in "$state/env" "${XDG_CACHE_HOME:-${HOME:-}/.cache}/$name" "/var/tmp/$name-$EUID"; do
    if [[ $folder =~ ^/[A-Za-z0-9/._+-]{1,150}$ ]] && mkdir -p "$folder" && [[ -O $folder || $folder == "$state/env" ]]
    then
      echo "$folder"
      return
    fi
  done
  die "found no place for the compilers. Set XDG_CACHE_HOME to a folder of yours whose path has no spaces."
}

choose_route() {
  local made=("$(environments_folder)"/cuda*/.recipe)
  # A batch job often lacks the tool that made the environment, and has no need of it.
  if [[ $(find_conda_tool) || -f ${made[0]} ]]; then echo conda; else echo system; fi
}

# use_toolchain [CUDA_VERSION]: sets up what is missing and puts it on PATH. Sets `toolchain` to its prefix.
use_toolchain() {
  local cuda_version=${TEXBENCH_CUDA:-${1:-$(choose_cuda_version)}}
  [[ $cuda_version =~ ^1[23]\.[0-9]+$ ]] || die "TEXBENCH_CUDA is \"$cuda_version\". Use a version such as 12.9 or 13.0."
  export PYTHONNOUSERSITE=1
  toolchain_identity='' project_compiler=${CXX:-}
  case ${TEXBENCH_TOOLCHAIN:-$(choose_route)} in
    conda) use_conda_toolchain "$cuda_version" ;;
    system) use_system_toolchain ;;
    *) die "TEXBENCH_TOOLCHAIN is \"$TEXBENCH_TOOLCHAIN\". Use conda or system." ;;
  esac
}

# configure [ARCH [OPTION...]]: sets `build`. One build serves every GPU; ARCH matters only to plugins that nvcc
# compiles. Meson gets the options if the folder is new.
# shellcheck disable=SC2120 # Most callers want the defaults.
configure() {
  local arch=${1:-${TEXBENCH_GPU_ARCH:-native}} recipe plugins
  [[ $arch =~ ^[a-z0-9_,]+$ ]] || die "\"$arch\" names no GPU architecture. Use native, all, or a list such as sm_80,sm_90."
  build=$state/build/$toolchain_name
  recipe="$build $(<"$toolchain/.recipe") $(stat -c %Y "$toolchain/.recipe") $toolchain_identity"
  if is_made "$build" "$recipe"; then
    follow_plugin_folders "$arch"
    return
  fi

  say "configuring $build"
  rm -rf -- "$build"
  plugins=$(describe_plugins "$arch")
  CXX=$project_compiler logged "configure the build" meson setup "$build" "$root" "${@:2}" "-Dgpu_arch=$arch"
  printf '%s\n' "$plugins" >"$build/.plugins"
  mark_made "$build" "$recipe"
}

# compile TARGET...: silent when nothing is stale. Standard input and output stay with the program.
compile() {
  local failures=$build/.failures
  if ninja -C "$build" "$@" 2>&1 </dev/null |
    sed -uE -e '/^ninja: (Entering directory|no work to do)|^\[[0-9/]+\] Generating /d' -e '/FAILED: /w /dev/fd/3' \
      3>"$failures" >&2; then
    return
  fi
  drop_failed_plugins <"$failures"
  die "the build failed; see above."
}

# use_build_folder DIR: takes a folder that the caller configured, with the caller's own toolchain.
use_build_folder() {
  [[ -f $1/build.ninja ]] || die "$1 is not a build folder. Make one with: meson setup $1"
  have meson || die "meson is not on PATH. Activate the toolchain that $1 was configured with."
  build=$(realpath -- "$1")
}

# helper MODULE [ARG...]: runs one of the Python helpers beside this file.
helper() { python3 -B "$root/scripts/lib/$1.py" "${@:2}"; }
