#!/usr/bin/env bash
# The saws bot: its strength beside the racer baseline's, and whole matches over the real protocol.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

seed=${SEED:-1}

# duel BOT OPPONENT MATCHES: sets $cells to the wins, the ratio of coins and the mean length.
duel() {
  "$GRIDC" arena "$1" "$2" --matches "$3" --seed "$seed" --json >"$WORK/arena"
  mapfile -t cells < <(jq '.bots[0].wins, (.coin_ratio * 100 | round / 100), (.mean_ticks | round)' "$WORK/arena")
}

# live BACKEND: greedy never turns away from a coin, so the match lasts to the end.
live() {
  local address
  exec 3< <("$GRIDC" serve saws --port 0 --opponent greedy --seed "$seed" --json 2>&1)
  read -r _ _ address <&3
  "$GRIDC" play saws --port "${address##*:}" --backend "$1" --json --quiet >"$WORK/played"
  mapfile -t cells < <(jq --slurpfile played "$WORK/played" --arg backend "$1" '
    $played[0].plans as $plans | .ticks, $plans.total, (1000 * $plans[$backend] / $plans.total | round / 10),
    (.replies[0] | (.seconds * 100 | round / 100), (.slowest * 1000 | round), .late)' <&3)
  row "$1" "${cells[@]}"
}

have jq
heading Opponent Matches "gridc: wins" "Ratio of coins" "Mean ticks" "racer: wins" "Ratio of coins"
for opponent in racer:100 greedy:20 spoiler:20 camper:20; do
  duel racer "${opponent%:*}" "${opponent#*:}"
  peer=("${cells[@]:0:2}")
  duel gridc "${opponent%:*}" "${opponent#*:}"
  row "${opponent%:*}" "${opponent#*:}" "${cells[@]}" "${peer[@]}"
done
echo
heading Backend Ticks Plans "By the backend (%)" "All replies (s, of 15)" "Slowest (ms, of 200)" Late
for backend in picosat glpk native; do
  live "$backend"
done
