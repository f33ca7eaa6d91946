#!/usr/bin/env bash
# gridc bench and gridc size, on tiny maps and with scripts that stand in for solvers.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# Optima 1 and 2.
make_maps() {
  mkdir maps
  printf '.e.\ne.e\n' >maps/one.txt
  printf 'e.........e\n.e.......e.\n' >maps/two.txt
}

# rows FILTER: expects the jq filter to be true of the array of rows in r.jsonl.
rows() { jq -se "$1" r.jsonl >/dev/null || fail "not true: $1: $(head -c 3000 r.jsonl)"; }

identities() { cat "$@" | jq -r '[.instance_hash, .config, .repeat] | @tsv' | sort; }

# solver NAME BODY: a script to use as --solver './NAME {model}'.
solver() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

test_a_row_holds_the_result_and_not_the_solution() {
  make_maps
  exits 0 gridc bench maps/two.txt --backend picosat --no-presolve --repeat 2 --seed 7 -o r.jsonl
  holds out 'PAR-2'
  rows 'map([.repeat, .seed]) == [[1, 7], [2, 8]]'
  rows "all(.instance == \"maps/two.txt\" and .instance_hash == \"$(sha256sum <maps/two.txt | cut -c -64)\")"
  rows 'all(.version == 1 and .outcome == "done" and .status == "optimal" and .objective == 2 and
    .assist == "none" and .solved_by == ["picosat"] and (has("grid") | not) and
    .model.literals > 0 and (.stages | length) > 0 and (.counters | length) > 0 and
    .cpu_seconds > 0 and .peak_bytes > 0 and .versions.glpk != null and .machine.cores > 0)'
}

test_what_does_not_apply_is_run_once_or_left_out() {
  make_maps
  exits 0 gridc bench maps/one.txt --backend auto,picosat,glpk,native --card totalizer,default --search linear,core -o r.jsonl
  holds err '6 configurations; left out 10 that do not apply'
  rows 'map(.config | gsub(" (encoding|time-limit)=[^ ]*"; "")) | sort == ["auto", "glpk", "native",
    "picosat search=core", "picosat search=linear", "picosat search=linear card=totalizer"]'
}

test_all_follows_the_tables() {
  make_maps
  exits 0 gridc bench maps/one.txt --backend picosat --card all --sizes-only -o r.jsonl
  rows "map(.config | capture(\"card=(?<n>[^ ]*)\").n) | sort == $(gridc list --json | jq '[.cards[].name] | sort')"
}

test_every_puzzle_gets_the_same_two_questions() {
  make_maps
  gridc gen centaur --size 4x4 --seed 1 -o maps/farm.txt
  gridc gen saws --tick 20 --seed 1 -o maps/position.txt
  echo 'Notes, and no puzzle.' >maps/notes.txt
  printf 'e\n' >maps/hopeless.txt
  exits 0 gridc bench maps --backend picosat,native --at-most opt,opt-1 --jobs 2 -o r.jsonl
  holds err 'skipped maps/notes.txt'
  holds err 'maps/hopeless.txt gets no question on opt: it has no answer'
  rows 'length == 16 and (map(.puzzle) | unique | length) == 3'
  rows 'all(if .config | endswith("opt") then .status == "feasible" and .at_most == .optimum
    else .status == "refuted" and .at_most == .optimum - 1 end)'
  ! grep -q missing out || fail 'runs are missing'
}

test_sizes_are_those_of_the_emitted_model() {
  gridc gen nullifier --size 12x12 --density 0.3 --seed 1 -o map.txt
  exits 0 gridc bench map.txt --sizes-only --backend picosat --card sequential --at-most 9 --presolve off -o r.jsonl
  gridc emit map.txt --card sequential --at-most 9 --no-presolve -o model.cnf
  equal "$(jq -r '.model | "p cnf \(.variables) \(.constraints)"' r.jsonl)" "$(grep '^p' model.cnf)"
  equal "$(jq .model.literals r.jsonl)" "$(awk '!/^[cp]/ { sum += NF - 1 } END { print sum }' model.cnf)"
  rows 'all(.outcome == "done" and .objective == null)'
  printf 'e.e\n' >pair.txt
  exits 0 gridc size pair.txt --backend glpk --no-presolve
  holds out '1 variables, 2 constraints, 2 literals'
  exits 2 gridc size pair.txt --backend native
  gridc gen nullifier --size 60x60 --density 0.3 -o large.txt
  exits 0 gridc size large.txt --card sequential --no-presolve --memory-limit 15 --json
  json '.model.constraints > 500000'
}

