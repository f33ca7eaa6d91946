#!/usr/bin/env bash
# Weighted 0-1 models: the time to a proven optimum beside the fastest MIP solver on the same LP file,
# all on one thread. LIMIT sets the seconds a run, and PEERS names the solvers.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=bench/peers.sh
. "$(dirname "$0")/peers.sh"
# shellcheck source=bench/families.sh
. "$(dirname "$0")/families.sh"

# Prints "SECONDS NAME" for the fastest peer that proves the optimum, if any does.
fastest_peer() {
  local name time
  for name in "${peers[@]}"; do
    time=$(seconds "start_$name")
    ! has_proven || echo "$time $name"
  done | sort -g | head -n 1
}

heading Model 'gridc, s' 'Fastest peer, s' 'Times as fast'
for model in ${MODELS:-domination:20 knapsack:150 assignment:60 assignment:80 packing:70 matching:80}; do
  make_model "$model"
  "$GRIDC" emit "$WORK/model.opb" --no-presolve --no-comments -q -o "$WORK/model.lp"
  ours=$(seconds "$GRIDC" solve "$WORK/model.lp" --json -q --threads 1 --time-limit "$LIMIT")
  our_text=$(calc "$ours" %.2f) bound=
  grep -q '"optimal"' "$WORK/out" || our_text="over $LIMIT" bound='under '
  if read -r theirs name < <(fastest_peer); then
    row "$model" "$our_text" "$name, $(calc "$theirs" %.2f)" "$bound$(calc "$theirs / $ours" %.2f)"
  elif [ -z "$bound" ]; then
    row "$model" "$our_text" "over $LIMIT" "over $(calc "$LIMIT / $ours" %.2f)"
  else
    row "$model" "$our_text" "over $LIMIT" -
  fi
done
