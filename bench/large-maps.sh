#!/usr/bin/env bash
# Maps too large to prove: the gap at a time limit beside MIP solvers on the textbook model, and the
# time to a gap by size and by threads. LIMIT sets the seconds a run; PEERS names the solvers.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"

LIMIT=${LIMIT:-5}
read -ra peers <<<"${PEERS:-cbc highs scip}"

# make_map SIDE PERCENT
make_map() { "$GRIDC" gen nullifier --size "$1x$1" --density "0.$2" --seed 1 -o "$WORK/map"; }

# last PATTERN: the number after the last match in the peer's output, if it is a finite one.
last() { sed -nE "s/.*$1 *([-+0-9.e]+).*/\1/p" "$WORK/out" | awk '$1 + 0 > 0 && $1 + 0 < 1e15' | tail -n 1; }

# Each runs a peer, and prints "COVER,BOUND", of which either may be empty.
peer() { timeout $((2 * LIMIT)) "$@" >"$WORK/out" 2>&1; }
run_cbc() {
  peer cbc "$WORK/model.lp" timeMode elapsed sec "$LIMIT" solve
  echo "$(last 'Objective value:'),$(last 'Lower bound:')"
}
run_highs() {
  (cd "$WORK" && peer highs --threads 1 --time_limit "$LIMIT" model.lp)
  echo "$(last 'Primal bound'),$(last 'Dual bound')"
}
run_scip() {
  peer scip -c "set limits time $LIMIT read $WORK/model.lp optimize quit"
  echo "$(last 'Primal Bound *:'),$(last 'Dual Bound *:')"
}

# Reads such lines, and prints the best cover, the best bound and their gap.
best_of() {
  awk -F, '
    $1 != "" && (!cover || $1 < cover) { cover = int($1 + 0.5) }
    $2 > bound { bound = int($2 + 1 - 1e-6) }
    END {
      printf "%s / %s, ", cover ? cover : "none", bound ? bound : "none"
      if (cover && bound) { printf "%.1f%%", 100 - 100 * bound / cover } else { printf "no gap" }
    }'
}

# race SIDE PERCENT PEER...
race() {
  local ours theirs=- name
  make_map "$1" "$2"
  ours=$("$GRIDC" solve "$WORK/map" --json --quiet --threads 1 --time-limit "$LIMIT" |
    jq -r '"\(.objective),\(.lower_bound)"' | best_of)
  if [ $# -gt 2 ]; then
    "$GRIDC" emit "$WORK/map" --no-presolve --no-comments -o "$WORK/model.lp" 2>/dev/null
    theirs=$(for name in "${@:3}"; do "run_$name"; done | best_of)
  fi
  row "$1x$1, $2%" "$ours" "$theirs"
}

# to_gap SIDE GAP THREADS
to_gap() {
  local figures
  read -ra figures < <(measure "$GRIDC" solve "$WORK/map" --gap "$2" --threads "$3" --time-limit 0)
  row "$1x$1, 20%" "$2%" "$3" "$(calc "${figures[0]}" %.2f)" "${figures[1]}"
}

present=()
for name in "${peers[@]}"; do
  have "$name" && present+=("$name")
done

echo "Cover / bound and gap after $LIMIT s on one thread:"
echo
heading Map gridc "Best of ${present[*]:-no peer}"
race 100 20 "${present[@]}"
race 100 35 "${present[@]}"
race 300 20 "${present[@]}"
race 300 35
race 1000 20

echo
heading Map Gap Threads Seconds "Peak MB"
make_map 1000 20
to_gap 1000 4 1
to_gap 1000 4 2
to_gap 1000 2.5 1
to_gap 1000 2.5 2
make_map 3000 20
to_gap 3000 4 1
to_gap 3000 4 2
