#!/usr/bin/env bash
# What gridc emit writes, and what gridc decode makes of it, edited or not.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

MAPS=$ROOT/instances/nullifier

body() { grep -v '^[c*\\]' "$1"; }

test_format_follows_the_extension_and_cnf_needs_a_bound() {
  exits 0 gridc emit "$MAPS/ring.txt" -o model.MPS
  holds model.MPS ENDATA
  exits 0 gridc emit --at-most 2 <"$MAPS/ring.txt"
  holds out 'p cnf '
  exits 2 gridc emit "$MAPS/ring.txt" -o model.txt
  holds err "no format has the extension '.txt'"
  echo old >model.cnf
  exits 2 gridc emit "$MAPS/ring.txt" -o model.cnf
  holds err 'needs a bound'
  equal "$(cat model.cnf)" old
}

test_a_file_and_a_pipe_get_the_same_bytes() {
  local format emit
  gridc gen nullifier --size 60x60 -o map.txt
  for format in cnf wcnf wcnf-old opb opb-2024 lp mps; do
    emit=(gridc emit map.txt --no-presolve --at-most 5 --format "$format" -q)
    { echo before && "${emit[@]}" && echo after; } | cat >piped
    { echo before && "${emit[@]}" && echo after; } >written
    : >appended
    { echo before && "${emit[@]}" && echo after; } >>appended
    cmp piped written
    cmp piped appended
  done
}

# limit_while_writing K: the model is larger than a pipe, so emit waits while its limits are read.
limit_while_writing() {
  "$GRIDC" emit map.txt --at-most "$1" --no-presolve --card sequential --memory-limit 500 -q >pipe &
  { read -r _ && grep 'data size' "/proc/$!/limits" && cat >/dev/null; } <pipe
  wait $!
}

test_the_memory_limit_is_the_same_after_finding_the_optimum() {
  cp "$MAPS/large.txt" map.txt
  mkfifo pipe
  limit_while_writing 21 >given
  limit_while_writing opt >found
  holds given 'data size'
  cmp given found
}

test_options_that_do_not_apply_are_refused() {
  exits 2 gridc emit "$MAPS/ring.txt" --format wcnf --card adder
  exits 2 gridc emit "$MAPS/ring.txt" --format lp --assist start
  exits 2 gridc emit "$MAPS/unsolvable.txt" --at-most opt
  exits 2 gridc emit "$ROOT/instances/centaur/example.txt" --barriers 3 --at-most 2
  exits 2 gridc emit "$ROOT/instances/centaur/example.txt" --encoding paths
}

test_a_failed_write_is_an_error() {
  [ -w /dev/full ] || skip 'there is no /dev/full'
  exits 5 gridc emit "$MAPS/large.txt" --format lp -o /dev/full
  holds err 'cannot write /dev/full'
}

test_benchmark_files() {
  gridc emit "$MAPS/large.txt" --at-most opt -o yes.cnf
  holds yes.cnf 'c expected: satisfiable'
  holds yes.cnf 'c at-most: 21'
  gridc emit "$MAPS/large.txt" --at-most opt-1 -o no.cnf
  holds no.cnf 'c expected: unsatisfiable'
  gridc emit "$MAPS/large.txt" --at-most 21 --no-comments -o bare.cnf
  body yes.cnf | cmp - bare.cnf
  echo 's UNSATISFIABLE' >answer
  exits 2 gridc decode bare.cnf answer
  holds err 'bare.cnf:1:1: no header'
  exits 5 gridc decode yes.cnf answer
  holds err 'but there is one'
  exits 1 gridc decode no.cnf answer --json
  json '.status == "refuted" and .lower_bound == 21 and .trusted == "external"'
}

test_shuffling_follows_the_seed_and_stays_decodable() {
  need picosat
  need glpsol
  for name in a7 b7 c8; do
    gridc emit "$MAPS/large.txt" --at-most 21 --shuffle --seed "${name#?}" -o $name.cnf
  done
  cmp a7.cnf b7.cnf
  [ "$(body a7.cnf)" != "$(body c8.cnf)" ]
  picosat c8.cnf >answer || true
  exits 0 gridc decode c8.cnf answer -o grid
  gridc check "$MAPS/large.txt" grid
  exits 5 gridc decode a7.cnf answer --json
  json '.status == "unknown" and .error_kind == "invalid" and .grid == null'
  exits 5 gridc decode a7.cnf answer
  gridc emit "$MAPS/ring.txt" --no-presolve --shuffle -o model.mps
  glpsol --mps model.mps -w answer
  exits 0 gridc decode model.mps answer --json
  json '.status == "optimal" and .objective == 2 and .trusted == "external"'
}

test_wide_maps_and_odd_symbols_pass_through_the_header() {
  local row
  row=$(printf '  |  %.0s' {1..60})
  printf '%s\n' "$row" "${row//|/ }" >map
  echo ene >range
  gridc emit map --symbols ' |%' --range range --no-presolve -o model.lp
  gridc emit map --symbols ' |%' --range range -o model.mps
  ! LC_ALL=C grep -E '.{161}|[^ -~]| $' model.lp || fail 'a line is long, odd or ends in a space'
  ! grep -E '.{81}' model.mps || fail 'a line is too long for fixed MPS'
  need glpsol
  glpsol --lp model.lp -w answer
  exits 0 gridc decode model.lp answer -o grid
  gridc check map grid --symbols ' |%' --range range
  equal "$(tr -cd % <grid | wc -c)" 60
}

