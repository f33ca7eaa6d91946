#!/usr/bin/env bash
# Weighted models as CNF: CaDiCaL's time on gridc's, against its time on the best of minisat+'s three
# encodings. Each time is for both sides of a proof, a solution at the optimum and none below it,
# and includes encoding. A run that passes LIMIT seconds counts as LIMIT.
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=bench/families.sh
source "$(dirname "$0")/families.sh"
LIMIT=${LIMIT:-10}
MODELS=${MODELS:-'domination:11 packing:10 matching:8 knapsack:35 assignment:20'}
have cadical && have minisat+ || exit 0

# encode_and_solve ENCODER BOUND
encode_and_solve() {
  rm -f "$WORK/model.cnf"
  case $1 in
  gridc) "$GRIDC" emit "$WORK/model.opb" --at-most="$2" -q -o "$WORK/model.cnf" ;;
  plain) "$GRIDC" emit "$WORK/model.opb" --at-most="$2" --no-presolve -q -o "$WORK/model.cnf" ;;
  *) timeout "$LIMIT" minisat+ "$WORK/bounded.opb" "-$1" "-cnf=$WORK/model.cnf" >/dev/null ;;
  esac
  timeout "$LIMIT" cadical -q -n "$WORK/model.cnf"
}

# both_sides ENCODER OPTIMUM: the seconds, or "wrong" if a verdict is.
both_sides() {
  local total=0 below wrong=('^s UNSATISFIABLE' '^s SATISFIABLE') negated
  negated=$(head -n 1 "$WORK/model" | tr +- -+)
  for below in 0 1; do
    write_opb bounded.opb "$negated>= $((below - $2)) ;" "$(wc -l <"$WORK/model")"
    total=$(calc "$total + $(seconds encode_and_solve "$1" $(($2 - below)))" %.3f)
    if grep -q "${wrong[below]}" "$WORK/out" || [ ! -e "$WORK/model.cnf" ]; then
      total=wrong
      break
    fi
  done
  echo "$total"
}

heading Model Optimum 'Best of minisat+ (s)' 'gridc (s)' 'gridc --no-presolve (s)' Ratio
ratios=()
for model in $MODELS; do
  make_model "$model"
  optimum=$("$GRIDC" solve "$WORK/model.opb" --json -q | jq -e 'select(.status == "optimal").objective') || exit 1
  theirs=$(for encoder in adders sorters bdds; do both_sides "$encoder" "$optimum"; done | grep -v wrong | sort -g | head -n 1)
  ours=$(both_sides gridc "$optimum")
  if [ "$ours" = wrong ]; then
    echo "$model: gridc's CNF is missing, or has the wrong verdict" >&2
    exit 1
  fi
  ratios+=("$(calc "$theirs / $ours" %.1f)")
  row "$model" "$optimum" "$theirs" "$ours" "$(both_sides plain "$optimum")" "${ratios[-1]}"
done
echo
echo "Geometric mean: $(geometric_mean "${ratios[@]}") times as fast"
