#!/usr/bin/env bash
# Set cover files with costs, and the graph formats.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# One problem in both layouts. Set 1 covers all for 7, and sets 2 and 4 do for 5.5.
write_covers() {
  printf ' 4 4\r\n 7 2.5\r\n 4 3\r\n2\r\n1 2\r\n3 3 2 1\r\n3 1 3 4\r\n2 1 4\r\n' >by-rows
  printf '# depots\n4 4\n7 4 1 2 3 4\n2.5 2 1 2\n4 2 2 3\n3 2 4 3' >by-columns
}

test_both_layouts_on_every_backend() {
  local file backend
  write_covers
  for file in by-rows by-columns; do
    for backend in auto picosat glpk native; do
      exits 0 gridc solve "$file" --backend "$backend" --json
      json '.puzzle == "set-cover" and .status == "optimal" and .objective == 5.5 and .sets == [2, 4]'
    done
    cp out answer.json
    exits 0 gridc check "$file" answer.json
    exits 0 gridc solve "$file" -q
    equal "$(xargs <out)" '2 2 4'
    exits 1 gridc solve "$file" --at-most 5.4
  done
  exits 0 gridc solve by-rows --decimals 0 --json
  json '.objective == 6'
  exits 0 gridc check by-rows - --json <<<'1 1'
  json '.objective == 7'
  exits 1 gridc check by-rows - <<<'1 2'
  holds out 'element 3 is not covered'
  exits 1 gridc check by-rows - <<<'1 5'
  holds out 'set 5 does not exist'
}

test_models_of_each_file_are_decoded() {
  need cbc
  write_covers
  printf '"a, b",c\nc,"say ""d"""\n' >names.csv
  decodes() {
    gridc emit "$@" --no-presolve -o model.lp 2>/dev/null
    cbc model.lp solve solution values >/dev/null
    exits 0 gridc decode model.lp values --json
  }
  decodes by-rows
  json '.objective == 5.5 and .sets == [2, 4]'
  decodes by-columns --layout columns --decimals 0
  json '.objective == 6'
  decodes names.csv --puzzle dominating-set
  json '.vertices == ["c"]'
  printf 'p edge 3 2\ne 1 2\ne 2 3\n' >path.col
  decodes path.col --puzzle dominating-set
  json '.vertices == [2]'
}

test_size_and_bench_take_set_covers() {
  write_covers
  exits 0 gridc size by-rows --at-most 6
  exits 0 gridc bench by-rows by-columns -o results.jsonl
  equal "$(jq -c 'select(.objective) | .objective' results.jsonl | sort -u)" 5.5
}

test_a_file_that_fits_both_layouts_asks_which() {
  printf '2 2\n7 1 1 2 2 1 2' >both
  exits 2 gridc solve both
  holds err 'choose --layout rows or --layout columns'
  exits 0 gridc solve both --layout rows --json
  json '.objective == 1'
  exits 0 gridc solve both --layout columns --json
  json '.objective == 2'
  exits 2 gridc solve both --layout diagonal
  holds err '--layout takes rows or columns'
  exits 0 gridc solve --json < <(printf '1 1\n7\n1 1\n')
  json '.objective == 7'
}

test_a_digit_map_stays_a_map() {
  printf '1 1\n0 0\n' >map
  exits 0 gridc solve map --json
  json '.puzzle == "nullifier"'
  exits 1 gridc solve map --puzzle set-cover
  holds err 'element 1 is in no set'
}

malformed() {
  exits 2 gridc solve "${@:3}" < <(printf '%b' "$1")
  holds err "$2"
}

