#!/usr/bin/env bash
# What outside solvers are given, and what their word is worth.
# shellcheck source=tests/lib.sh
# shellcheck disable=SC2016 # the stand-ins expand their own variables
. "$(dirname "$0")/../lib.sh"

RING=$ROOT/instances/nullifier/ring.txt
FOUR='column_1 1\ncolumn_3 1\ncolumn_7 1\ncolumn_9 1\n'

# stand_in PATH BODY
stand_in() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

test_optimal_means_within_the_gap_that_was_passed() {
  stand_in mine "printf 'Model status\nOptimal\n# Primal solution values\nFeasible\nObjective 4\n# Columns -4\n$FOUR'"
  exits 0 gridc solve "$RING" --no-presolve --format lp --gap 50 --solver './mine {model} {gap}' --json
  json '.status == "feasible" and .objective == 4 and .lower_bound == 2'
  exits 5 gridc solve "$RING" --no-presolve --assist none --format lp --solver './mine {model}'
  holds err 'no better solution, but there is one'
}

test_highs_is_doubted_in_the_style_of_glpsol() {
  local count=12000
  { echo "p hs $count $count" && seq $count; } >singles.hgr
  gridc emit singles.hgr --no-presolve -o model.lp -q
  # answer PROBLEM ROWS
  answer() {
    printf 'c Problem:    %s\ns mip %d %d o %d\n' "$1" "$2" $count $count
    seq $count | sed 's/.*/j & 1/'
    echo 'e o f'
  }
  exits 0 gridc decode model.lp < <(answer '' $count)
  exits 3 gridc decode model.lp --json < <(answer model $count)
  json '.status == "feasible" and .lower_bound == 11999'
  exits 3 gridc decode model.lp < <(answer gridc $((count + 1)))
  holds err 'highs may stop within 0.01%'
}

test_solve_and_decode_refuse_the_same_claim() {
  echo e.e >map
  stand_in mine 'echo s UNSATISFIABLE'
  exits 5 gridc solve map --no-presolve --format opb --solver './mine {model}'
  holds err 'no solution, but there is one'
  gridc emit map --no-presolve -o model.opb -q
  exits 5 gridc decode model.opb < <(./mine)
  holds err 'no solution, but there is one'
}

test_a_true_claim_is_not_believed_after_a_crash() {
  stand_in mine 'echo s UNSATISFIABLE; exit $2'
  exits 1 gridc solve "$RING" --no-presolve --at-most 1 --solver './mine {model} 20'
  exits 5 gridc solve "$RING" --no-presolve --at-most 1 --solver './mine {model} 139'
  holds err 'exit code 139 and is not believed'
}

test_kissat_gets_no_option_and_its_path_may_have_a_space() {
  mkdir 'my solvers'
  stand_in 'my solvers/kissat' 'echo "$# $KISSAT_SEED" >given; echo s UNSATISFIABLE'
  exits 1 gridc solve "$RING" --no-presolve --at-most 1 --solver "$PWD/my solvers/kissat" --seed 6
  equal "$(cat given)" '1 7'
  exits 1 gridc solve "$RING" --no-presolve --at-most 1 --solver 'my solvers/kissat -n {model}'
  holds given 2
}

test_glpsol_starts_again_if_its_root_is_slow() {
  need glpsol
  stand_in glpsol 'echo $4 >>limits; [ $4 -gt 2 ] && exec sleep 600; exec glpsol "$@"'
  exits 0 gridc solve "$RING" --no-presolve --assist none --solver ./glpsol --time-limit 5
  [ "$(tail -n 1 limits)" -le 2 ]
}

test_a_killed_gridc_takes_its_solver_along() {
  mkfifo alive
  stand_in mine 'exec >alive; sleep 600 & sleep 0.2; kill -KILL $PPID; wait'
  TMPDIR=$PWD gridc solve "$RING" --no-presolve --solver './mine {model}' &
  timeout 30 cat alive # ends when the last process that holds the pipe does
}

test_a_cnf_declares_no_unused_variable() {
  printf 'p hs 5 2\n2 4\n4 5\n' >sets.hgr
  gridc emit sets.hgr --no-presolve --at-most 5 -o model.cnf -q
  holds model.cnf 'p cnf 3 2'
  holds model.cnf 'variables: 1=v_2 2=v_4 3=v_5'
  exits 0 gridc decode model.cnf --json <<<'v -1 2 -3'
  json '.vertices == [4]'
}

test_no_body_comments() {
  gridc emit "$RING" --no-presolve --at-most 2 -o plain.cnf -q
  gridc emit "$RING" --no-presolve --at-most 2 --no-body-comments -o bare.cnf -q
  cmp -s plain.cnf bare.cnf && fail 'the textbook model has comments in its body'
  sed '/^p cnf/,$ { /^c/d; }' plain.cnf | cmp - bare.cnf
}

test_the_first_line_of_opb() {
  local model=$ROOT/tests/models/v1.opb-2024
  sed -n 's/^\* text: |\(.*\)|/\1/p' "$model" >map
  equal "$(gridc emit map --at-most 3 --format opb -q | sed -n 1p)" '* #variable= 4 #constraint= 5'
  equal "$(gridc emit map --at-most 3 --format opb-2024 -q | sed -n 1p)" \
    '* #variable= 4 #constraint= 5 #equal= 0 intsize= 3'
}

test_the_path_encoding_obeys_a_forced_tile() {
  need picosat
  local saws=$ROOT/instances/saws/example.txt start variable
  gridc emit "$saws" --no-presolve --horizon 40 -o tiles.cnf -q
  holds tiles.cnf 'use --encoding'
  gridc emit "$saws" --no-presolve --horizon 40 --encoding path -o path.cnf -q
  # The unit is made to stay where it is in tick 0.
  variable=$(picosat path.cnf | grep ^v | tr ' ' '\n' | grep -m 1 '^[1-9]')
  start=$(grep -oE " $variable=at_[0-9]+_[0-9]+_" path.cnf | cut -d= -f2)
  variable=$(grep -oE "[0-9]+=${start}1\b" path.cnf | cut -d= -f1)
  { cat path.cnf && echo "$variable 0"; } >edited.cnf
  exits 0 gridc decode edited.cnf < <(picosat -f edited.cnf)
  equal "$(awk '{ print $1; exit }' out)" WAIT
}

run_tests
