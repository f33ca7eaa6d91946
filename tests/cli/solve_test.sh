#!/usr/bin/env bash
# solve and check on nullifier maps: results, exit codes, limits and failures.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
MAPS=$ROOT/instances/nullifier

test_published_examples_on_every_backend() {
  local backend presolve example
  for backend in auto picosat glpk native; do
    for presolve in --quiet --no-presolve; do
      for example in cross:1 ring:2 large:21; do
        exits 0 gridc solve "$MAPS/${example%:*}.txt" --backend "$backend" "$presolve"
        equal "$(tr -cd n <out | wc -c)" "${example#*:}"
        equal "$(tr n ' ' <out)" "$(cat "$MAPS/${example%:*}.txt")"
      done
      exits 1 gridc solve "$MAPS/unsolvable.txt" --backend "$backend" "$presolve"
      equal "$(cat out)" null
    done
  done
  holds err 'No empty cell can reach 4 emitters: those at (0, 0), (1, 0), (0, 1) and (1, 1).'
}

test_json_has_every_field() {
  exits 0 gridc solve --json --backend=glpk - <"$MAPS/large.txt"
  json '.puzzle == "nullifier" and .status == "optimal" and .objective == 21 and .lower_bound == 21
    and .at_most == null and .solved_by == ["glpk"] and .assist == "start" and .seconds >= 0
    and .model.variables > 0 and .model.constraints > 0 and (.grid | length) == 20'
  holds err '20x20 map, 118 emitters'
  cp out answer.json
  exits 0 gridc check "$MAPS/large.txt" answer.json
  holds out 'valid: objective 21'
  exits 1 gridc solve "$MAPS/unsolvable.txt" --json
  json '.status == "infeasible" and ([.objective, .lower_bound, .grid] == [null, null, null])'
}

test_at_most() {
  exits 0 gridc solve "$MAPS/large.txt" --at-most opt --json
  json '.status == "feasible" and .objective == 21 and .at_most == 21'
  exits 1 gridc solve "$MAPS/large.txt" --at-most opt-1 --json
  json '.status == "refuted" and .lower_bound == 21 and .grid == null'
  exits 1 gridc solve "$MAPS/large.txt" --at-most 3
  equal "$(cat out)" ''
  exits 1 gridc solve "$MAPS/unsolvable.txt" --at-most opt
  equal "$(cat out)" null
  gridc gen nullifier --size 120x120 --density 0.35 -o hard.txt
  exits 4 gridc solve hard.txt --at-most opt --time-limit 0.05 --json
  json '.status == "unknown" and .grid == null'
}

test_check_takes_the_question_that_solve_was_asked() {
  local farm=$ROOT/instances/centaur/example.txt
  exits 1 gridc solve "$MAPS/large.txt" --at-most 15 --proof proof
  mv out nothing
  exits 0 gridc check "$MAPS/large.txt" nothing --at-most 15 --proof proof
  holds out 'no answer of at most 15, as the proof shows'
  exits 1 gridc check "$MAPS/large.txt" nothing --at-most 16 --proof proof
  exits 0 gridc check "$MAPS/large.txt" nothing --at-most 20
  exits 1 gridc check "$MAPS/large.txt" nothing --at-most 21
  gridc solve "$farm" --at-most 5 -q -o barriers.txt
  exits 0 gridc check "$farm" barriers.txt --at-most 5
  exits 1 gridc check "$farm" barriers.txt --at-most 2
}

test_a_map_without_emitters_needs_nothing() {
  local backend
  for backend in auto picosat glpk native; do
    exits 0 gridc solve --json --no-presolve --backend "$backend" <<<'##'
    json '.status == "optimal" and .objective == 0 and .grid == ["##"]'
  done
}