test_faults_in_a_set_cover() {
  malformed '2 5\n9 8 7 6 5\n2 1 2\n3 3 4' 'expected a set from 1 to 5, but found the end of the file'
  malformed '2 5\n9 8 7 6 5\n2 1 2\n1 6\n' ":4:3: expected a set from 1 to 5, but found '6'"
  malformed '2 5\n9 8 7 -6 5\n2 1 2\n1 3\n' ':2:7: expected the cost of set 4' --layout rows
  malformed '2 5\n9 8 7 6 5\n2 1 2\n1 3\n4\n' ":5:1: unexpected '4' after the 2 lists"
  malformed '1 2\n1e15 1e-9\n2 1 2\n' '--decimals'
  exits 1 gridc solve < <(printf '2 2\n3 4\n2 1 2\n0\n')
  holds err 'element 2 is in no set'
}

dominated_by() {
  printf '%b' "$2" >graph
  exits 0 gridc solve graph --puzzle dominating-set --json -o answer.json
  jq -e ".vertices == $1" answer.json >/dev/null || fail "$2: $(cat answer.json)"
  exits 0 gridc check graph answer.json --puzzle dominating-set
  gridc solve graph --puzzle dominating-set -o answer.txt 2>notes
  exits 0 gridc check graph answer.txt --puzzle dominating-set
}

test_graph_formats() {
  dominated_by '[2, 4]' 'c a path\np edge 4 2\ne 1 2\ne 2 3\n'
  dominated_by '[2]' 'p edge 3 3\ne 1 2\ne 2 3\n'
  holds notes 'the file has 2 edges, but its header states 3'
  dominated_by '[2]' 'p col 3 4\ne 1 2\ne 2 3\n'
  dominated_by '[2]' '%%MatrixMarket matrix coordinate real symmetric\n% x\n3 3 2\n2 1 .5\n3 2 1e3\n'
  dominated_by '["0"]' '# FromNodeId\tToNodeId\n7\t0\n0\t9\n'
  dominated_by '["cat"]' "dog cat {'a': 1, 'b': 2}\ncat cow {}\n"
  holds notes 'is ignored'
  dominated_by '["2"]' '\xef\xbb\xbffromId,toId\r\n1,2\r\n2,3\r\n'
  holds notes "skipped 'fromId,toId' as a header"
  dominated_by '["São Paulo", "x"]' 'Source;Target\nRio;São Paulo\n"São Paulo";Lima\nx;x\n'
  dominated_by '["2"]' '3 2\n1 2\n2 3\n'
  holds notes "if it holds the graph's sizes"
  exits 1 gridc check graph - --puzzle dominating-set < <(printf '1\n3\n')
  holds out "vertex '1' is not dominated"
  exits 1 gridc check graph - --puzzle dominating-set < <(printf '1\n4\n')
  holds out "vertex '4' does not exist"
}

test_faults_in_a_graph() {
  local graph=(--puzzle dominating-set)
  malformed 'p edge 3 2\ne 1 2\ne 2 3\n' 'try --puzzle dominating-set'
  malformed 'fromNode,toNode\n1,2\n2,3\n' 'try --puzzle dominating-set'
  malformed 'p hs 3 1\n1 2\n' "expected the header 'p ds N M'" "${graph[@]}"
  malformed '%%MatrixMarket matrix array real general\n1 1\n1\n' 'coordinate' "${graph[@]}"
  malformed '%%MatrixMarket matrix coordinate real general\n2 3 0\n' 'square' "${graph[@]}"
  malformed 'a b\nc\n' ':2:2: expected a graph' "${graph[@]}"
  malformed 'a,"b\n' ':1:3: this quote is never closed' "${graph[@]}"
  malformed 'id,from,to\n0,1,2\n' ':1:9: cannot tell which two columns' "${graph[@]}"
  malformed 'a -> b\n' ':1:6: cannot tell which two columns' "${graph[@]}"
  malformed '0 1 1\n1 0 0\n1 0 0\n' 'adjacency matrix' "${graph[@]}"
  malformed '0,5,0,2\n5,0,1,0\n0,1,0,1\n2,0,1,0\n' 'adjacency matrix' "${graph[@]}"
  malformed '# nothing\n' 'no edge' "${graph[@]}"
}

run_tests
