# shellcheck shell=bash
# For benchmark scripts, which print Markdown tables. $WORK is a scratch folder, removed at exit.

export LC_ALL=C
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
GRIDC=${GRIDC:-$ROOT/build/gridc}
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# have PROGRAM: whether it is installed; says so if not.
have() {
  command -v "$1" >/dev/null || {
    echo "$1 is not installed, and is left out" >&2
    return 1
  }
}

# lemon_program SOURCE: builds that peer from bench/, and prints its path, or nothing if it cannot.
lemon_program() {
  if have g++ && g++ -std=c++17 -O2 "$ROOT/bench/$1" -o "$WORK/lemon" -llemon 2>/dev/null; then
    echo "$WORK/lemon"
  else
    echo "LEMON (liblemon-dev) cannot be built with, and is left out" >&2
  fi
}

# calc EXPRESSION [FORMAT]
calc() { awk "BEGIN { printf \"${2:-%.4f}\", ($1) }"; }

# seconds COMMAND...: prints its wall time; its output goes to $WORK/out and $WORK/err.
seconds() {
  local start=$EPOCHREALTIME
  "$@" >"$WORK/out" 2>"$WORK/err" || true
  calc "$EPOCHREALTIME - $start"
}

# median_seconds RUNS COMMAND...
median_seconds() {
  local runs=$1 run
  shift
  for ((run = 0; run < runs; run++)); do
    seconds "$@"
    echo
  done | sort -g | sed -n "$((runs / 2 + 1))p"
}

# measure COMMAND...: as seconds, but prints "SECONDS PEAK_MB". Needs GNU time.
measure() {
  local wall
  wall=$(seconds /usr/bin/time -f %M -o "$WORK/peak" "$@")
  echo "$wall $(($(tail -n 1 "$WORK/peak") / 1024))"
}

# geometric_mean NUMBER...
geometric_mean() { printf '%s\n' "$@" | awk '{ sum += log($1) } END { printf "%.1f", exp(sum / NR) }'; }

# row CELL...
row() {
  printf '| %s ' "$@"
  echo '|'
}

# heading CELL...
heading() {
  row "$@"
  row "${@/*/---}"
}
