#!/usr/bin/env bash
# Routes: the native search beside a plain one in Python, and how far PicoSAT and GLPK get.
# LIMIT is the seconds that each of those three gets for a board.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

LIMIT=${LIMIT:-4}
peer=(python3 "$ROOT/bench/route_peer.py")
board=$WORK/board.txt

# compare NAME MOVES
compare() {
  [ "$2" = "$moves" ] || {
    echo "$1 finds a route of $2 moves, and the native search one of $moves" >&2
    exit 1
  }
}

# Each of these prints "SECONDS (TIMES THE NATIVE SEARCH'S)", or that it did not finish.
report() { echo "$(calc "$1" %.2f) ($(calc "$1 / $ours" %.0f)x)"; }

with_python() {
  local took
  took=$(seconds timeout "$LIMIT" "${peer[@]}" solve "$board")
  [ -s "$WORK/out" ] || { echo "over $LIMIT" && return; }
  compare Python "$(cat "$WORK/out")"
  report "$took"
}

with_backend() {
  local took
  took=$(seconds "$GRIDC" solve "$board" --backend "$1" --time-limit "$LIMIT" --json)
  if jq -e .error "$WORK/out" >/dev/null; then
    echo 'too large'
  elif jq -e '.status != "optimal"' "$WORK/out" >/dev/null; then
    echo "over $LIMIT"
  else
    compare "$1" "$(jq .objective "$WORK/out")"
    report "$took"
  fi
}

# race NAME COMMAND...: on the board that the command prints.
race() {
  local ours moves peak python picosat glpk
  "${@:2}" >"$board"
  ours=$(median_seconds 3 "$GRIDC" solve "$board" --json)
  moves=$(jq .objective "$WORK/out")
  peak=$(measure "$GRIDC" solve "$board")
  python=$(with_python)
  picosat=$(with_backend picosat)
  glpk=$(with_backend glpk)
  row "$1" "$(tail -n +2 "$board" | tr -cd '<>^v' | wc -c)" "$moves" "$(calc "$ours" %.3f)" \
    "${peak#* }" "$python" "$picosat" "$glpk"
}

heading Board Movers Moves 'Native, s' MB 'Python, s' 'PicoSAT, s' 'GLPK, s'
for inside in 30x10 60x15 120x25 510x510; do
  race "Valley, $inside" "$GRIDC" gen route --density 0.9 \
    --size "$((${inside%x*} + 2))x$((${inside#*x} + 2))"
done
for kind in map maze; do
  race "${kind^}, 128x128" "${peer[@]}" "$kind" 128 0.01
  race "${kind^}, 512x512" "${peer[@]}" "$kind" 512 0
done
race 'Map, 512x512' "${peer[@]}" map 512 0.1
race 'Maze, 512x512' "${peer[@]}" maze 512 0.01
