#!/usr/bin/env bash
# A CNF without presolve names every variable.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

RING=$ROOT/instances/nullifier/ring.txt

# names_all ARGUMENT...: each variable of the emitted model is named exactly once.
names_all() {
  exits 0 gridc emit "$@" --no-presolve -q -o model.cnf
  {
    grep '^c variables:' model.cnf | grep -oE '[0-9]+=' | tr -d =
    sed -nE 's/^c   -?([0-9]+) = .*/\1/p' model.cnf
  } | sort -n >named
  seq "$(awk '$1 == "p" { print $3 }' model.cnf)" | cmp -s - named || fail "unnamed variables: $*"
}

test_every_counter_names_its_variables() {
  printf '%s\n' '* #variable= 6 #constraint= 2' 'min: -3 x1 -5 x2 -4 x3 -9 x4 -2 x5 -6 x6 ;' \
    '-1 x1 -1 x2 -1 x3 >= -1 ;' '-7 x1 -2 x2 -3 x3 -8 x4 -4 x5 -5 x6 >= -15 ;' >model.opb
  for card in $(gridc list --json | jq -r '.cards[].name'); do
    names_all "$RING" --at-most 7 --card "$card"
    [ "$card" = network ] || names_all model.opb --at-most=-9 --card "$card" --shuffle
  done
}

test_farms_and_positions_name_their_variables() {
  names_all "$ROOT/instances/centaur/example.txt" --at-most 3
  holds model.cnf ' = side_'
  for amo in $(gridc list --json | jq -r '.amos[].name'); do
    names_all "$ROOT/instances/saws/example.txt" --horizon 20 --encoding xy --amo "$amo"
  done
}

test_a_map_speaks_in_its_own_words_and_still_decodes() {
  need picosat
  names_all "$RING" --at-most 7 --shuffle
  holds model.cnf 'each target is hit by at least one nullifier'
  holds model.cnf 'counts 1 for n_'
  picosat model.cnf >answer || true
  exits 0 gridc decode model.cnf answer
  gridc emit "$ROOT/instances/nullifier/large.txt" --at-most 22 -q -o presolved.cnf
  ! grep -q 'counts at least' presolved.cnf || fail 'a presolved model lists roles'
}

run_tests
