#!/usr/bin/env bash
# Maps, ranges and answers as people and their programs write them, and files that are no puzzle.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# solves CODE TEXT [OPTION...]: solves the text, with its escapes, as the file `map`.
solves() {
  printf '%b' "$2" >map
  exits "$1" gridc solve map "${@:3}"
}

test_a_top_row_with_a_slip_is_never_a_title() {
  solves 2 'e,pond\n,\n'
  holds err "map:1:3: a cell is one symbol, not 'pond'"
  solves 2 '1 nan 1\n0 0 0\n0 1 0\n'
  holds err "map:1:3: a cell is one symbol, not 'nan'"
  solves 2 'nan nan nan\n0 0 1\n'
  holds err map:1:1
  solves 2 'Plan\ne;lake;pond\n;;\n'
  holds err map:2:3
  solves 2 'e\tpond\n\t\te\n'
  holds err map:1:3
  solves 2 'e  pond\n e\n'
  holds err "map:1:4: unknown symbol 'p'"
  solves 2 '[e,pond]\n[ , ]\n'
  holds err map:1:4
}

test_skipped_lines_are_reported() {
  solves 0 'Level 1\n// mine\ne..\n# the end\n'
  holds err "map:1:1: skipped 'Level 1' as a title"
  holds err "map:2:1: skipped '// mine' as a comment"
  holds err "map:4:1: skipped '# the end' as a comment"
  solves 0 "$(seq -f '# line %g' 9)\ne..\n"
  holds err 'skipped 3 more lines'
  solves 0 'Mine:\n~~~\ne..\n~~~\neee\n'
  holds err 'skipped 2 lines outside the code fence'
  solves 0 'Level 1\ne..\n' -q
  equal "$(cat err)" ''
}

test_doubts_are_warned_of() {
  solves 0 'Field plan,,\n,,\ne,e,e\n'
  holds err 'warning: map:2:1: this blank row was read as empty cells'
  solves 0 '#..#\n.#..\n'
  holds err "--symbols '.#n'"
  solves 0 '# Level 1\ne.e\n# Level 2\ne..\n'
  holds err 'warning: map:3:1: the rows above and below this comment were joined'
}

test_numbers_as_programs_write_them() {
  local text
  for text in '[[1. 0. 1.]\n [0. 0. 0.]]' 'array([[1, 0, 1],\n       [0, 0, 0]], dtype=int8)' \
    'grid = [[True, False, True], [False, False, False]]' '1E+00,0,1\n0,0,0' \
    'TRUE,FALSE,TRUE\nFALSE,FALSE,FALSE' '1,0;0,0;1,0\n0,0;0,0;0,0' ',0,1,2\n0,1,0,1\n1,0,0,0' \
    'A,B,C\n1,0,1\n0,0,0' ',A,B,C\n1,e,,e\n2,,,' ',west,mid,east\n0,1,0,1\n1,0,0,0' \
    '2\n1 0 1\n0 0 0' '3 2\n101\n000' \
    "[['e' ' ' 'e']\n [' ' ' ' ' ']]" '{"note": "[[", "grid" : ["e.e", "..."]}'; do
    solves 0 "$text\n" --json
    json '.objective == 1 and (.grid | map(gsub("n"; "."))) == ["e.e", "..."]'
  done
  solves 2 '0,1,2,3\n1,0,0,1\n'
  holds err 'a header that numbers the columns'
  solves 2 '4\n1 0 1\n0 0 0\n'
  holds err 'neither a row of the 3x2 map below it, nor its size'
  solves 2 '0.5,0\n1,0\n'
  holds err "not '0.5'"
}

test_ranges_and_answers_get_the_care_of_a_map() {
  printf '. e .\ne n e\n. e .\n' >spaced
  solves 0 'e...e\n' --range spaced
  holds err 'warning: spaced:1:1: the spaces between the symbols'
  printf 'e\nene\ne\n' >unindented
  solves 0 'e.e\n.e.\n' --range unindented
  holds err 'warning: unindented:1:1: rows differ in length'
  echo e,,e >map
  printf 'My answer,,\n,,\ne,n,e\n,,\n' >answer
  exits 0 gridc check map answer
  holds err "answer:1:1: skipped 'My answer,,'"
}