test_resumes_from_any_cut() {
  make_maps
  local command=(gridc bench maps --backend 'native,glpk' --quiet -o r.jsonl) first size
  "${command[@]}" >/dev/null
  cp r.jsonl whole
  first=$(head -n 1 whole | wc -c)
  for size in 5 $((first - 1)) $((first + 40)) "$(wc -c <whole)"; do
    head -c "$size" whole >r.jsonl
    exits 0 "${command[@]}"
    equal "$(identities r.jsonl)" "$(identities whole)"
    [ "$size" = 5 ] || equal "$(head -n 1 r.jsonl)" "$(head -n 1 whole)"
  done
  mv maps/one.txt maps/renamed.txt
  exits 0 "${command[@]}"
  cmp r.jsonl whole
  exits 0 "${command[@]}" --time-limit 30
  rows 'length == 8'
}

# Leaves a campaign, $campaign, with one row written and a solver, $stuck, that waits.
start_stuck_campaign() {
  make_maps
  mkfifo started
  solver waits "if [ -s '$PWD/r.jsonl' ] && [ -p '$PWD/started' ]; then
    echo \$\$ >'$PWD/started'; exec sleep 600; fi; echo s UNKNOWN"
  stuck_command=("$GRIDC" bench maps --solver './waits {model}' --format cnf --at-most 2 --no-presolve -o r.jsonl)
  "${stuck_command[@]}" >/dev/null 2>&1 &
  campaign=$!
  read -r stuck <started
  rm started
}

await_end() {
  local tries=0
  while ps -o stat= -p "$1" | grep -qv Z; do
    ((++tries < 2000)) || fail "process $1 lives on"
    sleep 0.01
  done
}

test_a_killed_campaign_leaves_nothing_running_and_resumes() {
  [ "$(uname)" = Linux ] || skip 'only Linux ends runs with their campaign'
  start_stuck_campaign
  exits 2 "${stuck_command[@]}"
  holds err 'another gridc bench is writing'
  kill -KILL "$campaign"
  wait "$campaign" || true
  await_end "$stuck"
  exits 0 "${stuck_command[@]}"
  rows 'length == 2 and (map(.instance) | unique | length) == 2'
}

test_an_interrupted_run_gets_no_row() {
  local code=0
  start_stuck_campaign
  kill -TERM "$campaign"
  wait "$campaign" || code=$?
  equal "$code" 3
  await_end "$stuck"
  rows 'length == 1'
}

test_a_failing_run_is_one_row() {
  make_maps
  # shellcheck disable=SC2016 # the script expands it
  solver crashes 'kill -KILL $PPID'
  solver babbles 'echo nonsense; exit 1'
  exits 0 gridc bench maps/one.txt --backend native --solver './crashes {model}' \
    --solver './babbles {model}' --format cnf --at-most 1 --no-presolve -o r.jsonl
  rows 'sort_by(.config) | map(.outcome) == ["done", "error", "crash"]'
  rows 'any(.error == "ended by signal 9 (Killed)" and .status == "unknown" and .exit_code == null)'
}

test_a_time_out_is_one_row() {
  make_maps
  solver sleeps 'exec sleep 600'
  exits 0 gridc bench maps/one.txt --solver './sleeps {model}' --format cnf --at-most 1 \
    --no-presolve --time-limit 0.1 -o r.jsonl
  rows 'map([.outcome, .status]) == [["timeout", "unknown"]]'
}

test_running_out_of_memory_is_one_row() {
  gridc gen nullifier --size 100x100 --density 0.3 -o map.txt
  exits 0 gridc bench map.txt --backend picosat --card sequential --at-most 500 --no-presolve \
    --memory-limit 20 -o r.jsonl
  rows 'map(.outcome) == ["memout"]'
}

