#!/usr/bin/env bash
# Centaur farms: large farms beside LEMON's minimum cut, and whole games against the practice service.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

peer=$(lemon_program lemon_peer.cpp)

# large_farm SIDE CROSSING
large_farm() {
  local farm=$WORK/farm.txt fewest ours native theirs=- ratio=- peak
  "$GRIDC" gen centaur --size "$1x$1" --crossing "$2" -o "$farm"
  fewest=$(median_seconds 3 "$GRIDC" solve "$farm" --barriers min --json)
  local optimum
  optimum=$(jq .objective "$WORK/out")
  ours=$(median_seconds 3 "$GRIDC" solve "$farm")
  native=$(median_seconds 3 "$GRIDC" solve "$farm" --backend native --no-presolve)
  peak=$(measure "$GRIDC" solve "$farm")
  if [ -n "$peer" ]; then
    theirs=$(median_seconds 3 "$peer" "$farm")
    ratio=$(calc "$theirs / $ours" %.1f)
    [ "$(cat "$WORK/out")" = "$optimum" ] || {
      echo "LEMON finds a cut of $(cat "$WORK/out"), and gridc one of $optimum" >&2
      exit 1
    }
  fi
  row "$1x$1" "$optimum" "$ours" "$(calc "1e9 * $ours / $1 / $1" %.0f)" "${peak#* }" "$fewest" \
    "$native" "$theirs" "$ratio"
}

# game OPTION...: the client's own timings run from a block's end to its answer.
game() {
  local address
  exec 3< <("$GRIDC" serve centaur --port 0 --games 1 --quiet)
  read -r _ _ address <&3
  "$GRIDC" play centaur --port "${address##*:}" "$@" 2>"$WORK/log" >/dev/null || true
  sed -n 's/^round .* \([0-9.]*\) ms: .*/\1/p' "$WORK/log" | sort -g >"$WORK/times"
  local rounds
  rounds=$(wc -l <"$WORK/times")
  row "${*:-default}" "$rounds" "$(sed -n "$((rounds / 2 + 1))p" "$WORK/times")" \
    "$(tail -n 1 "$WORK/times")"
}

heading Farm 'Smallest cut' 'Default, s' 'ns a field' MB '--barriers min, s' 'Sweep alone, s' \
  'LEMON, s' 'LEMON / default'
for crossing in 3 4; do
  for side in 100 300 1000; do
    large_farm "$side" "$crossing"
  done
done

echo
heading 'A game of 100 farms' Answered 'Median, ms' 'Slowest, ms'
game
game --backend native
for backend in picosat glpk; do
  game --backend "$backend"
  for encoding in sides paths; do
    game --backend "$backend" --encoding "$encoding" --no-presolve
  done
done
