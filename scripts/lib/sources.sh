# shellcheck shell=bash disable=SC2154 # Loaded after project.sh, which sets `root`.
# Which file is for which linter.

# sort_sources [FILE...]: goes to the root of the checkout and fills the lists below with paths from there.
sort_sources() {
  local path files=() folders=()
  for path; do
    [[ -e $path ]] || die "$path: no such file or folder. See $0 --help."
    if [[ -d $path ]]; then
      folders+=("$(realpath -- "$path")")
    else
      files+=("$(realpath --relative-to="$root" -- "$path")")
    fi
  done
  cd "$root" || exit
  if (($# == 0 || ${#folders[@]})); then
    mapfile -d '' -O "${#files[@]}" files < <(git ls-files -z --cached --others --exclude-standard -- "${folders[@]}")
    wait $! || die "cannot list the sources without Git. Name the files instead."
  fi

  native_files=() python_files=() typed_files=() shell_files=()
  for path in "${files[@]}"; do
    [[ -f $path ]] || continue
    case $path in
      *.c | *.h | *.cpp | *.hpp | *.cu | *.cuh) native_files+=("$path") ;;
      tests/*.py) python_files+=("$path") ;;
      *.py) python_files+=("$path") typed_files+=("$path") ;;
      *) if [[ $path == *.sh ]] || head -n 1 "$path" | grep -qE '^#!.*\b(ba)?sh$'; then shell_files+=("$path"); fi ;;
    esac
  done
}
