#!/usr/bin/env bash
# Maps too large to prove: the gap at a time limit beside MIP solvers on the textbook model, and the
# time to a gap by size and by threads. LIMIT sets the seconds a run; PEERS names the solvers.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=bench/peers.sh
. "$(dirname "$0")/peers.sh"

# make_map SIDE PERCENT
make_map() { "$GRIDC" gen nullifier --size "$1x$1" --density "0.$2" --seed 1 -o "$WORK/map"; }

# race SIDE PERCENT [beside-peers]
race() {
  local ours theirs=- name
  make_map "$1" "$2"
  ours=$("$GRIDC" solve "$WORK/map" --json --quiet --threads 1 --time-limit "$LIMIT" |
    jq -r '"\(.objective),\(.lower_bound)"' | best_of)
  if [ $# -gt 2 ]; then
    "$GRIDC" emit "$WORK/map" --no-presolve --no-comments -o "$WORK/model.lp" 2>/dev/null
    theirs=$(race_peers)
  fi
  row "$1x$1, $2%" "$ours" "$theirs"
}

# to_gap SIDE GAP THREADS
to_gap() {
  local figures
  read -ra figures < <(measure "$GRIDC" solve "$WORK/map" --gap "$2" --threads "$3" --time-limit 0)
  row "$1x$1, 20%" "$2%" "$3" "$(calc "${figures[0]}" %.2f)" "${figures[1]}"
}

echo "Cover / bound and gap after $LIMIT s on one thread:"
echo
heading Map gridc "Best of ${peers[*]:-no peer}"
race 100 20 beside-peers
race 100 35 beside-peers
race 300 20 beside-peers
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
