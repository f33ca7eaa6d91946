#!/usr/bin/env bash
# Saws positions through solve, check, gen, draw, emit and decode.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

POSITION=$ROOT/tests/frontends/saws/version-1.txt
RECORDED=$ROOT/tests/frontends/saws/recorded.jsonl

test_each_backend_does_the_work_at_the_default_horizon() {
  local backend
  for backend in native picosat glpk; do
    exits 0 gridc solve "$POSITION" --backend "$backend" --json
    json ".status == \"optimal\" and (.moves | length) == 19 and .solved_by == [\"$backend\"]"
  done
}

test_the_summary_shows_the_route() {
  gridc gen saws --seed 7 --tick 1500 -o position.txt
  exits 0 gridc solve position.txt
  equal "$(cat out)" 'UP UP UP UP'
  holds err 'position after tick 1500, 2 coins, 138 saws'
  holds err '  ..#..^.........#....'
}

test_null_says_why() {
  exits 1 gridc solve "$POSITION" --horizon 18
  equal "$(cat out)" null
  holds err 'saws cut every route within the horizon of 18'
  exits 1 gridc solve "$POSITION" --horizon 5 --backend glpk
  holds err 'is beyond the horizon of 5'
  tr '$' . <"$POSITION" >bare.txt
  exits 1 gridc solve bare.txt --backend picosat
  holds err 'There is no coin'
  exits 1 gridc solve "$POSITION" --at-most 18 --backend picosat --json
  json '.status == "refuted" and .lower_bound == 19 and .moves == null'
}

test_check_takes_what_solve_prints() {
  gridc solve "$POSITION" -q >answer
  exits 0 gridc check "$POSITION" answer
  holds out 'objective 19'
  sed 's/tick=1200/tick=1201/' "$POSITION" >later.txt
  exits 1 gridc check later.txt answer
  holds out 'is hit by a saw'
}

test_json_in_any_layout() {
  gridc solve "$RECORDED" -q >expected
  jq -s . "$RECORDED" >array.json
  { echo 'A match of mine' && jq . "$RECORDED"; } | sed 's/$/\r/' | iconv -t UTF-16 >windows.json
  gridc solve array.json -q | cmp - expected
  gridc solve windows.json -q | cmp - expected
}

test_saws_in_json_are_used_as_given() {
  head -n 2 "$RECORDED" | jq -c '.yourUnit += {x: 3, y: 0} | .coins = [{x: 4, y: 0}] |
    .saws = [{x: 3, y: 1, direction: "DOWN_RIGHT"}]' >position.jsonl
  exits 0 gridc solve position.jsonl
  equal "$(cat out)" 'WAIT RIGHT'
}

test_each_cnf_encoding_is_emitted_and_decoded() {
  need picosat
  local encoding
  for encoding in tiles 'path --amo product' 'xy --amo ladder'; do
    # shellcheck disable=SC2086 # several words
    gridc emit "$POSITION" --encoding $encoding --at-most 19 -o model.cnf -q
    picosat model.cnf >answer || true
    exits 0 gridc decode model.cnf answer --json
    json '.objective == 19'
  done
}

test_the_flow_is_emitted_and_decoded() {
  need glpsol
  gridc emit "$RECORDED" --horizon 12 -o model.lp -q
  glpsol --lp model.lp -w answer >log
  exits 0 gridc decode model.lp answer --json
  json ".status == \"optimal\" and .objective == $(gridc solve "$RECORDED" -q | wc -w)"
}

test_a_mip_solver_gets_a_growing_horizon() {
  need glpsol
  exits 0 gridc solve "$POSITION" --solver glpsol --json
  json '.status == "optimal" and .objective == 19 and .model.variables < 10000'
}

test_gen_is_repeatable_and_refuses_what_does_not_apply() {
  gridc gen saws --seed 6 --tick 1200 | cmp - "$POSITION"
  exits 2 gridc gen saws --size 9x9
  holds err 'always 20x11'
  exits 2 gridc gen saws --density 0.5
}

test_draw() {
  gridc solve "$POSITION" -q >answer
  gridc draw "$POSITION" answer -o position.svg -q
  equal "$(grep -c 'href="#saw"' position.svg)" 110
  holds position.svg '>19</text>'
  exits 2 gridc draw "$POSITION" -o position.png
  [ ! -e position.png ]
}

test_a_lone_initial_message_is_the_state_after_tick_0() {
  jq -nc '{__type: "INITIAL", __uid: 0, map: [range(11) | [range(20) | true]], saws: [],
    yourUnit: {x: 5, y: 1, points: 0, lives: 3}, opponentUnit: {x: 19, y: 10, points: 0, lives: 3},
    coins: [{x: 6, y: 1}]}' >start.json
  # The first saw is at (6,1) in tick 1.
  exits 1 gridc check start.json - <<<RIGHT
  exits 0 gridc solve start.json --json
  json '.objective == 2'
}

run_tests
