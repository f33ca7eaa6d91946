#!/usr/bin/env bash
# play saws, serve saws, arena and replays. Time limits are lifted, or too short for anyone.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

sample=$ROOT/tests/play/saws/match-v1.jsonl

request=$'GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r
Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: LQ8TVsCbLVZCUc2zNUSoqQ==\r\ntoken: left\r\n\r'

# serve OPTION...: starts a referee, which sets $port and $server and writes served.json.
serve() {
  mkfifo news
  "$GRIDC" serve saws --port 0 --json "$@" >served.json 2>news &
  server=$!
  trap 'kill "$server" 2>/dev/null || true' EXIT
  exec 3<news
  read -r -u 3 port
  port=${port##*:}
}

served() {
  wait "$server"
  cp served.json out
  json "$1"
}

test_each_solver_plans_a_match() {
  for backend in picosat glpk; do
    rm -f news
    serve --opponent idle --seed 3 --time-scale 0
    exits 0 gridc play saws --port "$port" --backend "$backend" --time-scale 0 --json
    json ".plans.$backend == .plans.total and .plans.total > 10 and .plans.total < .moves / 2"
    holds err "by $backend (100.0%)"
    served '.winner == 0 and .points[0] > 10 and .lives == [3, 0] and .replies[0].fault == null'
  done
}

test_the_plain_strategy_plays_on_the_solver_alone() {
  serve --opponent idle --seed 3 --time-scale 0
  exits 0 gridc play saws --port "$port" --strategy plain --time-scale 0 --json
  json '.plans.picosat == .plans.total and .plans.total == .points[0] + 1 and .ignored_moves == 0'
  served '.winner == 0 and .points[0] > 10 and .lives == [3, 0]'
  exits 2 gridc play saws --strategy plane
  holds err "did you mean 'plain'"
}

test_tokens_choose_the_sides() {
  serve --token left --token right --time-scale 0 --record served.jsonl
  exits 5 gridc play saws --port "$port" --token other
  holds err "403 Unknown Token"
  # This one has no word to say, and is gone at once.
  exec 4<>"/dev/tcp/127.0.0.1/$port"
  cat <<<"$request" >&4
  read -r -u 4
  exec 4>&-
  exits 0 gridc play saws --port "$port" --token right --time-scale 0 --json --record played.jsonl
  json '.side == 1 and .plans.picosat == .plans.total'
  served '.winner == 1 and (.replies[0].fault | test("disqualified in tick 0: it closed"))'
  # The client is never told of the last tick.
  equal "$(grep '^{"tick' played.jsonl)" "$(grep '^{"tick' served.jsonl | sed '$d')"
  exits 0 gridc draw played.jsonl -o played.html
}

test_a_waiting_bot_gets_its_pongs() {
  serve --time-scale 0
  exec 4<>"/dev/tcp/127.0.0.1/$port"
  cat <<<"$request" >&4
  while read -r -u 4 line && [ "$line" != $'\r' ]; do :; done
  printf '\x89\x82\0\0\0\0hi' >&4
  equal "$(timeout 30 head -c 4 <&4 | od -An -tx1)" " 8a 02 68 69"
}

test_a_silent_bot_is_disqualified() {
  serve --opponent idle --time-scale 0.01
  # The referee turns away a handshake that is slower than its limit, so try until one is not.
  until [[ ${answer:-} == *101* ]]; do
    exec 4<>"/dev/tcp/127.0.0.1/$port"
    cat <<<"$request" >&4 || true
    read -r -u 4 answer || true
  done
  served '.replies[0].late > 0 and (.replies[0].fault | test("late replies|s in all"))'
}

test_the_bot_folder_plays_against_the_referee() {
  cp -r "$ROOT/bot" copy
  export GRIDC GRIDC_BOT_OPTIONS='--time-scale 0 --backend native'
  serve --opponent idle --token secret --time-scale 0
  (cd copy && bash .scripts/build.sh && bash .scripts/run.sh "$port" secret) 2>log
  served '.winner == 0 and .points[0] > 10'
  exits 0 gridc arena idle copy --matches 1 --time-scale 0 --json
  json '.bots[1].wins == 1 and .lost == [{seed: 1, side: 0}]'
}

test_arena_plays_a_command() {
  exits 0 gridc arena "'$GRIDC' play saws --port {port} --token {token} --time-scale 0" idle \
    --matches 1 --time-scale 0 --json
  json '.bots[0].wins == 1 and .bots[0].mean_reply > 0'
}

test_arena_plays_both_sides() {
  exits 0 gridc arena racer idle --matches 2 --seed 5 --record records --verbose
  holds out "won 2 of 2: 100.0% (95% interval 34.2% to 100.0%)"
  holds err "lost 3 lives at"
  equal "$(tail -qn 1 records/seed-5-side-{0,1}.jsonl | jq -sc 'map(.winner)')" "[0,1]"
}

test_arena_is_repeatable_on_any_number_of_threads() {
  for threads in 1 3; do
    gridc arena idle camper --matches 3 --threads "$threads" --json |
      jq -c '[.bots[].coins, .lost, .mean_ticks]' >"on-$threads"
  done
  cmp on-1 on-3
  equal "$(jq -c '[.[2][].seed]' on-1)" "[1,1,2]"
}

test_the_bot_wins_a_whole_match() {
  exits 0 gridc arena gridc greedy --matches 1 --json
  json '.win_rate == 1 and .coin_ratio > 1.05 and .mean_ticks > 2000'
}

test_training_moves_the_weights() {
  local weights=$ROOT/play/saws/strategy/weights.c
  gridc arena --train new.c --matches 1
  equal "$(tr -d '0-9-' <new.c)" "$(tr -d '0-9-' <"$weights")"
  if cmp -s new.c "$weights"; then fail "nothing was learned"; fi
  exits 2 gridc arena gridc racer --train new.c
}

test_training_from_scratch_is_repeatable() {
  gridc arena --train first.c --from-scratch --matches 1 --seed 7
  gridc arena --train again.c --from-scratch --matches 1 --seed 7
  gridc arena --train further.c --matches 1 --seed 7
  cmp first.c again.c
  if cmp -s first.c further.c; then fail "it began from the built-in weights"; fi
  exits 2 gridc arena gridc racer --from-scratch
}

test_bots_that_cannot_play() {
  exits 2 gridc arena gridc racr
  holds err "did you mean 'racer'"
  mkdir -p folder
  exits 2 gridc arena folder idle
  holds err "it has no .scripts/run.sh"
  mkdir folder/.scripts
  echo 'exit 4' >folder/.scripts/run.sh
  exits 5 gridc arena folder idle --time-scale 0
  holds err "ended without connecting (exit code 4)"
  echo 'exit 3' >folder/.scripts/build.sh
  exits 5 gridc arena folder idle
  holds err "build.sh failed (exit code 3)"
  exits 5 gridc serve saws --port 0 --time-limit 0.01 --record never.jsonl
  holds err "no bot took side 0 in time"
  [ ! -e never.jsonl ]
  exits 2 gridc play saws --token $'two\nlines'
}

test_draws_a_stored_record() {
  sed '1s|"idle"|"</script><b>"|' "$sample" >match.jsonl
  exits 0 gridc draw match.jsonl -o match.html
  holds match.html 'type="range"'
  holds match.html '\u003c/script>\u003cb>'
  equal "$(grep -c '^{"tick"' match.html)" "$(grep -c '^{"tick"' "$sample")"
  if grep -E 'https?:|src=' match.html; then fail "the page is not self-contained"; fi
}

test_refuses_a_damaged_record() {
  local edit cause
  while IFS='|' read -r edit cause; do
    sed "$edit" "$sample" >match.jsonl
    exits 2 gridc draw match.jsonl -o match.html
    holds err "$cause"
    [ ! -e match.html ]
  done <<'END'
1s/"version":1/"version":2/|match.jsonl:1:1: this record's version is newer
1d|not the record of a saws match
1s/\.\.\./../|"map" must be 11 rows
3p|match.jsonl:4:1: "tick" must rise
3s/"coins":\[\[/&9/|"coins" must be two
3s/}//|match.jsonl:3:1: this line is not one JSON object
2,$d|holds no tick
$p|nothing may follow the outcome
END
}

run_tests
