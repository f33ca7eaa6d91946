#!/usr/bin/env bash
# Fences, from the file to the proof.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

YARD=$ROOT/instances/fence/yard.txt
COSTS=$ROOT/instances/fence/yard-costs.csv

test_every_notation_gives_one_fence() {
  local text
  for text in 'fence\n.#.\n.A.\n...\n' '# Mine\nFence\r\n\r\n.#.\r\n.a.\r\n...' 'fence\n. # .\n. A .\n. . .\n' \
    'fence,,\n,#,\n,A,\n,,\n' 'fence;\n.;#;.;\n.;A;.;\n.;.;.;\n' 'type octile\nheight 3\nwidth 3\nmap\n.T.\nSA.\n.G.\n'; do
    printf %b "$text" >board
    exits 0 gridc solve board --json
    json '.grid == [".#.", "xAx", ".x."] and .placements == [[0, 1, "x"], [2, 1, "x"], [1, 2, "x"]]'
  done
  printf '.#.\n.A.\n...\n' >board
  exits 2 gridc solve board
  holds err 'give --puzzle fence'
  exits 0 gridc solve board --puzzle fence --neighbours 8
  equal "$(cat out)" $'x#x\nxAx\nxxx'
}

test_a_nullifier_map_with_the_title_stays_one() {
  printf 'fence\n010\n000\n' >map
  exits 0 gridc solve map --json
  json '.puzzle == "nullifier"'
  printf 'fence\n.A.\n...\n' >map
  exits 0 gridc solve map --symbols .AB --json
  json '.puzzle == "nullifier"'
}

test_faults_are_named_in_the_terms_of_the_board() {
  exits 2 gridc solve <<<$'fence\n.#.\n...'
  holds err 'nothing to protect'
  exits 2 gridc solve <<<$'fence\n.A.x.B'
  holds err "already has an 'x' at (3, 0)"
  exits 2 gridc solve <<<$'fence\n.A..\n.?.B'
  holds err ":3:2: unknown symbol '?'"
  exits 2 gridc solve <<<$'fence\nA..B\x8a' # a stray byte, which adds nothing to the width
  holds err 'unknown symbol'
  exits 2 gridc solve "$YARD" --neighbours 6
  holds err 'takes 4 or 8'
  exits 1 gridc solve --neighbours 8 <<<$'fence\nA#\n#B'
  equal "$(cat out)" null
  holds err 'the A at (0, 0): the B at (1, 1) is one step away'
  exits 1 gridc solve <<<$'fence\n...\n..A\n...'
  holds err 'the A at (2, 1): it is on the border'
}

test_doubtful_rows_are_never_read_in_silence() {
  exits 2 gridc solve <<<$'fence\nTTTTT\n..A..\n.....'
  holds err ":2:1: unknown symbol 'T'"
  exits 1 gridc solve <<<$'fence\n~~~~~\n..A..\n.....'
  holds err 'as a code fence, which nothing closes'
  exits 2 gridc solve <<<$'fence\n@@@@@\n@.A.@\n@@.@@'
  holds err "unknown symbol '@'; in a fence puzzle"
  exits 0 gridc solve <<<$'fence\n#B \n## \n#A '
  holds err 'read as floor'
}

test_the_answer_never_replaces_the_board() {
  cp "$YARD" board
  exits 2 gridc solve board -o board
  cmp board "$YARD"
}

# The free cells at the ends of the row stop nobody, and one of those at (4, 0) and (5, 0) is enough.
test_no_free_cell_is_blocked_needlessly() {
  printf 'fence\n..A.....B..\n' >board
  echo 0 0 0 5 0 0 5 5 0 0 0 >costs
  exits 0 gridc solve board --costs costs --json
  json '.objective == 0 and (.placements | length) == 1'
}

test_check_finds_the_breach() {
  printf 'fence\nA..B\n' >board
  exits 1 gridc check board board
  holds out 'from the B at (3, 0) to the A at (0, 0)'
  exits 1 gridc check board - <<<'A..x'
  holds out "'x' at (3, 0), where the board has 'B'"
  exits 1 gridc check board - <<<null
  exits 0 gridc check board - <<<AxxB
  holds out 'objective 2'
}

test_costs_bounds_and_a_start() {
  exits 0 gridc solve "$YARD" --costs "$COSTS" --json --count
  json '.objective == 3.75 and .count == "1"'
  mv out best
  exits 0 gridc solve "$YARD" --costs "$COSTS" --decimals 0 --json
  json '.objective == 4'
  exits 1 gridc solve "$YARD" --costs "$COSTS" --at-most 3.7
  exits 0 gridc solve "$YARD" --initial best --backend glpk
  equal "$(cat out)" "$(echo fence && jq -r '.grid[]' best)"
  exits 0 gridc draw "$YARD" best --costs "$COSTS" -o yard.svg
  holds yard.svg 'the fence costs 3.75'
}

test_a_model_comes_back_as_a_fence() {
  need glpsol
  gridc emit "$YARD" --costs "$COSTS" --neighbours 8 -q -o model.lp
  glpsol --lp model.lp -o answer >/dev/null
  exits 0 gridc decode model.lp answer --json
  json ".objective == $(gridc solve "$YARD" --costs "$COSTS" --neighbours 8 --json -q | jq .objective)"
}

test_proofs_hold_and_bind_the_options() {
  local stored=$ROOT/tests/driver/proof/version-2
  gridc solve "$YARD" --costs "$COSTS" --proof proof -q -o answer
  for proof in proof "$stored/fence" "$stored/fence-unreduced"; do
    exits 0 gridc check "$YARD" answer --costs "$COSTS" --proof "$proof"
    holds out 'proven optimal'
  done
  exits 1 gridc check "$YARD" answer --proof proof
  holds out 'with other options'
  # Wider than a tile, so that it pins the order of the vertices.
  gridc gen fence --size 20x18 -o board
  gridc solve board -q -o answer
  exits 0 gridc check board answer --proof "$stored/fence-tiles"
}

run_tests
