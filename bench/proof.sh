#!/usr/bin/env bash
# Time to a proven optimum on random nullifier maps, beside the fastest general solver on the
# textbook model, all on one thread; then what `--assist bounds` does for cbc and highs.
# A peer gets LIMIT seconds (default 2), or the time of the fastest peer before it.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
LIMIT=${LIMIT:-2}
SEED=${SEED:-1}

declare -A COMMAND=(
  [cbc]="cbc $WORK/model.lp solve"
  [scip]="scip -f $WORK/model.lp"
  [glpsol]="glpsol --lp $WORK/model.lp"
  [highs]="highs --threads 1 $WORK/model.lp"
  [clasp]="clasp --opt-strategy=usc --quiet=2,1 $WORK/model.opb"
)
PROVEN='Optimal solution found|optimal solution found|OPTIMAL SOLUTION FOUND|Status +Optimal|OPTIMUM FOUND'
peers=()
for peer in cbc scip glpsol highs clasp; do
  if have "$peer"; then peers+=("$peer"); fi
done

# make_map WIDTHxHEIGHT@PERCENT
make_map() {
  "$GRIDC" gen nullifier --size "${1%@*}" --density "$(calc "${1#*@} / 100")" --seed "$SEED" \
    -o "$WORK/map.txt"
}

emit() { "$GRIDC" emit "$WORK/map.txt" --quiet "$@"; }

# run_peer NAME SECONDS
run_peer() {
  local words
  read -ra words <<<"${COMMAND[$1]}"
  (cd "$WORK" && timeout --foreground -s KILL "$2" "${words[@]}") # highs leaves a log where it runs
}

prove() {
  local time
  time=$(median_seconds "$1" "$GRIDC" solve "$WORK/map.txt" --threads 1 --json)
  grep -q '"optimal"' "$WORK/out" || {
    echo "gridc left a map unproven" >&2
    exit 1
  }
  echo "$time"
}

heading Map gridc 'Fastest peer' 'Times as fast'
ratios=()
for map in 30x30@35 30x30@60 35x35@35 40x40@20 40x40@35 50x50@20 60x60@20 100x100@12 16x400@35 \
  200x20@35; do
  make_map "$map"
  emit --no-presolve -o "$WORK/model.lp"
  emit --no-presolve -o "$WORK/model.opb"
  ours=$(prove 5)
  best=$LIMIT winner="none in $LIMIT s" over='over '
  for peer in "${peers[@]}"; do
    time=$(seconds run_peer "$peer" "$best")
    if grep -qE "$PROVEN" "$WORK/out"; then
      best=$time winner="$peer, $(calc "$time" %.2f) s" over=
    fi
  done
  ratios+=("$(calc "$best / $ours" %.1f)")
  row "$map" "$(calc "$ours * 1000" %.1f) ms" "$winner" "$over${ratios[-1]}"
done
row 'Geometric mean' '' '' "at least $(geometric_mean "${ratios[@]}")"
make_map 50x50@35
ours=$(prove 1)
row 50x50@35 "$(calc "$ours" %.2f) s" 'not run' ''

# emit_and_solve PEER OPTION...
emit_and_solve() {
  emit -o "$WORK/model.lp" "${@:2}"
  run_peer "$1" 5
}

echo
heading Solver Map 'Textbook LP' 'With region bounds' 'Times as fast'
for peer in "${peers[@]}"; do
  [[ $peer == cbc || $peer == highs ]] || continue
  ratios=()
  for map in 30x30@35 30x30@60 40x40@20 50x50@20; do
    make_map "$map"
    textbook=$(seconds emit_and_solve "$peer" --no-presolve)
    assisted=$(seconds emit_and_solve "$peer" --assist bounds)
    ratios+=("$(calc "$textbook / $assisted" %.1f)")
    row "$peer" "$map" "$(calc "$textbook" %.2f) s" "$(calc "$assisted" %.2f) s" "${ratios[-1]}"
  done
  row "$peer" 'Geometric mean' '' '' "$(geometric_mean "${ratios[@]}")"
done
