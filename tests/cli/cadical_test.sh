#!/usr/bin/env bash
# The cadical backend, where the build has it.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

LARGE=$ROOT/instances/nullifier/large.txt

need_backend() { gridc --version | grep -q CaDiCaL || skip 'this build has no CaDiCaL'; }

test_every_search_finds_the_optimum_and_prints_nothing_else() {
  need_backend
  for search in $(gridc list --json | jq -r '.searches[].name'); do
    for puzzle in "$LARGE:21" "$ROOT/instances/centaur/example.txt:3" "$ROOT/instances/saws/example.txt:19"; do
      exits 0 gridc solve "${puzzle%:*}" --backend cadical --search "$search" --assist none --json
      json ".objective == ${puzzle##*:} and .solved_by == [\"cadical\"]"
    done
  done
  # The library reports a falsified clause unless it is told to be quiet.
  exits 1 gridc solve "$ROOT/instances/nullifier/ring.txt" --backend cadical --no-presolve --at-most 0 --json
  json '.objective == null'
}

test_a_memory_limit_is_refused_and_a_time_limit_kept() {
  need_backend
  exits 2 gridc solve "$LARGE" --backend cadical --memory-limit 100
  holds err 'CaDiCaL cannot be held'
  gridc gen nullifier --size 100x100 --density 0.35 -q -o map.txt
  exits 3 gridc solve map.txt --backend cadical --time-limit 0.5
}

run_tests
