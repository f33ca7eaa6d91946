#!/usr/bin/env bash
# The hitting set and dominating set frontends.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_known_optima_on_every_backend() {
  local file backend
  for file in "$ROOT"/instances/pace/{fano.hgr,petersen.gr}; do
    for backend in auto picosat glpk native; do
      exits 0 gridc solve "$file" --backend "$backend" --json
      json '.status == "optimal" and .objective == 3 and (.vertices | length) == 3'
    done
    cp out answer.json
    gridc solve "$file" -q >answer.txt
    equal "$(head -n 1 answer.txt) $(wc -l <answer.txt)" '3 4'
    exits 0 gridc check "$file" answer.txt
    exits 0 gridc check "$file" answer.json
  done
}

test_loops_repeats_and_lone_vertices() {
  exits 0 gridc solve < <(printf 'My graph\r\nP DS 4 4\r\n1 1\r\n1 2\r\n2 1\r\nc more\r\n\r\n2 3')
  equal "$(xargs <out)" '2 2 4'
  exits 0 gridc solve --no-presolve --backend glpk < <(printf 'p hs 3 2\n3 3 1\n2 3\n')
  equal "$(xargs <out)" '1 3'
  exits 0 gridc solve <<<'p hs 0 0'
  equal "$(cat out)" 0
}

malformed() {
  exits 2 gridc solve < <(printf '%b' "$1")
  holds err "$2"
}

test_malformed_files() {
  malformed 'p hs 2 1\n1 3\n' ":2:3: expected a vertex from 1 to 2, but found '3'"
  malformed 'p hs 2 2\n1\n\n' 'ends after 1 of the 2 sets'
  malformed 'p hs 2 1\n1\n2\n' ':3:1: more sets than the 1'
  malformed 'p ds 3 1\n1 2 3\n' ':2:1: edges have 2 vertices'
  malformed 'p ds 99999999999 0\n' ':1:6: expected a number of vertices'
}

invalid() {
  exits 1 gridc check "$ROOT/instances/pace/$1" - < <(printf '%b' "$2")
  holds out "$3"
}

test_invalid_answers() {
  invalid fano.hgr '1\n1\n' 'set 2 is not hit'
  invalid petersen.gr '1\n1\n' 'vertex 3 is not dominated'
  invalid petersen.gr '2\n1\n1\n' 'vertex 1 is listed twice'
  invalid petersen.gr '1\n11\n' 'vertex 11 does not exist'
  invalid petersen.gr '3\n1\n' 'states a size of 3, but lists 1'
}

run_tests
