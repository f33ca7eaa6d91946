#!/usr/bin/env bash
# The graded suite: its files are what its recipes make, and its optima are what gridc finds.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
suite=$ROOT/instances/suite

test_the_kept_files_come_from_their_recipes() {
  GRIDC=$GRIDC "$suite/make.sh" made kept
  diff -r -x '*.sh' -x '*.md' made "$suite"
}

test_the_optima_hold_and_a_wrong_one_is_noticed() {
  gridc bench "$suite"/{nullifier,centaur,saws} "$suite"/*/{affine-2,triples-30*,grid-*,queens-6}.txt \
    --assist bounds --barriers min -o rows
  jq -se 'all(.outcome == "done")' rows
  exits 0 "$suite/check.sh" rows
  holds out "$(wc -l <rows) of $(wc -l <rows) rows agree"
  jq -c 'select(.puzzle == "saws" and .objective) | .objective -= 1' rows >wrong
  exits 1 "$suite/check.sh" wrong
  holds out 'position-0-1: the optimum is 14'
}

run_tests
