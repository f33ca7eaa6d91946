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
  gridc bench "$suite"/{nullifier,centaur,saws,set-cover} "$suite"/*/{affine-2,triples-30*,grid-*,queens-6}.txt \
    --assist bounds --barriers min -o rows
  jq -se 'all(.outcome == "done")' rows
  exits 0 "$suite/check.sh" rows
  holds out "$(wc -l <rows) of $(wc -l <rows) rows agree"
  jq -c 'select(.puzzle == "saws" and .objective) | .objective -= 1' rows >wrong
  exits 1 "$suite/check.sh" wrong
  holds out 'position-0-1: the optimum is 14'
}

# Without libraries, so that each family needs the method that is meant for it.
test_each_family_is_proven_by_its_own_method() {
  local name option method optimum
  while read -r name option method; do
    "$suite/make.sh" made "$name"
    optimum=$(awk -v name="$name" '$4 == name { print $(NF - 3) }' "$suite/README.md")
    exits 0 gridc solve made/*/"$name.txt" --json --verbose --backend native --threads 1 "$option"
    json ".objective == $optimum"
    grep -q "method $method .*raised the bound by [1-9]" err || fail "$name: $(cat err)"
  done <<'END'
roads-90-1 --seed=1 tree
formula-20-80-1 --seed=1 cliques
dense-60-25-1 --seed=1 bitset search
priced-30-200-1 --no-presolve pricing
END
}

run_tests
