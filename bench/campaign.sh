#!/usr/bin/env bash
# campaign.sh [FOLDER]: compares the encodings, searches and backends on the suite.
# Leaves rows and a page for each comparison in FOLDER, and resumes from the rows that are there.
# TIME_LIMIT, REPEAT and JOBS make it longer or shorter.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"
set -e

folder=${1:-$ROOT/build/campaign}
suite=$ROOT/instances/suite
mkdir -p "$folder"
if [ $# = 0 ]; then
  find "$folder" -name '*.jsonl' ! -newer "$GRIDC" -delete # they measured an older build
fi

# compare NAME TITLE ARGUMENT...
compare() {
  local rows=$folder/$1.jsonl page=$folder/$1.html title=$2
  shift 2
  "$GRIDC" bench "$@" --time-limit "${TIME_LIMIT:-0.5}" --repeat "${REPEAT:-1}" --jobs "${JOBS:-1}" \
    -o "$rows" >/dev/null
  "$GRIDC" report "$rows" --clock cpu -o "$page"
  printf '# %s\n\n' "$title"
  "$GRIDC" report "$rows" --clock cpu --format md
  echo
}

solvers=()
for solver in cadical clasp cbc highs scip; do
  if have $solver; then
    solvers+=(--solver "$solver")
  fi
done

covers=("$suite"/{nullifier,hitting-set,dominating-set})
compare cards 'Cardinality encodings on set cover' "${covers[@]}" \
  --backend picosat --card all --at-most opt,opt-1
compare covers 'Backends and searches on set cover' "${covers[@]}" \
  --backend picosat,glpk,native --search all
GRIDC=$GRIDC "$suite/make.sh" "$folder/harder" map-{12x100-0.35,36x36-0.35,50x50-0.2,300x300-0.1}-1
TIME_LIMIT=$(calc "4 * ${TIME_LIMIT:-0.5}") compare finals 'The leaders on harder maps' "$folder/harder" \
  --backend picosat,glpk,native --card geometric,modulo --search all
compare solvers 'External solvers' "$suite/nullifier" --backend picosat,glpk "${solvers[@]}"
compare cuts 'Cardinality encodings on a cut, without presolve' "$suite/centaur" \
  --backend picosat --card all --at-most opt,opt-1 --presolve off
compare farms 'Encodings of a cut' "$suite/centaur" --barriers min \
  --backend picosat,glpk,native --encoding all --presolve on,off
compare routes 'Encodings of a route' "$suite/saws" \
  --backend picosat,glpk,native --encoding all --amo all

if have jq; then
  "$suite/check.sh" "$folder"/*.jsonl >&2
fi
echo "The pages with plots are in $folder." >&2
