#!/usr/bin/env bash
# --card, --amo and --search, from the command line.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

LARGE=$ROOT/instances/nullifier/large.txt

names() { gridc list --json | jq -r ".$1[].name"; }

test_every_search_proves_every_puzzle() {
  local search
  for search in $(names searches); do
    exits 0 gridc solve "$LARGE" --search "$search" --assist none --json
    json '.status == "optimal" and .objective == 21 and .solved_by == ["picosat"]'
    exits 0 gridc solve "$ROOT/instances/centaur/example.txt" --barriers min --no-presolve \
      --search "$search" --json
    json '.status == "optimal" and .objective == 3 and .solved_by == ["picosat"]'
    exits 0 gridc solve "$ROOT/instances/saws/example.txt" --horizon 30 --search "$search" --json
    json '.status == "optimal" and .objective == 19 and .solved_by == ["picosat"]'
  done
}

test_every_card_gives_its_own_model_every_time() {
  local card
  for card in $(names cards); do
    gridc emit "$LARGE" --at-most 20 --card "$card" --no-comments -q -o "$card.cnf"
    gridc emit "$LARGE" --at-most 20 --card "$card" --no-comments -q --format cnf | cmp - "$card.cnf"
  done
  equal "$(cksum ./*.cnf | cut -d' ' -f1 | sort -u | wc -l)" "$(names cards | wc -l)"
}

test_region_optima_are_unit_clauses_only_on_request() {
  gridc emit "$LARGE" --at-most 21 -q -o plain.cnf
  gridc emit "$LARGE" --at-most 21 --assist bounds -q -o assisted.cnf
  equal "$(grep -cE '^-?[0-9]+ 0$' plain.cnf || true)" 0
  holds assisted.cnf 'each region holds at least its optimum'
  [ "$(grep -cE '^-?[0-9]+ 0$' assisted.cnf)" -gt 10 ] || fail 'too few unit clauses'
}

test_a_counter_too_large_is_refused_or_replaced() {
  gridc gen nullifier --size 100x100 --density 0.2 -q -o map.txt
  exits 5 gridc emit map.txt --at-most 400 --card totalizer --memory-limit 20 -o model.cnf
  holds err 'the totalizer encoding of at most'
  holds err 'the memory limit is 20 MB'
  [ ! -e model.cnf ] || fail 'a model was left'
  exits 0 gridc emit map.txt --at-most 400 --memory-limit 20 -o model.cnf
  holds model.cnf 'two unary digits'
}

test_a_solver_out_of_memory_leaves_the_best_answer() {
  gridc gen nullifier --size 100x100 --density 0.35 -q -o map.txt
  exits 5 gridc solve map.txt --backend picosat --memory-limit 4 -o answer.txt
  holds err 'out of memory: the limit is 4 MB'
  exits 0 gridc check map.txt answer.txt
}

run_tests
