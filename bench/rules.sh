#!/usr/bin/env bash
# Maps with costs, several weapons, walls, repeated hits and budgets, beside MIP solvers on the
# textbook model, all on one thread: the time to a proof on small maps, then the gap on large ones.
# LIMIT sets the seconds a run; PEERS names the solvers; SEED chooses the maps.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=bench/peers.sh
. "$(dirname "$0")/peers.sh"
SEED=${SEED:-1}

# A generator of its own, since the numbers of awk's rand() differ from one awk to another.
RANDOM_AWK='function below(n) { state = (state * 48271) % 2147483647; return int(state / 7) % n }'
random_awk() { awk -v state=$((SEED * 7919)) -v width="$width" -v height="$height" "$RANDOM_AWK $1"; }

# table LOW HIGH
table() {
  random_awk "BEGIN { for (i = 1; i <= width * height; i++)
    printf \"%d%s\", $1 + below($2 - $1 + 1), i % width ? \",\" : \"\\n\" }" >"$WORK/table.csv"
}

# walls PERCENT: a floor with straight walls of 3 to 8 cells.
walls() {
  random_awk "BEGIN {
    for (wall = 0; wall < width * height * $1 / 500; wall++) {
      x = below(width); y = below(height); across = below(2)
      for (i = 2 + below(6); i >= 0; i--) is_wall[x + i * across, y + i * !across] = 1
    }
    for (y = 0; y < height; y++)
      for (x = 0; x < width; x++) printf \"%s%s\", is_wall[x, y] ? \"#\" : \".\", x == width - 1 ? \"\\n\" : \"\"
  }" >"$WORK/map"
}

# make_case KIND:WIDTHxHEIGHT@PERCENT: writes the map and its textbook model, and sets $rules.
make_case() {
  local kind width height percent
  IFS=':x@' read -r kind width height percent <<<"$1"
  "$GRIDC" gen nullifier --size "${width}x$height" --density "0.$percent" --seed "$SEED" -o "$WORK/map"
  case $kind in
  priced) table 1 9 && rules=(--costs "$WORK/table.csv") ;;
  near) table 8 12 && rules=(--costs "$WORK/table.csv") ;;
  weapons) rules=(--weapon 'n=disc:2.3,3' --weapon 's=diamond:1,1' --weapon 'r=rook:6,4') ;;
  cameras) walls "$percent" && rules=(--walls --all-cells --range disc:4) ;;
  twice) rules=(--hits 2 --anywhere) ;;
  budget) table 1 5 && rules=(--budget $((width * height / 40)) --values "$WORK/table.csv") ;;
  esac
  "$GRIDC" emit "$WORK/map" "${rules[@]}" --no-presolve --no-comments --quiet -o "$WORK/model.lp"
}

solve() { "$GRIDC" solve "$WORK/map" "${rules[@]}" --json --quiet --threads 1 --time-limit "$LIMIT"; }

echo "Time to a proven optimum. Whoever does not finish counts as $LIMIT s:"
echo
heading Map gridc 'Fastest peer' 'Times as fast'
ratios=()
for map in priced:100x100@35 near:40x40@35 near:16x300@35 weapons:35x35@30 cameras:30x30@12 \
  twice:25x25@30 budget:35x35@30; do
  make_case "$map"
  ours=$(median_seconds 3 solve)
  grep -q '"optimal"' "$WORK/out" || ours=$LIMIT
  best=$LIMIT winner=none
  for name in "${peers[@]}"; do
    time=$(seconds "start_$name")
    if has_proven && [ "$(calc "$time < $best" %d)" = 1 ]; then
      best=$time winner="$name, $(calc "$time" %.2f) s"
    fi
  done
  ratios+=("$(calc "$best / $ours" %.2f)")
  row "$map" "$(calc "$ours * 1000" %.1f) ms" "$winner" "$(calc "${ratios[-1]}" %.1f)"
done
row 'Geometric mean' '' '' "$(geometric_mean "${ratios[@]}")"

echo
echo "Objective / bound and gap after $LIMIT s:"
echo
heading Map gridc "Best of ${peers[*]:-no peer}"
for map in priced:400x400@35 near:200x200@35 weapons:200x200@30 cameras:150x150@12 \
  twice:200x200@30 budget:200x200@30; do
  make_case "$map"
  row "$map" "$(solve | jq -r '"\(.objective),\(.lower_bound)"' | best_of)" "$(race_peers)"
done