test_a_lying_solver_is_caught() {
  make_maps
  solver denies 'echo s UNSATISFIABLE'
  solver invents 'echo s SATISFIABLE; echo v -1 -2 -3 0'
  # A route has no quick first solution, so only the audit can refute the denial.
  cp "$ROOT/instances/saws/example.txt" route.txt
  local command=(gridc bench route.txt --backend native --format cnf --at-most 40 --no-presolve)
  exits 5 "${command[@]}" --solver './denies {model}' -o r.jsonl
  holds err 'CONTRADICTION on route.txt: native found an answer of'
  exits 5 "${command[@]}" --solver './denies {model}' -o r.jsonl
  exits 5 "${command[@]}" --solver './invents {model}'
  holds err 'WRONG ANSWER on route.txt from ./invents'
}

test_the_report_names_the_solvers_that_ran() {
  # shellcheck disable=SC2016 # for the stand-in to expand
  solver kissat '[ "$1" != --version ] || exec echo 4.0.2; echo s UNSATISFIABLE'
  gridc bench "$ROOT"/instances/nullifier/{ring,cross}.txt --solver ./kissat --assist start -o r.jsonl
  exits 0 gridc report r.jsonl
  equal "$(grep -o 'gridc 0.*' out | cut -d, -f2-)" ' kissat 4.0.2'
  holds out "1 of the solvers' 2 runs needed no solver"
}

test_whole_rows_are_never_taken_for_a_torn_line() {
  make_maps
  gridc bench maps -o r.jsonl
  sed -E 's/"(version|repeat)":1/&.0/g' r.jsonl >floats.jsonl
  equal "$(gridc report floats.jsonl)" "$(gridc report r.jsonl)"
  tr '\n' '\r' <r.jsonl | tee kept >joined.jsonl
  exits 2 gridc bench maps -o joined.jsonl
  cmp joined.jsonl kept
}

test_shards_split_evenly_and_a_lost_one_is_named() {
  make_maps
  local shard
  for shard in 1 2 3; do
    gridc bench maps --backend native,glpk --repeat 2 --shard $shard/3 -o $shard.jsonl
  done
  equal "$(identities ./?.jsonl | uniq | wc -l) $(cat ./?.jsonl | wc -l) $(wc -l <3.jsonl)" '8 8 2'
  exits 0 gridc report 3.jsonl
  equal "$(grep -c '^missing: maps/' out)" 6
  holds out "$(head -n 1 1.jsonl | jq -r '"\(.instance) with \(.config | split(" ")[0]), repeat \(.repeat)"')"
}

test_shards_under_gnu_parallel_may_share_a_file() {
  need parallel
  make_maps
  HOME=$PWD parallel --will-cite "$GRIDC" bench maps --backend native,glpk --shard {}/2 -o r.jsonl ::: 1 2
  equal "$(identities r.jsonl | uniq | wc -l) $(wc -l <r.jsonl)" '4 4'
}

test_odd_file_names() {
  printf 'e.\n' >$'-a "b\xff\n.txt'
  printf '.e\n' >'é.txt'
  gridc bench -o - -- ./*.txt >r.jsonl
  rows 'map(.instance) | sort == ["./-a \"b\\xff\n.txt", "./é.txt"]'
  rows 'all(.status == "optimal")'
}

test_bad_usage_is_refused_before_any_run() {
  make_maps
  local words message
  printf 'e?\n' >bad.txt
  mkdir empty
  while IFS='|' read -r words message; do
    # shellcheck disable=SC2086 # several words
    exits 2 gridc bench $words -o r.jsonl
    holds err "$message"
    [ ! -e r.jsonl ] || fail "$words made a file"
  done <<'END'
maps --card totaliser|totalizer
maps --backend glpk,|unknown backend
maps --at-most all|--at-most takes
maps --shard 0/2|--shard takes
maps --shard 3/2|--shard takes
maps --solver ./absent|absent
maps --horizon 5|--horizon applies to none
maps --sizes-only --backend native|no combination
maps --sizes-only --repeat 2|--repeat does not apply
maps bad.txt|bad.txt:1:2
empty|no puzzle
absent|absent
END
}

test_another_file_is_never_written_to() {
  make_maps
  local content
  for content in 'my notes' '{"broken": ' '{"version":2}'; do
    printf '%s' "$content" >precious
    exits 2 gridc bench maps -o precious
    equal "$(cat precious)" "$content"
  done
}

run_tests
