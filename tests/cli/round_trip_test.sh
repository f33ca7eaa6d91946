#!/usr/bin/env bash
# Every format through every solver that takes it: emit, solve without a warning, and decode.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# Each reads the file $1 and leaves its answer in `answer`.
run_picosat() { picosat "$1" | tee answer; }
run_cadical() { cadical "$1" | tee answer; }
run_kissat() { kissat "$1" | tee answer; }
run_minisat() { minisat "$1" answer | grep -v 'setting FPU'; }
run_clasp() { clasp --opt-strategy=usc "$1" | tee answer; }
run_glpsol() { glpsol "--${1##*.}" "$1" -w answer; }
run_glpsol_report() { glpsol "--${1##*.}" "$1" -o answer; }
run_glpsol_free() { glpsol --freemps "$1" -w answer; }
run_cbc() { cbc "$1" solve solu answer | grep -v 'read with 0 errors'; }
run_highs() { highs --solution_file answer "$1"; }
run_scip() { scip -c "read $1 optimize write solution answer quit"; }

# The status without an objective and with one, the answer's size, then emit's arguments.
# K stands for --at-most with the answer's size, which only a format without an objective is given.
CASES=(
  'feasible optimal 2 nullifier/ring.txt --no-presolve K'
  'feasible optimal 3 centaur/example.txt --barriers min --no-presolve K'
  'feasible optimal 1 saws.txt --horizon 3 K'
  'feasible optimal 0 empty.txt K'
  'feasible optimal 1 nullifier/cross.txt K'
  'infeasible infeasible null nullifier/unsolvable.txt --at-most 9'
  'refuted refuted null nullifier/cross.txt --at-most 0'
)
if [ "${GRIDC_TEST_SCALE:-1}" -gt 1 ]; then
  CASES+=(
    'feasible optimal 21 nullifier/large.txt K'
    'feasible optimal 21 nullifier/large.txt --shuffle K'
    'feasible optimal 21 nullifier/large.txt --assist bounds K'
    'refuted refuted null nullifier/ring.txt --at-most opt-1'
    'feasible optimal 0 empty.txt --no-presolve K'
    'refuted refuted null empty.txt --at-most opt-1'
    'refuted refuted null nullifier/unsolvable.txt --no-presolve --at-most 9'
    'feasible feasible 3 centaur/example.txt'
    'feasible feasible 3 centaur/example.txt --no-presolve --shuffle'
    'infeasible infeasible null centaur/example.txt --barriers 2'
    'infeasible infeasible null centaur/example.txt --barriers 2 --no-presolve'
    'refuted refuted null centaur/example.txt --at-most 2'
    'feasible optimal 1 saws.txt --horizon 3 --no-presolve K'
    'refuted refuted null saws.txt --at-most 0'
    'infeasible infeasible null saws/example.txt --horizon 2'
    'infeasible infeasible null saws/example.txt --horizon 2 --no-presolve'
    'feasible optimal 3 pace/petersen.gr K'
  )
fi

# round_trips SOLVER FORMAT [STRIDE]: with a stride, only every so many cases, unless scaled up.
round_trips() {
  local solver=$1 format=$2 stride=${3:-1} index plain optimising size arguments status
  need "${solver%%_*}"
  [ "${GRIDC_TEST_SCALE:-1}" = 1 ] || stride=1
  [ -e nullifier ] || ln -s "$ROOT"/instances/* .
  printf '...\n...\n' >empty.txt
  {
    echo 'saws tick=0'
    printf '....................\n%.0s' {1..5}
    echo '.........U$.........'
    printf '....................\n%.0s' {1..5}
  } >saws.txt
  for ((index = 0; index < ${#CASES[@]}; index += stride)); do
    read -r plain optimising size arguments <<<"${CASES[index]}"
    if [ "$format" = cnf ]; then
      status=$plain arguments=${arguments/% K/ --at-most $size}
    else
      status=$optimising arguments=${arguments% K}
    fi
    echo "$format: $arguments"
    # shellcheck disable=SC2086 # several words
    gridc emit $arguments --format "$format" -o "model.${format%-old}" --quiet
    rm -f answer
    "run_$solver" "model.${format%-old}" >log 2>&1 || true
    ! grep -iE 'warning|error|###' log || fail "$solver complains"
    exits "$([ "$size" = null ] && echo 1 || echo 0)" gridc decode "model.${format%-old}" answer --json
    holds out "\"status\": \"$status\", \"objective\": $size,"
    [[ $(<out) != *edited* ]] || fail 'taken for edited'
  done
}

test_picosat_cnf() { round_trips picosat cnf; }
test_cadical_cnf() { round_trips cadical cnf; }
test_kissat_cnf() { round_trips kissat cnf; }
test_minisat_cnf() { round_trips minisat cnf; }
test_clasp_cnf() { round_trips clasp cnf 3; }
test_clasp_wcnf_old() { round_trips clasp wcnf-old; }
test_clasp_opb() { round_trips clasp opb; }
test_glpsol_lp() { round_trips glpsol lp; }
test_glpsol_mps() { round_trips glpsol mps; }
test_glpsol_free_mps() { round_trips glpsol_free mps 5; }
test_glpsol_report() { round_trips glpsol_report lp 2; }
test_cbc_lp() { round_trips cbc lp; }
test_cbc_mps() { round_trips cbc mps 3; }
test_highs_lp() { round_trips highs lp 2; }
test_highs_mps() { round_trips highs mps 5; }
test_scip_lp() { round_trips scip lp 3; }
test_scip_mps() { round_trips scip mps 5; }
test_scip_opb() { round_trips scip opb 5; }
test_scip_cnf() { round_trips scip cnf 5; }

# No packaged solver reads the form of 2022, so it is turned into the old one as the MaxSAT
# Evaluation defines it, and the answer into a string of bits.
run_clasp_2022() {
  awk '$1 != "c" {
    line[++count] = $0
    for (i = 2; i < NF; i++) { v = $i < 0 ? -$i : $i; if (v > top) top = v }
  } END {
    print "p wcnf", top, count, count + 1
    for (i = 1; i <= count; i++) { sub(/^h/, count + 1, line[i]); print line[i] }
  }' "$1" | clasp --opt-strategy=usc --quiet=1,1 | awk '$1 != "v" { print; next }
    { for (i = 2; i <= NF; i++) if ($i != 0) bits = bits ($i > 0) }
    END { if (bits != "") print "v", bits }' | tee answer
}
test_clasp_wcnf() { round_trips clasp_2022 wcnf; }

run_tests
