#!/usr/bin/env bash
# Weighted models as CNF: CaDiCaL's time on gridc's, against its time on the best of minisat+'s three
# encodings. Each time is for both sides of a proof, a solution at the optimum and none below it,
# and includes encoding. A run that passes LIMIT seconds counts as LIMIT.
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
LIMIT=${LIMIT:-10}
MODELS=${MODELS:-'domination:11 packing:10 matching:8 knapsack:35 assignment:20'}
have cadical && have minisat+ || exit 0

# make_model KIND:SIZE writes the objective's terms, and then a row to a line.
make_model() {
  awk -v kind="${1%:*}" -v n="${1#*:}" '
    function pick(low, high) { seed = seed * 48271 % 2147483647; return low + seed % (high - low + 1) }
    function term(weight, key) {
      if (!(key in number)) number[key] = ++count
      row = row sprintf("%+d x%d ", weight, number[key])
    }
    function cell(weight, x, y) { if (x >= 0 && y >= 0 && x < n && y < n) term(weight, x "," y) }
    function end(relation) { rows = rows row relation " ;\n"; row = "" }
    function costs(low, high, i) { for (i = 1; i <= count; i++) printf "%+d x%d ", pick(low, high), i }
    BEGIN {
      seed = 12345
      for (y = 0; y < n; y++) for (x = 0; x < n; x++) {
        if (kind == "domination") {
          cell(1, x, y); cell(1, x - 1, y); cell(1, x + 1, y); cell(1, x, y - 1); cell(1, x, y + 1); end(">= 1")
        } else if (kind == "packing" && x > 0 && y > 0) {
          cell(-1, x - 1, y - 1); cell(-1, x, y - 1); cell(-1, x - 1, y); cell(-1, x, y); end(">= -1")
        } else if (kind == "matching") {
          for (d = 0; d < 2; d++) {
            if (x + d > 0 && x + d < n) term(-1, "h" x + d "," y)
            if (y + d > 0 && y + d < n) term(-1, "v" x "," y + d)
          }
          end(">= -1")
        }
      }
      for (job = 0; kind == "assignment" && job < n; job++) {
        for (agent = 0; agent < 5; agent++) term(1, job "," agent)
        end("= 1")
      }
      for (agent = 0; agent < 5; agent++) {
        for (job = 0; kind == "assignment" && job < n; job++) term(-pick(5, 25), job "," agent)
        for (job = 0; kind == "knapsack" && job < n; job++) term(-pick(1, 50), job)
        if (row) end(">= " (-int(n * (kind == "knapsack" ? 6.4 : 2.4))))
      }
      if (kind == "domination") costs(2, 4)
      else if (kind == "assignment") costs(10, 50)
      else costs(kind == "knapsack" ? -50 : -5, -1)
      printf "\n%s", rows
    }' >"$WORK/model"
}

# write_opb FILE FIRST_LINE CONSTRAINT_COUNT
write_opb() {
  {
    echo "* #variable= $(head -n 1 "$WORK/model" | grep -o x | wc -l) #constraint= $3"
    echo "$2"
    tail -n +2 "$WORK/model"
  } >"$WORK/$1"
}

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
  write_opb model.opb "min: $(head -n 1 "$WORK/model");" $(($(wc -l <"$WORK/model") - 1))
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