test_the_last_of_a_repeated_option_counts_with_a_warning() {
  echo ne >right
  solves 0 '.e.\n' --range missing --range right
  equal "$(cat out)" ne.
  holds err "--range is given more than once; 'right' counts, and 'missing' does not"
  exits 0 gridc solve "$ROOT/instances/centaur/example.txt" --barriers 1 --barriers min
  holds err '--barriers is given more than once'
}

test_a_file_that_is_no_puzzle_is_named() {
  local kind text
  while IFS='|' read -r kind text; do
    solves 2 "$text"
    holds err "$kind"
  done <<'END'
a DIMACS graph|p edge 3 2\ne 1 2\ne 2 3\n
a Matrix Market file|%%MatrixMarket matrix coordinate pattern symmetric\n1 1 1\n1 1\n
edge list|1 2\n2 3\n
a recorded match|{"format": "gridc-saws-match", "version": 1, "bots": ["a", "b"]}\n
no puzzle that gridc knows|Dear all,\nhow was your trip?\n
needs --symbols|X__\n__X\n
is not a text file|PK\03\04\0\0\0
is empty|\n
END
  solves 0 '0 1\n1 0\n'
  solves 0 '3 2\n#.e\n#e.\n'
  solves 0 'Maximum\nX__\n__X\n' --symbols _XO
}

test_json_answers_are_parsed() {
  printf 'p ds 3 2\n1 2\n2 3\n' >path
  echo '{"vertices": [1], "note": "refuted", "other": "infeasible"}' >answer
  exits 1 gridc check path answer --at-most 2
  holds out 'invalid: vertex 3'
  echo '{"old": {"vertices": [1]}, "vertices" : [2]}' >answer
  exits 0 gridc check path answer
  exits 1 gridc solve path --at-most 0 --json -o refuted
  exits 0 gridc check path refuted --at-most 0
  exits 1 gridc check path refuted --at-most 1
  exits 2 gridc check path refuted
  holds err 'name it with --at-most'
  echo '{"status": "unknown", "vertices": null}' >answer
  exits 2 gridc check path answer
  holds err "its status is 'unknown'"
  echo '{"vertices": [2]' >answer
  exits 2 gridc check path answer
  holds err 'malformed JSON'
}

test_null_for_a_farm_gets_a_verdict() {
  echo null >answer
  local farm=$ROOT/instances/centaur/example.txt
  exits 1 gridc check "$farm" answer
  holds out 'there is one of 3'
  exits 1 gridc check "$farm" answer --barriers min
  exits 0 gridc check "$farm" answer --barriers 0
  holds out 'valid: there is no answer'
}

test_missed_emitters_are_counted_and_drawn() {
  solves 1 'eeeeeeeee.\n'
  holds err 'can reach 7 emitters: those at (0, 0), (1, 0), (2, 0), (3, 0), (4, 0) and 2 more'
  exits 0 gridc draw map
  equal "$(grep -c '"#missed"' out)" 7
  echo e.....e >map
  echo en....e >answer
  exits 0 gridc draw map answer
  equal "$(grep '"#missed"' out)" '<use xlink:href="#missed" x="6" y="0"/>'
  holds err 'the answer is invalid: no nullifier hits the emitter at (6, 0)'
}

test_titles_above_other_puzzles_are_reported() {
  local puzzle
  for puzzle in centaur/example.txt saws/example.txt pace/petersen.gr pace/fano.hgr; do
    exits 0 gridc solve "$ROOT/instances/$puzzle"
    equal "$(sed -n /skipped/p err)" ''
    printf 'Monday\n\n# by Ann\n' | cat - "$ROOT/instances/$puzzle" >titled
    exits 0 gridc solve titled
    holds err "titled:1:1: skipped 'Monday' as a title"
    holds err "titled:3:1: skipped '# by Ann' as a comment"
    equal "$(grep -c skipped err)" 2
  done
}

run_tests
