#!/usr/bin/env bash
# Saws positions, early and late in a match: the mean solve time of each method as gridc reports it,
# beside CaDiCaL as an external solver. Only positions that have a route are counted.
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

SEEDS=${SEEDS:-20}
METHODS=('--backend native' '--backend picosat' '--backend picosat --encoding path'
  '--backend picosat --encoding xy' '--backend glpk')
NAMES=(native tiles path xy flow)
if have cadical; then
  METHODS+=('--solver cadical')
  NAMES+=(cadical)
fi

# mean FIELD OPTION...: over the positions in $WORK.
mean() {
  local field=$1 position
  shift
  for position in "$WORK"/*.txt; do
    "$GRIDC" solve "$position" --json --quiet "$@"
  done | jq -s "map(.$field) | add / length"
}

heading Tick Positions Moves "${NAMES[@]/%/, ms}"
for tick in 0 1000 2000 2800; do
  rm -f "$WORK"/*.txt
  for ((seed = 1; seed <= SEEDS; seed++)); do
    "$GRIDC" gen saws --tick "$tick" --seed "$seed" -o "$WORK/$seed.txt" --quiet
    "$GRIDC" solve "$WORK/$seed.txt" --quiet >/dev/null || rm "$WORK/$seed.txt"
  done
  cells=()
  for method in "${METHODS[@]}"; do
    # shellcheck disable=SC2086 # several words
    cells+=("$(calc "1000 * $(mean seconds $method)" %.2f)")
  done
  row "$tick" "$(find "$WORK" -name '*.txt' | wc -l)" "$(calc "$(mean objective)" %.1f)" "${cells[@]}"
done
