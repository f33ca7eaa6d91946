#!/usr/bin/env bash
# The SAT side: outside solvers on gridc's CNF against the textbook's, and PicoSAT against clasp.
# A run that passes LIMIT whole seconds counts as LIMIT, so the ratios are lower bounds.
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
LIMIT=${LIMIT:-10}

# make_map WIDTHxHEIGHT@DENSITY
make_map() { "$GRIDC" gen nullifier --size "${1%@*}" --density "${1#*@}" -q -o "$WORK/map.txt"; }

optimum() { "$GRIDC" solve "$WORK/map.txt" --json -q | grep -oE '"objective": *[0-9]+' | tr -dc 0-9; }

# emit_and_solve SOLVER BOUND
emit_and_solve() {
  "$GRIDC" emit "$WORK/map.txt" --at-most "$2" -q -o "$WORK/ours.cnf" && "$1" "$WORK/ours.cnf"
}

# expect LINE: stops unless the last timed command printed it.
expect() {
  grep -q "$1" "$WORK/out" || {
    echo "expected '$1' from the last run" >&2
    exit 1
  }
}

# Both sides of a proof: a cover of the optimum's size, and none of one fewer. Our time includes
# emitting. The textbook's model has no presolve and a totalizer in reading order.
compare_files() {
  local map solver best bound ours textbook ratios=()
  local answers=('^s SATISFIABLE' '^s UNSATISFIABLE')
  heading Map Solver 'Textbook CNF, s' 'gridc emit and solve, s' Ratio
  for map in 20x20@0.3 22x22@0.35 25x25@0.2 25x25@0.35 30x30@0.2; do
    make_map "$map"
    best=$(optimum)
    for solver in "$@"; do
      ours=0 textbook=0
      for bound in "$best" "$((best - 1))"; do
        "$GRIDC" emit "$WORK/map.txt" --at-most "$bound" --no-presolve --card totalizer -q \
          -o "$WORK/textbook.cnf"
        textbook=$(calc "$textbook + $(seconds timeout "$LIMIT" "$solver" "$WORK/textbook.cnf")")
        ours=$(calc "$ours + $(median_seconds 5 emit_and_solve "$solver" "$bound")")
        expect "${answers[best - bound]}"
      done
      ratios+=("$(calc "$textbook / $ours" %.0f)")
      row "$map" "$solver" "$textbook" "$ours" "${ratios[-1]}"
    done
  done
  row 'Geometric mean' '' '' '' "$(geometric_mean "${ratios[@]}")"
}

# proof_row NAME: seconds to a proven optimum of the current map.
proof_row() {
  local search time cells=()
  for search in regions linear binary core; do
    time=$(seconds "$GRIDC" solve "$WORK/map.txt" --search "$search" --time-limit "$LIMIT" --json -q)
    grep -q '"optimal"' "$WORK/out" || time="over $LIMIT"
    cells+=("$time")
  done
  time=absent
  if have clasp; then
    "$GRIDC" emit "$WORK/map.txt" --no-presolve -q -o "$WORK/textbook.opb"
    time=$(seconds clasp --opt-strategy=usc --quiet --time-limit="$LIMIT" "$WORK/textbook.opb")
    grep -q 'OPTIMUM FOUND' "$WORK/out" || time="over $LIMIT"
  fi
  row "$1" "${cells[@]}" "$time"
}

solvers=()
for solver in picosat cadical; do
  have "$solver" && solvers+=("$solver")
done
if [ ${#solvers[@]} -gt 0 ]; then
  compare_files "${solvers[@]}"
  echo
fi

heading 'Seconds to a proof' regions linear binary core 'clasp, core-guided'
cp "$ROOT/instances/nullifier/large.txt" "$WORK/map.txt"
proof_row large.txt
for map in 30x30@0.35 40x40@0.2 50x50@0.2; do
  make_map "$map"
  proof_row "$map"
done

if have cadical; then
  make_map 30x30@0.35
  time=$(median_seconds 5 emit_and_solve cadical "$(($(optimum) - 1))")
  expect '^s UNSATISFIABLE'
  echo
  echo "30x30@0.35, one below its optimum, emitted and refuted by cadical: $time s"
fi
