#!/usr/bin/env bash
# Routes through every command.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

TINY=$ROOT/instances/route/tiny.txt
YARD=$ROOT/instances/route/yard.txt
VALLEY=("$ROOT/instances/route/valley.txt" --puzzle route --from '1,0' --to '10,6')

board() { printf '%s\n' route "$@" >board.txt; }

# refuses MESSAGE OPTION...
refuses() {
  exits 2 gridc solve board.txt "${@:2}"
  holds err "$1"
}

test_solve_check_and_draw() {
  exits 0 gridc solve "$TINY"
  equal "$(cat out)" 'WAIT RIGHT RIGHT'
  exits 0 gridc solve "${VALLEY[@]}" --json --count --solutions 3 -o result.json
  equal "$(jq -c '[.objective, .count, .moves[-1], (.solutions | unique | length)]' result.json)" \
    '[22,"28962","DOWN",3]'
  exits 0 gridc check "${VALLEY[0]}" result.json --from 1,0 --to '(10, 6)'
  exits 0 gridc draw "${VALLEY[@]}" result.json -o valley.svg
  holds valley.svg 'route of 22 moves'
  echo right right >answer.txt
  exits 1 gridc check "$TINY" answer.txt
  holds out "after move 1 (RIGHT) the unit shares (1,0) with the '^' that began at (1,1)"
  echo wait wait wait right right >answer.txt
  exits 0 gridc solve "$TINY" --initial answer.txt --backend glpk
  equal "$(cat out)" 'WAIT RIGHT RIGHT'
  exits 1 gridc solve "$TINY" --at-most 2 --json
  json '.status == "refuted"'
}

test_a_model_needs_a_bound_and_is_decoded() {
  exits 2 gridc emit "$TINY" --format lp
  holds err 'add --at-most K'
  exits 0 gridc size "$YARD"
  holds out 'for at most 23'
  exits 2 gridc size "$YARD" --at-most 9000000
  holds err 'holds at most'
  need glpsol
  board ..# '^#.' ...
  exits 0 gridc emit board.txt --from 2,1 --to 1,0 --movers bounce --at-most 8 -o model.lp
  holds model.lp up_0_1_
  glpsol --lp model.lp -w model.sol >/dev/null
  exits 0 gridc decode model.lp model.sol --json
  json '.objective == 7 and .moves[-2:] == ["UP", "RIGHT"]'
}

test_proofs_are_written_and_stored_ones_hold() {
  local stored=$ROOT/tests/driver/proof/version-2
  exits 0 gridc solve "$TINY" --proof proof -o answer.txt
  cmp proof/claim.cnf "$stored/route/claim.cnf"
  exits 0 gridc check "$TINY" answer.txt --proof "$stored/route"
  holds out 'proven optimal'
  exits 1 gridc check "$TINY" answer.txt --proof proof --horizon 9
  board 'S^G' '#^#'
  exits 1 gridc solve board.txt --proof none -o answer.txt
  holds err 'movers cut every route, however long'
  cmp none/manifest.txt "$stored/route-none/manifest.txt"
  exits 0 gridc check board.txt answer.txt --proof "$stored/route-none"
}

# The rows of 2 to 47 cells repeat together only after 6e17 ticks, and two movers fill the way out.
test_null_is_proven_although_the_period_is_huge() {
  local length
  {
    echo route
    for length in 2 3 5 7 11 13 17 19 23 29 31 37 41 43 47; do
      printf '%-*s%-*s\n' "$length" '>' $((48 - length)) '#' | tr ' ' .
    done
    printf '%-48s\n' '#.' '#.' | tr ' ' '#'
    printf '%-48s\n' '#>>#' '##G' | tr ' ' '#'
  } >board.txt
  exits 1 gridc solve board.txt --from 47,0 --proof proof
  equal "$(cat out)" null
  holds err 'movers cut every route'
}

# More ticks than the sweep keeps, so that it computes some again on the way back.
test_a_long_route_is_read_back() {
  awk 'BEGIN { print "route"; wall = sprintf("%999s", ""); floor = wall; gsub(/ /, "#", wall)
    gsub(/ /, ".", floor)
    for (y = 0; y < 7; y++) print floor "<\n" wall ".\n>" floor "\n." wall }' >board.txt
  exits 0 gridc solve board.txt --from 0,0 --to 0,27 --json
  json '.status == "optimal" and .objective >= 14013 and .objective < 14050'
}

test_moving_ai_maps_have_no_start_of_their_own() {
  printf '%s\n' 'type octile' 'height 2' 'width 3' map 'S@G' ... >board.txt
  refuses "'S' is terrain, so name the start with --from" --puzzle route
  exits 0 gridc solve board.txt --from 0,0 --to 2,0
  equal "$(cat out)" 'DOWN RIGHT RIGHT UP'
}

test_faults_are_explained_in_the_boards_terms() {
  board 'S#G' '>#.'
  exits 1 gridc solve board.txt
  holds err 'Walls cut the start (0,0) off'
  exits 1 gridc solve "$TINY" --horizon 2
  holds err 'movers cut every route within the horizon of 2'
  refuses 'the start (1,0) is inside a wall' --from 1,0
  refuses 'the goal (3,0) is outside the board' --to 3,0
  refuses "is taken by the mover '>'" --from 0,1
  refuses 'takes a column and a row' --from 0
  refuses "did you mean 'bounce'" --movers bounc
  board S.S ..G
  refuses "'S' is at (0,0) and (2,0)"
  board S.. ..E
  refuses "unknown symbol 'E'; in a route puzzle"
  board S.E
  refuses "unknown symbol 'E'; in a route puzzle"
  board ... ...
  refuses 'the board has no start' --to 1,1
  printf '%s\n' '#.#' '#>#' '#.#' >board.txt
  refuses 'give --puzzle route'
  board 'S#G'
  exits 2 gridc size board.txt
  holds err 'give --at-most K or --horizon H'
  board S..
  refuses 'the board has no goal'
  board "S$(printf '%4096s' G | tr ' ' .)"
  refuses 'the limit is 4096 cells a side'
  board e.. ..e
  exits 0 gridc solve board.txt --json
  json '.puzzle == "nullifier"'
  board S.. ..S
  exits 0 gridc solve board.txt --symbols .SG --json
  json '.puzzle == "nullifier"'
}

test_generated_valleys_are_benchmarked() {
  exits 0 gridc gen route --size 8x6 --seed 1-2 -o family
  exits 0 gridc bench family --backend native,picosat -o rows.jsonl
  equal "$(jq -sc '[.[].status // empty] | unique' rows.jsonl)" '["optimal"]'
}

run_tests
