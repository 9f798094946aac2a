# shellcheck shell=bash
# What every script starts with: where things are, messages and the lock.

root=$(CDPATH='' cd -P -- "${BASH_SOURCE[0]%/*}/../.." && pwd)
state=$root/.texbench

# Bash carries on after Ctrl-C if the running command catches it.
trap 'exit 130' INT

say() { printf 'texbench: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

have() { command -v "$1" >/dev/null; }

digest() { sha256sum | cut -c1-12; }

# Prints the opening comment of the running script.
print_help() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# need_value "$@": the option in $1 must have a value after it.
need_value() { (($# >= 2)) || die "$1 needs a value. See $0 --help."; }

# Only one script at a time sets up or builds. The kernel drops the lock however its holder ends.
lock() {
  if ! mkdir -p "$state" || ! exec 9>>"$state/lock"; then
    die "cannot write to $state. Use a checkout that you own, or a tarball from scripts/bundle."
  fi
  if ! flock -w 2 9; then
    say "waiting for another run to finish setting up or building"
    flock 9 || die "cannot lock $state/lock. Move the checkout to a file system that has locks."
  fi
}

unlock() { exec 9>&-; }

# A folder counts as made only once it holds the recipe it was made from, so an interrupted or outdated one is redone.
is_made() { [[ -f $1/.recipe && $(<"$1/.recipe") == "$2" ]]; }

mark_made() { printf '%s\n' "$2" >"$1/.recipe"; }

# logged WHAT COMMAND...: keeps the output of a set-up step out of the way unless it fails.
logged() {
  local what=$1 log=$state/setup-$BASHPID.log
  shift
  if ! "$@" >"$log" 2>&1 </dev/null; then
    tail -n 25 "$log" >&2
    die "could not $what. The whole output is in $log. Run the same command to try again."
  fi
  rm -f -- "$log"
}
