#!/usr/bin/env bash
# How reading a model grows with its size, beside the time that a solver takes to read it.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"

# Each reads a model and solves nothing. They are run on the smaller size only.
declare -A READERS=([lp]='glpsol --check --lp' [mps]='glpsol --check --mps')

# `check` reads the whole model before it finds this answer wrong.
echo '[]' >"$WORK/answer"

# processor_time COMMAND...: prints "SECONDS PEAK_MB", for user and system time together.
processor_time() {
  /usr/bin/time -f '%U %S %M' -o "$WORK/time" "$@" >"$WORK/out" 2>"$WORK/err" || true
  tail -n 1 "$WORK/time" | awk '{ print $1 + $2, int($3 / 1024) }'
}

heading Format 'Million nonzeros' 'File (MB)' 'gridc (s)' 'ns a nonzero' 'Peak (MB)' 'Peak / file' 'Peer (s)' 'Peer / gridc'
for side in ${SIDES:-560 1780}; do
  "$GRIDC" gen nullifier --size "${side}x$side" --density 0.2 --seed 1 -o "$WORK/map.txt"
  for format in opb lp mps wcnf; do
    model=$WORK/model.$format peer=- ratio=-
    nonzeros=$("$GRIDC" emit "$WORK/map.txt" --no-presolve --no-comments -o "$model" --verbose 2>&1 |
      awk '$1 == "literals" { print $2 }')
    megabytes=$(calc "$(stat -c %s "$model") / 2^20" %.0f)
    read -r ours peak < <(processor_time "$GRIDC" check "$model" "$WORK/answer")
    grep -q 'is broken' "$WORK/out" || { cat "$WORK/err" >&2 && exit 1; }
    read -ra reader <<<"${READERS[$format]:-}"
    if [ "$side" = 560 ] && [ "${reader[0]:-}" ] && have "${reader[0]}"; then
      read -r peer _ < <(processor_time "${reader[@]}" "$model")
      ratio=$(calc "$peer / $ours" %.1f)
      peer="${reader[0]} $(calc "$peer" %.2f)"
    fi
    row $format "$(calc "$nonzeros / 1e6" %.1f)" "$megabytes" "$(calc "$ours" %.2f)" \
      "$(calc "1e9 * $ours / $nonzeros" %.0f)" "$peak" "$(calc "$peak / $megabytes" %.1f)" "$peer" "$ratio"
    rm -f "$model"
  done
done
