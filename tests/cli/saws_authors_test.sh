#!/usr/bin/env bash
# What a bot's author meets: the starter bot, names, and the referee's word on faulty replies.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

need_websocket() {
  /usr/bin/python3 -c 'import websocket' 2>/dev/null || skip "python3-websocket is not installed"
}

test_the_starter_bot_beats_an_idle_one() {
  need_websocket
  exits 0 gridc arena "'$ROOT/bot/starter.py' {port} {token}" idle --matches 2 --time-scale 0 --json
  json '.bots[0] | .wins == 2 and .coins > 20 and .late == 0 and .disqualified == 0'
}

run_tests
