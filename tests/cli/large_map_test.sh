#!/usr/bin/env bash
# Maps too large to prove: gaps, limits and repeatability.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

large_map() { gridc gen nullifier --size 200x200 --density 0.2 --seed 1 -o map; }

test_a_gap_stops_the_search_and_is_certified() {
  large_map
  exits 0 gridc solve map --gap 4 --json --threads 3 --time-limit 0
  json '.status == "feasible" and .objective - .lower_bound <= 0.04 * .objective'
}

test_one_thread_repeats_itself() {
  large_map
  gridc solve map --gap 4 --threads 1 --time-limit 0 >first
  exits 0 gridc solve map --gap 4 --threads 1 --time-limit 0
  cmp first out
  exits 0 gridc check map first
}

test_running_out_of_memory_keeps_the_best_cover() {
  local limit
  gridc gen nullifier --size 500x500 --density 0.2 -o map
  for limit in 16 22; do
    exits 5 gridc solve map --threads 64 --memory-limit "$limit" -o answer
    holds err "out of memory: the limit is $limit MB"
    exits 0 gridc check map answer
  done
}

test_a_tight_memory_limit_still_gives_a_cover_and_a_bound() {
  large_map
  exits 0 gridc solve map --gap 30 --json --memory-limit 7
  json '.objective - .lower_bound <= 0.3 * .objective'
}

test_a_loose_limit_is_met_and_a_tight_one_refuted() {
  large_map
  exits 0 gridc solve map --at-most 1550 --json --time-limit 0
  json '.objective <= 1550'
  exits 1 gridc solve map --at-most 1400 --json --time-limit 0 --no-presolve
  json '.status == "refuted"'
}

run_tests