# No method proves this map, so only the limit can end these runs.
test_the_time_limit_is_never_read_as_infeasible() {
  local backend code
  gridc gen nullifier --size 120x120 --density 0.35 -o map.txt
  for backend in auto picosat glpk; do
    code=0
    gridc solve map.txt --backend "$backend" --time-limit 0.2 --json >out 2>err || code=$?
    json "(.status == \"feasible\" and .lower_bound < .objective and $code == 3)
      or (.status == \"unknown\" and $code == 4)"
  done
  exits 4 gridc solve map.txt --backend glpk --no-presolve --time-limit 0.01
  equal "$(cat out)" ''
}

test_a_signal_prints_the_best_answer() {
  need script
  gridc gen nullifier --size 120x120 --density 0.35 -o map.txt
  # On a terminal, the progress line shows that there is an answer.
  script -qefc "echo \$\$ >pid; exec '$GRIDC' solve map.txt --time-limit 0 --threads 1 -o answer.txt" \
    /dev/null >screen </dev/null &
  until grep -qs 'Ctrl-C takes it' screen; do
    kill -0 $!
    sleep 0.05
  done
  kill -INT "$(cat pid)"
  exits 3 wait $!
  holds screen 'not proven best, lower bound'
  exits 0 gridc check map.txt answer.txt
}

test_colour_only_on_a_terminal_that_wants_it() {
  need script
  local solve="'$GRIDC' solve '$MAPS/ring.txt'"
  env -u NO_COLOR TERM=xterm script -qec "$solve" /dev/null >coloured
  env NO_COLOR=1 TERM=xterm script -qec "$solve" /dev/null >plain
  env -u NO_COLOR TERM=xterm script -qec "$solve | cat" /dev/null >piped
  equal "$(grep -l $'\033' coloured plain piped)" coloured
}

test_running_out_of_memory_is_a_message() {
  local backend
  # A library's memory is counted even where the system's limit cannot be set.
  export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
  gridc gen nullifier --size 150x150 -o map.txt
  for backend in glpk picosat; do
    exits 5 gridc solve map.txt --backend "$backend" --no-presolve --memory-limit 1 --time-limit 0
    holds err memory
    equal "$(cat out)" ''
  done
}

test_a_failed_write_is_an_error_and_keeps_the_old_file() {
  gridc gen nullifier --size 100x100 -o big.txt
  echo old >kept.txt
  (ulimit -f 4 && exits 5 gridc gen nullifier --size 100x100 -o kept.txt)
  holds err 'cannot write kept.txt'
  exits 2 gridc gen nullifier --tick 3 -o kept.txt
  equal "$(cat kept.txt)" old
  equal "$(find . -type f | sort | xargs)" './big.txt ./err ./kept.txt ./out'
  exits 5 gridc solve "$MAPS/ring.txt" -o missing/answer.txt
  exits 5 gridc solve "$MAPS/ring.txt" -o /dev/full
  exits 5 bash -c "'$GRIDC' list >/dev/full"
}

test_output_keeps_links_and_permissions() {
  echo old >real.txt
  chmod 600 real.txt
  ln -s real.txt link.txt
  exits 0 gridc solve "$MAPS/ring.txt" -o link.txt
  equal "$(readlink link.txt) $(stat -c %a real.txt)" 'real.txt 600'
  holds real.txt n
}

test_a_closed_pipe_ends_it_quietly() {
  gridc gen nullifier --size 1000x1000 2>err | head -c 1 >/dev/null
  equal "$(cat err)" ''
}

test_check_names_the_first_fault() {
  printf 'e....e\n' >map.txt
  exits 0 gridc check map.txt - <<<'en..ne'
  exits 1 gridc check map.txt - <<<'en...e'
  holds out 'no nullifier hits the emitter at (5, 0)'
  exits 1 gridc check map.txt - <<<'en.ene'
  holds out 'an emitter at (3, 0), where the map has an empty cell'
  exits 1 gridc check map.txt - --json <<<'en.ne'
  json '.valid == false and (.reason | contains("5x1"))'
  exits 2 gridc check map.txt - <<<'en.?ne'
  holds err '<stdin>:1:4'
  exits 1 gridc check map.txt - <<<null
  exits 0 gridc check "$MAPS/unsolvable.txt" - <<<null
  exits 2 gridc check - - </dev/null
}

test_blocked_cells_symbols_and_a_lopsided_range() {
  printf 'nee\n' >right.txt
  exits 0 gridc solve --symbols _xo --range right.txt <<<'_xx_#x_'
  equal "$(cat out)" 'oxxo#x_'
  exits 1 gridc solve --range right.txt <<<'e..'
  exits 0 gridc solve <<<'202'
  equal "$(cat out)" 212
  printf 'eee\n' >bad.txt
  exits 2 gridc solve --range bad.txt <<<'e.'
  holds err 'bad.txt: a range has one nullifier'
  exits 2 gridc solve --symbols ab <<<'ab'
}

test_gen_is_repeatable_and_solvable() {
  equal "$(gridc gen nullifier --size 8x2 --density 0.5 --seed 3 | xargs)" '.ee..... e...e..e'
  gridc gen nullifier --size 9x7 --density 1 -o dense.txt
  exits 0 gridc solve dense.txt
  holds err '9x7 map'
  exits 2 gridc gen nullifier --size 100000x100000
}

test_gen_draws_into_a_file_named_like_a_picture() {
  gridc gen centaur --size 5x5 -o farm.png
  equal "$(head -c 4 farm.png | tail -c 3)" PNG
  equal "$(gridc solve farm.png -q)" "$(gridc gen centaur --size 5x5 | gridc solve -q)"
}

test_draw_shows_each_range() {
  gridc solve "$MAPS/ring.txt" -q -o answer.txt
  exits 0 gridc draw "$MAPS/ring.txt" answer.txt -o ring.svg
  equal "$(grep -c 'href="#e"' ring.svg) $(grep -c 'href="#n"' ring.svg) $(grep -c 'href="#r"' ring.svg)" '16 2 2'
  exits 2 gridc draw "$MAPS/ring.txt" -o ring.png
}

run_tests
