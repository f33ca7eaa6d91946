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

test_bots_take_names() {
  exits 0 gridc arena mine-1.0=racer idle --matches 1 --record records --json
  json '[.bots[].name] == ["mine-1.0", "idle"]'
  holds records/seed-1-side-0.jsonl '"bots":["mine-1.0","idle"]'
  exits 0 gridc arena "live='$GRIDC' play saws --port={port} --backend=native" idle --matches 1 \
    --time-scale 0
  holds out "live won 1 of 1"
  exits 2 gridc arena mine=racr idle
  holds err "did you mean 'racer'"
}

# faulty EDIT: plays the starter bot, as changed by the sed script.
faulty() {
  sed "$1" "$ROOT/bot/starter.py" >bot.py
  exits 0 gridc arena 'mine=/usr/bin/python3 bot.py {port} {token}' idle --matches 1 --time-scale 0 --json
}

test_an_unreadable_reply_counts_as_one_late_reply() {
  need_websocket
  faulty 's/"commands": commands/"commands": commands if state["__uid"] else None/'
  json '.bots[0] | .wins == 1 and .late == 1 and .disqualified == 0'
  holds err 'its reply to message 0: "commands" is missing, or is not an array'
}

test_a_disqualification_names_the_key_at_fault() {
  need_websocket
  local edit cause
  while IFS='|' read -r edit cause; do
    faulty "$edit"
    json '.bots[0] | .late == 8 and .disqualified == 1'
    holds err "$cause"
  done <<'END'
s/{"__uid":/{"uid":/|"__uid" is missing
s/"MoveCommand"/"Move"/|commands[0]: "__type" must be "MoveCommand"
s/"direction": move/&.lower()/|commands[0]: "direction" must be UP, DOWN, LEFT or RIGHT, not
s/json.dumps/str/|it is not a JSON object
END
}

run_tests
