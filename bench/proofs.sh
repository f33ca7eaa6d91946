#!/usr/bin/env bash
# Seconds to solve and prove, and to check, beside CaDiCaL refuting the same claim.
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

# compare NAME FILE [PUZZLE_OPTION...]
compare() {
  local name=$1 file=$2 prove check peer=-
  shift 2
  rm -rf "$WORK/proof"
  prove=$(seconds "$GRIDC" solve "$file" "$@" --proof "$WORK/proof" --threads 1 --time-limit 20)
  if [ ! -d "$WORK/proof" ]; then
    row "$name" 'over 20' - - -
    return
  fi
  mv "$WORK/out" "$WORK/answer"
  check=$(seconds "$GRIDC" check "$file" "$WORK/answer" "$@" --proof "$WORK/proof")
  grep -q '^valid' "$WORK/out" || check=rejected
  [ -z "$PEER" ] || peer=$(seconds cadical -q -t 20 "$WORK/proof/claim.cnf")
  row "$name" "$prove" "$check" "$(cat "$WORK"/proof/* | wc -c | awk '{ print int($1 / 1024) }')" "$peer"
}

# generated NAME PUZZLE_OPTIONS GEN_ARGUMENT...
generated() {
  "$GRIDC" gen "${@:3}" -o "$WORK/puzzle" --quiet
  # shellcheck disable=SC2086 # several words
  compare "$1" "$WORK/puzzle" $2
}

PEER=$(have cadical && echo cadical)
heading Puzzle 'Solve and prove, s' 'Check, s' 'Proof, KB' 'cadical on the claim, s'
compare '20x20 example' "$ROOT/instances/nullifier/large.txt"
generated '30x30 map, 35%' '' nullifier --size 30x30 --density 0.35
generated '50x50 map, 20%' '' nullifier --size 50x50 --density 0.2
generated '200x200 map, 9%' '' nullifier --size 200x200 --density 0.09
generated '10x10 farm' '--barriers min' centaur --size 10x10
generated '1000x1000 farm' '--barriers min' centaur --size 1000x1000
generated 'Saws, tick 2200' '' saws --tick 2200 --seed 6
generated 'Saws, tick 3900, no route' '' saws --tick 3900 --seed 3