test_comments_and_line_ends_are_no_edit() {
  need glpsol
  gridc emit "$MAPS/ring.txt" --no-presolve -o model.lp
  glpsol --lp model.lp -w answer
  sed -e 's/^Subject To/\\ mine\n\n&/' -e 's/$/ \r/' model.lp >other.lp
  exits 0 gridc decode other.lp answer --json
  json '.status == "optimal" and .edited == null'
  sed 's/^\\ offset: 0/\\ offset: 1/' model.lp >other.lp
  exits 0 gridc decode other.lp answer --json
  json '.status == "feasible" and .edited'
}

test_an_edited_model_is_numbered_as_it_now_is_and_proves_nothing() {
  need glpsol
  gridc emit "$MAPS/ring.txt" --no-presolve -o model.lp
  glpsol --lp model.lp -w old
  sed -e 's/^ obj:/ obj: 0 mine +/' -e 's/^Binary/ middle: n_2_2 + mine = 1\n no: mine = 0\n&/' \
    model.lp >edited.lp
  glpsol --lp edited.lp -w answer
  exits 0 gridc decode edited.lp answer --json
  json '.status == "feasible" and .edited and .lower_bound == null and .trusted == null'
  json '.grid[2][2:3] == "n"'
  holds err "unknown to the header are left out of the answer: 'mine'"
  exits 5 gridc decode edited.lp old
  holds err 'answers a model of 9 variables, but edited.lp has 10'

  sed 's/^Binary/ no: n_1_1 >= 2\n&/' model.lp >edited.lp
  glpsol --lp edited.lp -w answer
  exits 4 gridc decode edited.lp answer --json
  json '.status == "unknown" and .edited'

  sed 's/>= 1$/>= 0/' model.lp >edited.lp
  glpsol --lp edited.lp -w answer
  exits 5 gridc decode edited.lp answer
  holds err 'breaks the rules'
  equal "$(cat out)" ''
}

test_a_relaxed_cnf_may_pass_its_bound() {
  gridc emit "$MAPS/cross.txt" --no-presolve --at-most 0 -o model.cnf
  grep -v '^-' model.cnf >edited.cnf
  echo '30 0' >>edited.cnf
  exits 0 gridc decode edited.cnf --json <<<'v 11 30 0'
  json '.status == "feasible" and .objective == 1 and .edited'
  holds err 'unknown to the header'
}

test_time_outs_and_false_claims() {
  gridc emit "$MAPS/ring.txt" --no-presolve -o model.lp
  exits 4 gridc decode model.lp "$ROOT/tests/formats/solver-output/cbc-timeout-none.sol"
  equal "$(cat out)" ''
  printf '%s 1 1\n' '0 n_1_1' '2 n_3_1' '6 n_1_3' '8 n_3_3' >values
  exits 3 gridc decode model.lp --json < <(echo 'Stopped on time - objective value 4' && cat values)
  json '.status == "feasible" and .objective == 4 and .trusted == null and .solved_by == ["cbc"]'
  exits 5 gridc decode model.lp < <(echo 'Optimal - objective value 4' && cat values)
  holds err 'claims that there is no better solution'
  exits 5 gridc decode model.lp <<<'Integer infeasible - objective value 2'
  holds err 'claims that there is no solution'
}

test_no_solution_within_the_puzzles_own_limit_is_null() {
  gridc emit "$ROOT/instances/centaur/example.txt" --barriers 2 --no-presolve -o model.cnf
  exits 1 gridc decode model.cnf <<<UNSAT
  equal "$(cat out)" null
  gridc emit "$ROOT/instances/saws/example.txt" --horizon 2 --at-most 5 -o model.cnf
  exits 1 gridc decode model.cnf <<<UNSAT
  equal "$(cat out)" null
}

test_damaged_headers_are_named() {
  gridc emit "$MAPS/cross.txt" --at-most 1 -o model.cnf
  damaged() {
    sed "$1" model.cnf >damaged.cnf
    exits 2 gridc decode damaged.cnf <<<'v 0'
    holds err "$2"
  }
  damaged 's/gridc model 1/gridc model 3/' "damaged.cnf:1:1: this model's header is of version 3"
  damaged '/checksum/d' 'the header is cut short'
  damaged '/^c offset/d' "the header lacks 'offset:'"
  damaged 's/^c limit: 1/c limit: 1.5/' "'1.5' is no value for 'limit:'"
  damaged 's/puzzle: nullifier/puzzle: chess/' "unknown puzzle 'chess'"
  damaged 's/^c text: |/c text: |%/' 'hexadecimal digits'
  damaged 's/forced: n_2_2/forced: n_9_9/' "has nothing called 'n_9_9'"
}

test_version_1_samples_decode() {
  local model count=0
  for model in "$ROOT"/tests/models/v1.*; do
    exits 0 gridc decode "$model" "$ROOT/tests/models/${model##*.}.answer" --json
    json '.objective == 3 and .edited == null'
    count=$((count + 1))
  done
  equal $count "$(gridc list --json | jq '.formats | length')"
}

run_tests
