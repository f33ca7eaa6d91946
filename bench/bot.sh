#!/usr/bin/env bash
# The saws bot: its wins against each built-in rival, and whole matches over the real protocol.
# PARTS chooses among the tables.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

seed=${SEED:-1}

league() {
  heading Rival Matches Wins "Ratio of coins" "Mean ticks"
  for rival in ${RIVALS:-racer greedy spoiler camper wary sitter shadow poacher switcher feinter leech landlord tourist daredevil}; do
    "$GRIDC" arena gridc "$rival" --matches "${MATCHES:-100}" --seed "$seed" \
      --threads "${THREADS:-0}" --json >"$WORK/arena"
    mapfile -t cells < <(jq '.matches, .bots[0].wins, (.coin_ratio * 100 | round / 100),
      (.mean_ticks | round)' "$WORK/arena")
    row "$rival" "${cells[@]}"
  done
}

# live STRATEGY BACKEND: greedy never turns away from a coin, so the match lasts to the end.
live() {
  local address
  exec 3< <("$GRIDC" serve saws --port 0 --opponent greedy --seed "$seed" --json 2>&1)
  read -r _ _ address <&3
  "$GRIDC" play saws --port "${address##*:}" --strategy "$1" --backend "$2" --json --quiet >"$WORK/played"
  mapfile -t cells < <(jq --slurpfile played "$WORK/played" --arg backend "$2" '
    $played[0].plans as $plans | $plans.total, (1000 * $plans[$backend] / $plans.total | round / 10),
    (.replies[0] | (.seconds * 100 | round / 100), (.slowest * 1000 | round), .late)' <&3)
  row "$1" "$2" "${cells[@]}"
}

backends() {
  heading Strategy Backend Plans "By the backend (%)" "All replies (s, of 15)" "Slowest (ms, of 200)" Late
  for strategy in race plain; do
    for backend in picosat glpk native; do
      live "$strategy" "$backend"
    done
  done
}

# timed_duel NAME BOT BOT MATCHES: a row for the first bot, but with the worse of both for time.
timed_duel() {
  "$GRIDC" arena "$2" "$3" --matches "$4" --seed "$seed" --threads 1 --json >"$WORK/arena"
  mapfile -t cells < <(jq '.matches, (.coin_ratio * 100 | round / 100), (.bots |
    (map(.longest_total) | max * 10 | round / 10), (map(.late) | add), (map(.disqualified) | add))' "$WORK/arena")
  row "$1" "${cells[@]}"
}

limits() {
  local bot="'$GRIDC' play saws --port {port} --token {token}" core
  heading Matches Count "Ratio of coins" "Longest total (s, of 15)" Late Disqualified
  timed_duel "plain against greedy" "$bot --strategy plain" greedy 20
  # Each of these keeps a core busy for as long as this subshell lives.
  (
    shell=$BASHPID
    for ((core = 0; core < $(getconf _NPROCESSORS_ONLN); core++)); do
      while kill -0 "$shell" 2>/dev/null; do :; done &
    done
    timed_duel "race against itself, all cores busy" "$bot" "$bot" 10
  )
}

have jq
for part in ${PARTS:-league backends limits}; do
  "$part"
  echo
done
