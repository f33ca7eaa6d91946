#!/usr/bin/env bash
# Fences: large boards beside LEMON's Preflow, and how far the libraries reach. Preflow is stopped
# once it has taken PATIENCE times as long as gridc, and a library after LIMIT seconds.
set -euo pipefail
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"

SIDE=${SIDE:-1000} PATIENCE=${PATIENCE:-2} LIMIT=${LIMIT:-2}

peer=$(lemon_program lemon_fence.cpp)

# board NAME SHAPE WALLS [ROUNDS]: the share WALLS of the cells are walls, which each round smooths
# into caves. A `hut` or a `town` is a disc of A, and a `front` has A and B along opposite sides.
board() {
  awk -v n="$SIDE" -v shape="$2" -v walls="$3" -v rounds="${4:-0}" 'BEGIN {
    srand(1)
    for (c = 0; c < n * n; c++) wall[c] = rand() < walls
    while (rounds-- > 0) {
      for (c = 0; c < n * n; c++) row[c] = wall[c - 1] + wall[c] + wall[c + 1]
      for (c = 0; c < n * n; c++) wall[c] = row[c - n] + row[c] + row[c + n] >= 5
    }
    radius = shape == "hut" ? 3 : shape == "town" ? n / 5 : 0
    print "fence"
    for (y = 0; y < n; y++) {
      for (x = 0; x < n; x++) {
        cell = (x - n / 2) ^ 2 + (y - n / 2) ^ 2 < radius ^ 2 ? "A" : wall[y * n + x] ? "#" : "."
        printf "%s", radius ? cell : (x < n / 20) ? "A" : (x >= n - n / 20) ? "B" : cell
      }
      print ""
    }
  }' >"$WORK/$1"
}

# costs SIDE: whole ones from 1 to 99, in $WORK/costs.
costs() {
  awk -v n="$1" 'BEGIN {
    srand(2)
    for (c = 1; c <= n * n; c++) printf "%d%s", 1 + int(99 * rand()), c % n ? " " : "\n"
  }' >"$WORK/costs"
}

# large_fence LABEL BOARD NEIGHBOURS [costs]: a run that takes under a second is the best of three.
large_fence() {
  local table=${4:+$WORK/costs} run ours=1e9 theirs=1e9 taken peak optimum cut limit ratio=-
  for run in 1 2 3; do
    read -r taken peak < <(measure "$GRIDC" solve "$WORK/$2" --neighbours "$3" ${table:+--costs "$table"})
    optimum=$(sed -n 's/^optimal: \([0-9]*\) .*/\1/p' "$WORK/err")
    [ -n "$optimum" ] || {
      echo "run $run of gridc found no optimum: $(cat "$WORK/err")" >&2
      exit 1
    }
    ours=$(calc "$taken < $ours ? $taken : $ours" %.2f)
    limit=$(calc "$PATIENCE * ($ours < 1 ? 2 : $ours) + 1" %d)
    if [ -z "$peer" ]; then
      theirs=-
    elif read -r cut taken < <("$peer" "$WORK/$2" "$3" "$limit" ${table:+"$table"}); then
      [ "$cut" = "$optimum" ] || {
        echo "LEMON finds a cut of $cut, and gridc one of $optimum" >&2
        exit 1
      }
      theirs=$(calc "$taken < $theirs ? $taken : $theirs" %.2f)
      ratio=$(calc "$theirs / $ours" %.1f)
    else
      theirs="over $limit" ratio="over $(calc "$limit / $ours" %.1f)"
      break
    fi
    [ "${ours%.*}" = 0 ] || break
  done
  row "$1" "$3" "1${4:+ to 99}" "$optimum" "$ours" "$peak" "$theirs" "$ratio"
}

# reach BACKEND [costs]: the largest side, in steps of about 1.5, up to which `gen` boards are solved.
reach() {
  local side reached=none
  for side in 10 15 20 30 50 70 100 150 200 300 500 700 1000; do
    "$GRIDC" gen fence --size "${side}x$side" -o "$WORK/small"
    costs "$side"
    "$GRIDC" solve "$WORK/small" --backend "$1" --time-limit "$LIMIT" ${2:+--costs "$WORK/costs"} \
      >/dev/null 2>&1 || break
    reached=${side}x$side
  done
  echo "$reached"
}

board hut hut 0
board town town 0.2
board caves town 0.42 3
board front front 0.2
costs "$SIDE"

heading "Board, ${SIDE}x$SIDE" Neighbours Costs Optimum 'gridc, whole run, s' MB 'Preflow alone, s' \
  'Preflow / gridc'
large_fence 'Small A, open ground' hut 4
large_fence 'Small A, open ground' hut 8
large_fence 'Small A, open ground' hut 4 costs
large_fence 'Large A, 20% walls' town 4 costs
large_fence 'Large A, caves' caves 4
large_fence 'A against B, 20% walls' front 4
large_fence 'A against B, 20% walls' front 8 costs

echo
heading Backend "Solved in $LIMIT s" 'With costs'
for backend in picosat glpk; do
  row "$backend" "$(reach "$backend")" "$(reach "$backend" costs)"
done
