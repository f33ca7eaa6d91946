#!/usr/bin/env bash
# Time to a proven optimum when a map's textbook LP is read as a model, which has no positions,
# beside the map itself and beside cbc on the same file. All run on one thread. cbc gets LIMIT
# seconds (default 2).
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
LIMIT=${LIMIT:-2}

# prove FILE
prove() {
  median_seconds 5 "$GRIDC" solve "$1" --threads 1 --json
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
    peer=$(calc "$(seconds timeout --foreground -s KILL "$LIMIT" cbc "$WORK/model.lp" solve)" %.2f)
    grep -q 'Optimal solution found' "$WORK/out" || peer="over $LIMIT"
  fi
  ratios+=("$(calc "$as_model / $as_map" %.2f)")
  row "$map" "$(calc "$as_map * 1000" %.1f)" "$(calc "$as_model * 1000" %.1f)" "${ratios[-1]}" "$peer"
done
row 'Geometric mean' '' '' "$(geometric_mean "${ratios[@]}")" ''
