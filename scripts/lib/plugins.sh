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
