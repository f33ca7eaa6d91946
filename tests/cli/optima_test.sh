#!/usr/bin/env bash
# --solutions, --count and --initial.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# board SIDE TEST: the graph of a board whose cells are joined where the awk test on dx and dy holds.
board() {
  awk -v n="$1" 'BEGIN {
    for (a = 0; a < n * n; a++) for (b = a + 1; b < n * n; b++) {
      dx = a % n - b % n; dx = dx < 0 ? -dx : dx; dy = int(b / n) - int(a / n)
      if ('"$2"') edges[count++] = a + 1 " " b + 1
    }
    print "p ds", n * n, count
    for (i = 0; i < count; i++) print edges[i]
  }' >board.gr
}

counts() {
  exits 0 gridc solve board.gr --count --json --time-limit 0
  json ".objective == $1 and .count == \"$2\""
}

# OEIS A347632, A347554 and A002564.
test_the_published_counts_of_dominating_sets() {
  board 6 'dx + dy == 1' && counts 10 288
  board 12 'dx + dy == 1' && counts 35 21600
  board 7 'dx <= 1 && dy <= 1' && counts 9 243856
  board 16 'dx <= 1 && dy <= 1' && counts 36 21706368614058886
  board 5 'dx == 0 || dy == 0 || dx == dy' && counts 3 186
}

test_a_count_passes_64_bits() {
  { echo 'p hs 140 70' && seq 140 | paste - -; } >pairs.hgr
  exits 0 gridc solve pairs.hgr --count
  holds err 'There are 1180591620717411303424 optimal answers.'
}

# Each of the 40 emitters has two cells of its own, which gives too many answers to go through.
test_hits_weapons_and_budgets_are_counted_without_enumeration() {
  printf '.e.%.0s' {1..40} >map
  exits 0 gridc solve map --range disc:1 --hits 2 --anywhere --count --json
  json '.count == "12157665459056928801"' # 3^40
  exits 0 gridc solve map --weapon a=disc:1 --weapon b=rook:1 --count --json
  json '.count == "1208925819614629174706176"' # 4^40
  exits 0 gridc solve map --range disc:1 --budget 39 --count --json
  json '.count == "21990232555520"' # 40 * 2^39
}

test_a_list_too_wide_for_the_memory_limit_is_no_failure() {
  gridc gen nullifier -q -o map
  gridc solve map -q -o start
  exits 3 gridc solve map --budget 25 --initial start --solutions all --memory-limit 20 --time-limit 1
}

test_presolve_loses_no_optimum() {
  echo 'e..e.' >map
  exits 0 gridc solve map --solutions all
  equal "$(sort out | tr '\n' ' ')" ' e.ne. en.e. '
  holds err '2 optimal answers are listed; that is all of them.'
  exits 0 gridc solve "$ROOT/instances/nullifier/large.txt" --count --solutions 3 --json
  json '.count == "2147592" and .complete == false and (.solutions | unique | length) == 3'
  json '.solutions[0].grid == .grid'
}

test_two_solutions_test_uniqueness() {
  echo 'e.e' >map
  exits 0 gridc solve map --solutions 2
  holds err 'This is the only optimal answer.'
  echo ee >map
  exits 1 gridc solve map --solutions 2 --count --json
  json '.count == "0" and .solutions == [] and .complete'
}

test_farms_and_routes_have_other_optima_too() {
  local answer
  exits 0 gridc solve "$ROOT/instances/centaur/example.txt" --barriers min --solutions all --count --json
  json '.complete and (.solutions | unique | length | tostring) == .count'
  exits 0 gridc solve "$ROOT/instances/saws/example.txt" --solutions 4
  grep . out >routes
  equal "$(sort -u routes | wc -l)" 4
  while read -r answer; do
    echo "$answer" | exits 0 gridc check "$ROOT/instances/saws/example.txt" -
  done <routes
}

test_what_does_not_optimise_is_refused() {
  exits 2 gridc solve "$ROOT/instances/centaur/example.txt" --count
  holds err "--count does not apply where the answer's size is fixed"
  echo e.e >map
  exits 2 gridc solve map --solutions 2 --gap 5
  exits 2 gridc solve map --solutions 0
}

test_a_list_that_memory_cuts_short_is_kept() {
  gridc gen nullifier --size 20x20 -q -o map
  exits 3 gridc solve map --budget 25 --solutions all --memory-limit 5 --json
  json '.status == "optimal" and (.solutions | length) > 0 and (.complete | not)'
}

test_a_count_that_time_cuts_short_is_null() {
  gridc gen nullifier --size 200x200 --density 0.35 -q -o map
  gridc solve map --gap 100 -q -o start
  exits 3 gridc solve map --count --json --initial start --time-limit 0.5 --range disc:2.3 -q
  equal "$(cat err)" ''
  json '.count == null'
}

test_the_result_is_never_worse_than_the_initial_answer() {
  local backend puzzle
  gridc gen nullifier --size 150x150 --density 0.2 -q -o map
  gridc solve map --gap 5 --json -q -o start.json
  exits 0 gridc solve map --initial start.json --gap 100 --json
  json ".objective == $(jq .objective start.json)"
  for puzzle in nullifier/large.txt saws/example.txt pace/petersen.gr 'centaur/example.txt --barriers min'; do
    # shellcheck disable=SC2086 # it may hold an option
    set -- "$ROOT"/instances/$puzzle
    gridc solve "$@" --json -q -o best.json
    for backend in auto picosat glpk native; do
      exits 0 gridc solve "$@" --initial best.json --backend $backend --json
      json ".status == \"optimal\" and del(.solved_by, .assist, .seconds, .model, .stages, .counters) ==
        ($(cat best.json) | del(.solved_by, .assist, .seconds, .model, .stages, .counters))"
    done
  done
}

test_an_initial_answer_is_improved_or_refused() {
  echo 'e..e.' >map
  echo 'enne.' >start
  exits 0 gridc solve map --initial start --backend picosat --assist none
  holds err 'optimal: 1'
  echo 'e..en' >start
  exits 2 gridc solve map --initial start
  holds err 'start breaks the rules'
}

run_tests
