#!/usr/bin/env bash
# gridc solve --solver: the known solvers, and stand-ins that misbehave.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

RING=$ROOT/instances/nullifier/ring.txt

# solve CODE ARGUMENT...: expects that exit code, and that no temporary file is left.
solve() {
  local code=$1
  shift
  mkdir -p 'tmp dir'
  TMPDIR="$PWD/tmp dir" exits "$code" gridc solve --json "$@"
  equal "$(ls -A 'tmp dir')" ''
}

# stand_in BODY: writes the solver ./mine.
stand_in() {
  printf '#!/bin/sh\n%s\n' "$1" >mine
  chmod +x mine
}

# gone PID: a killed process may linger until it is reaped.
gone() {
  local state
  for _ in {1..200}; do
    state=$(ps -o stat= -p "$1" || true)
    [[ $state && $state != *Z* ]] || return 0
    sleep 0.05
  done
  fail "process $1 still runs"
}

known() {
  need "$1"
  solve 0 "$RING" --no-presolve --solver "$@"
  json ".status == \"optimal\" and .objective == 2 and .solved_by == [\"$1\"] and .trusted == \"external\""
}

test_picosat() { known picosat; }
test_cadical() { known cadical; }
test_kissat() { known kissat; }
test_minisat() { known minisat; }
test_clasp() { known clasp && known clasp --format wcnf-old; }
test_glpsol() { known glpsol && known glpsol --format mps; }
test_cbc() { known cbc; }
test_highs() { known highs; }
test_scip() { known scip; }

test_every_puzzle_and_outcome() {
  need picosat
  solve 0 "$ROOT/instances/centaur/example.txt" --no-presolve --solver picosat
  json '.status == "feasible" and .objective == 3'
  solve 0 "$ROOT/instances/saws/example.txt" --solver picosat
  json ".status == \"optimal\" and .objective == $(gridc solve "$ROOT/instances/saws/example.txt" | wc -w)"
  solve 1 "$RING" --no-presolve --at-most 1 --solver picosat
  json '.status == "refuted" and .lower_bound == 2'
  solve 1 "$ROOT/instances/nullifier/unsolvable.txt" --no-presolve --solver picosat
  json '.status == "infeasible"'
}

test_an_optimising_solver_is_given_a_growing_horizon() {
  need clasp
  solve 0 "$ROOT/instances/saws/example.txt" --solver clasp --format wcnf-old
  json '.status == "optimal" and .counters["solver runs"] > 1'
}

test_a_command_line() {
  need glpsol
  # shellcheck disable=SC2016 # for the stand-in to expand
  stand_in 'echo "$3" >seed; exec glpsol --lp "$1" -o "$2"'
  solve 0 "$RING" --no-presolve --solver './mine {model} {answer} {seed}' --format lp --seed 42
  json '.status == "optimal" and .objective == 2 and .solved_by == ["external"]'
  equal "$(cat seed)" 42
}

test_bad_usage() {
  solve 2 "$RING" --solver 'mine --fast'
  holds err 'nor a command with {model}'
  solve 2 "$RING" --solver picosat --format lp
  holds err 'picosat does not read lp'
}

test_a_missing_or_crashed_solver_is_named() {
  solve 5 "$RING" --no-presolve --solver './mine {model}'
  holds err 'cannot run ./mine'
  stand_in 'seq 100; echo last words >&2; kill -KILL $$'
  solve 5 "$RING" --no-presolve --solver './mine {model}'
  holds err './mine was ended by signal 9'
  holds err '| 100'
  holds err '| last words'
  stand_in 'exit 3'
  solve 5 "$RING" --no-presolve --solver './mine {model} {answer}'
  holds err './mine ended with exit code 3 and no answer'
}

test_wrong_answers_are_errors() {
  stand_in 'echo s SATISFIABLE; echo v 1 0'
  solve 5 "$RING" --no-presolve --solver './mine {model}'
  holds err 'break the constraint'
  json '.grid == null and .error_kind == "invalid"'
  stand_in 'echo s UNSATISFIABLE'
  solve 5 "$RING" --no-presolve --assist start --solver './mine {model}' --format wcnf
  holds err 'but there is one'
}

test_a_solver_may_give_up() {
  stand_in 'echo s UNKNOWN'
  solve 4 "$RING" --no-presolve --solver './mine {model}'
}

test_the_time_limit_ends_a_solver_that_will_not_stop() {
  stand_in 'trap "" TERM INT; echo $$ >pid; sleep 600'
  solve 4 "$RING" --no-presolve --solver './mine {model}' --format opb --time-limit 0.3
  [ ! -s pid ] || gone "$(cat pid)"
}

test_a_signal_ends_the_whole_group_and_leaves_no_file() {
  # shellcheck disable=SC2016 # for the stand-in to expand
  stand_in 'trap "" TERM; mkdir "$1.d"; touch "$1.d/x"; sleep 600 & echo $! >pid; kill -INT $PPID; wait'
  solve 4 "$RING" --no-presolve --solver './mine {model}' --format opb
  gone "$(cat pid)"
}

test_a_stopped_solver_keeps_its_best_solution() {
  # shellcheck disable=SC2016 # for the stand-in to expand
  stand_in 'echo v 111111111; kill -TERM $PPID; exec sleep 600'
  solve 3 "$RING" --no-presolve --solver './mine {model}' --format wcnf
  json '.status == "feasible" and .objective == 9'
}

test_cbc_is_not_believed_when_it_was_stopped() {
  # shellcheck disable=SC2016 # for the stand-in to expand
  stand_in 'echo "Integer infeasible - objective value 2" >"$2"; kill -INT $PPID; exec sleep 600'
  mv mine cbc
  solve 4 "$RING" --no-presolve --solver './cbc {model} {answer}'
}

test_a_start_that_makes_the_solver_needless_is_told_of_the_optimum() {
  exits 0 gridc solve "$ROOT/instances/nullifier/large.txt" --solver 'false {model}' --at-most opt
  holds err 'feasible: 21, lower bound 21'
  holds err 'The solver was not run'
}

run_tests
