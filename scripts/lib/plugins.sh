# shellcheck shell=bash disable=SC2154 # A part of project.sh, whose variables it shares.
# Keeps the build in step with the folders under plugins/.

list_plugin_files() (
  shopt -s nullglob
  cd "$root" && printf '%s\n' plugins/*/{meson.build,*.cu,*.cpp}
)

# Meson notices an edit to a file that it has read, but not a new file.
follow_plugin_folders() {
  local before='' now path
  now=$(list_plugin_files)
  if [[ -f $build/.plugin-files ]]; then before=$(<"$build/.plugin-files"); fi
  if [[ $now == "$before" ]]; then return; fi

  while IFS= read -r path; do
    if [[ $path == */meson.build && ! -f $root/$path ]]; then say "${path%/*} is gone, so its plugin is left out"; fi
  done <<<"$before"
  logged "configure the build for the folders in plugins/" meson setup --reconfigure "$build" "$root"
  printf '%s\n' "$now" >"$build/.plugin-files"
}

# Reads Ninja's lines about failed steps, and deletes what earlier builds made of those plugins.
drop_failed_plugins() {
  local name
  sed -nE 's,.* plugins/lib([^/]+)\.so.*,\1,p; s,.* plugins/([^/]+)/.*,\1,p' | sort -u | while IFS= read -r name; do
    rm -f -- "$build/plugins/lib$name.so" "$build/plugins/$name"/*.so
    say "the plugin in $root/plugins/$name did not build. Correct it, or move its folder out of plugins/."
  done
}

# Prints the libraries of all plugins, from the build folder.
list_libraries() { if [[ -f $build/plugins/built.txt ]]; then grep . "$build/plugins/built.txt"; fi; }

are_all_built() {
  local library
  while IFS= read -r library; do [[ -f $build/$library ]] || return; done < <(list_libraries)
}

# compile_for_run ARG...: a first build takes minutes, so it leaves out the plugins that the config doesn't name. Those
# built earlier are always brought up to date, so that none is stale.
compile_for_run() {
  local argument file library name configs=() targets=()
  for argument; do
    for file in "$argument" "$root/configs/${argument%.json}.json" "$root/plugins/$argument/$argument.json"; do
      if [[ -f $file ]]; then configs+=("$file"); fi
    done
  done
  # A pipe can be read only once.
  if are_all_built || ((${#configs[@]} == 0)) || [[ $* == */dev/* || $* == */proc/* ]]; then
    compile all
    return
  fi

  compile build.ninja
  while IFS= read -r library; do
    name=${library##*/lib}
    if [[ -f $build/$library ]] || grep -qiF -- "${name%.so}/" "${configs[@]}"; then targets+=("$library"); fi
  done < <(list_libraries)
  compile texbench "${targets[@]}"
  # That was a guess, and only the program can read a config.
  "$build/texbench" "$@" --dry-run &>/dev/null </dev/null || compile all
}
