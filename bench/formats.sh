#!/usr/bin/env bash
# How fast emit writes large models, beside the time that a solver takes just to read them.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"

"$GRIDC" gen nullifier --size 1000x1000 --density 0.2 --seed 1 -o "$WORK/large.txt"
"$GRIDC" gen nullifier --size 100x100 --density 0.2 --seed 1 -o "$WORK/medium.txt"

# Each reads a model and solves nothing.
declare -A READERS=(
  [lp]='glpsol --check --lp'
  [mps]='glpsol --check --mps'
  [cnf]='cadical -q --plain --lucky=false -d 0'
)

# emitting LABEL FORMAT ARGUMENT...
emitting() {
  local label=$1 format=$2 model=$WORK/model.$2 wall peak literals writing peer=- ratio=-
  local reader
  read -ra reader <<<"${READERS[$format]:-}"
  shift 2
  read -r wall peak < <(measure "$GRIDC" emit "$@" --format "$format" -o "$model" --verbose)
  literals=$(awk '$1 == "literals" { print $2 }' "$WORK/err")
  writing=$(awk '$1 == "write" { print $2 }' "$WORK/err")
  if [ "${reader[0]:-}" ] && have "${reader[0]}"; then
    peer=$(seconds "${reader[@]}" "$model")
    ratio=$(calc "$peer / $wall" %.1f)
    peer="${reader[0]} $(calc "$peer" %.2f)"
  fi
  row "$label" "$format" "$(calc "$literals / 1e6" %.1f)" "$(calc "$wall" %.2f)" "$peak" \
    "$(calc "$literals / 1e6 / $writing" %.1f)" "$peer" "$ratio"
  rm -f "$model"
}

heading Model Format 'Million literals' 'emit (s)' 'Peak (MB)' 'Writer (million literals/s)' \
  'Peer reads it (s)' 'Peer / emit'
emitting '1000x1000, presolved' lp "$WORK/large.txt"
for format in lp mps opb wcnf; do
  emitting '1000x1000, textbook' $format "$WORK/large.txt" --no-presolve
done
emitting '100x100, sequential counter' cnf "$WORK/medium.txt" --no-presolve --at-most 400 \
  --card sequential

echo
small=$(median_seconds 21 "$GRIDC" emit "$ROOT/instances/nullifier/large.txt" --at-most 21)
idle=$(median_seconds 21 "$GRIDC" --version)
echo "The 20x20 example as CNF takes $(calc "1000 * $small" %.1f) ms;" \
  "gridc --version takes $(calc "1000 * $idle" %.1f) ms."
