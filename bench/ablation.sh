#!/usr/bin/env bash
# ablation.sh FILE...: what each method of the set cover portfolio is good for. It builds gridc
# without one method at a time, and prints the files on which that changes the cover or the bound,
# or the time of a proof by more than half. LIMIT sets the seconds a run, and METHODS names the
# entries of driver/cover/methods.c to try.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"

LIMIT=${LIMIT:-5}
table=driver/cover/methods.c
METHODS=${METHODS:-$(sed -n 's/^  entry(\(.*\)_method).*/\1/p' "$ROOT/$table")}

# build_without METHOD
build_without() {
  sed "s/entry($1_method)//" "$ROOT/$table" >"$WORK/tree/$table"
  make -s -C "$WORK/tree" >/dev/null || exit 1
}

# Prints "COVER BOUND SECONDS".
result() {
  "$WORK/tree/build/gridc" solve "$1" --json --quiet --threads 1 --time-limit "$LIMIT" |
    jq -r '"\(.objective) \(.lower_bound) \(.seconds)"'
}

# Reads two results from one line, and prints both if they differ.
difference() {
  awk 'function text(cover, bound, time) {
      return cover == bound ? sprintf("%s in %.2f s", cover, time) : cover " / " bound
    }
    $1 != $4 || $2 != $5 || ($1 == $2 && ($3 > 1.5 * $6 + 0.02 || $6 > 1.5 * $3 + 0.02)) {
      print text($1, $2, $3) " | " text($4, $5, $6)
    }'
}

mkdir "$WORK/tree"
tar -C "$ROOT" -c --exclude=.git --exclude=build/{tests,sanitize,fuzz,lint} . | tar -C "$WORK/tree" -x
build_without nothing
declare -A with_all
for file; do
  with_all[$file]=$(result "$file")
done

heading Method File "With it" "Without it"
for method in $METHODS; do
  grep -q "entry(${method}_method)" "$ROOT/$table" || {
    echo "$table has no ${method}_method" >&2
    exit 2
  }
  build_without "$method"
  for file; do
    change=$(difference <<<"${with_all[$file]} $(result "$file")")
    [ -z "$change" ] || row "${method//_/ }" "$(basename "$file")" "$change"
  done
done
