#!/usr/bin/env bash
# CPU time to a proven optimum when a map's textbook LP is read as a model, which has no positions,
# beside the map itself and beside cbc on the same file. All run on one thread. cbc gets LIMIT
# seconds (default 2).
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
LIMIT=${LIMIT:-2}

# cpu_seconds COMMAND...: its output goes to $WORK/out and $WORK/err.
cpu_seconds() {
  local TIMEFORMAT='%3U + %3S'
  calc "$({ time "$@" >"$WORK/out" 2>"$WORK/err" || true; } 2>&1)" '%.3f\n'
}

# prove FILE: the median of five runs.
prove() {
  for _ in 1 2 3 4 5; do
    cpu_seconds "$GRIDC" solve "$1" --threads 1 --json
  done | sort -g | sed -n 3p
  jq -e 'select(.status == "optimal").objective' "$WORK/out" >"$1.optimum"
}

heading Map 'As a map, ms' 'As an LP, ms' 'Times as long' 'cbc, s'
ratios=()
for map in 30x30@35 30x30@60 35x35@35 40x40@20 40x40@35 50x50@20 60x60@20 100x100@12 16x400@35 \
  200x20@35; do
  "$GRIDC" gen nullifier --size "${map%@*}" --density "$(calc "${map#*@} / 100")" \
    --seed "${SEED:-1}" -o "$WORK/map.txt"
  # Without its header, which holds the map.
  "$GRIDC" emit "$WORK/map.txt" --no-presolve --format lp --quiet | grep -v '^[\]' >"$WORK/model.lp"
  as_map=$(prove "$WORK/map.txt")
  as_model=$(prove "$WORK/model.lp")
  cmp "$WORK"/{map.txt,model.lp}.optimum >&2
  peer='not run'
  if have cbc; then
    peer=$(calc "$(cpu_seconds cbc "$WORK/model.lp" sec "$LIMIT" solve)" %.2f)
    grep -q 'Optimal solution found' "$WORK/out" || peer="over $LIMIT"
  fi
  ratios+=("$(calc "$as_model / $as_map" %.2f)")
  row "$map" "$(calc "$as_map * 1000" %.0f)" "$(calc "$as_model * 1000" %.0f)" "${ratios[-1]}" "$peer"
done
row 'Geometric mean' '' '' "$(geometric_mean "${ratios[@]}")" ''
