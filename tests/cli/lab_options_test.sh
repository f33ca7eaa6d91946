#!/usr/bin/env bash
# Named solvers, users' encoders, families of instances, and the report's filter and plots.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

RING=$ROOT/instances/nullifier/ring.txt
MINE='mine=./encode {opb} {cnf}'

# encoder [BODY]: writes ./encode, by default a sound one that makes a BDD of each constraint.
encoder() {
  cat >bdd.awk <<'AWK'
function node(i, need,   key, id, low, high) {
  if (need <= least[i]) return top
  if (need > most[i]) return -top
  key = i " " need
  if (key in known) return known[key]
  id = known[key] = ++variables
  low = node(i + 1, need)
  high = node(i + 1, need - weight[i])
  clauses[++count] = (-id) " " name[i] " " low
  clauses[++count] = (-id) " " (-name[i]) " " high
  return id
}
function constrain(sign,   i, n, root) {
  split("", known)
  n = (NF - 3) / 2
  least[n + 1] = most[n + 1] = 0
  for (i = n; i >= 1; i--) {
    weight[i] = sign * $(2 * i - 1)
    name[i] = substr($(2 * i), 2)
    least[i] = least[i + 1] + (weight[i] < 0 ? weight[i] : 0)
    most[i] = most[i + 1] + (weight[i] > 0 ? weight[i] : 0)
  }
  root = node(1, sign * $(NF - 1))
  clauses[++count] = root
}
NR == 1 { top = variables = $3 + 1; clauses[++count] = top }
/^\*/ { next }
{ constrain(1); if ($(NF - 2) == "=") constrain(-1) }
END { print "p cnf", variables, count; for (i = 1; i <= count; i++) print clauses[i], 0 }
AWK
  # shellcheck disable=SC2016 # for the script to expand
  printf '#!/bin/sh\n%s\n' "${1:-"awk -f bdd.awk \"\$1\" >\"\$2\""}" >encode
  chmod +x encode
}

test_a_solver_goes_by_its_name() {
  need picosat
  exits 0 gridc solve "$RING" --no-presolve --solver 'my-1.0+=picosat {model}' --json
  json '.solved_by == ["my-1.0+"]'
  exits 0 gridc solve "$RING" --no-presolve --solver 'env A=1 picosat {model}' --json
  json '.solved_by == ["external"]'
  exits 2 gridc solve "$RING" --solver "$(printf 'n%.0s' {1..65})=picosat"
  holds err 'at most 64 characters'
  exits 0 gridc bench "$RING" --no-presolve --solver one=picosat --solver 'two=picosat {model}' -o rows
  exits 0 gridc report rows --only solver=two --format md
  holds out '| two '
  ! grep -q '| one ' out || fail 'the other solver is kept'
}

test_an_encoder_finds_the_optimum() {
  encoder
  gridc gen nullifier --size 9x9 --seed 2 -o map
  gridc gen centaur --size 4x4 -o farm
  printf 'min: -3 x1 -2 x2 -2 x3 ;\n+2 x1 +1 x2 +1 x3 = 2 ;\n' >model.opb
  local file best presolve
  for file in map farm model.opb; do
    local puzzle=("$file")
    [ "$file" != farm ] || puzzle+=(--barriers min)
    best=$(gridc solve "${puzzle[@]}" --json -q | jq .objective)
    for presolve in --quiet --no-presolve; do
      exits 0 gridc solve "${puzzle[@]}" "$presolve" --encode-with "$MINE" --json
      json ".status == \"optimal\" and .objective == $best"
    done
  done
  exits 1 gridc solve map --no-presolve --at-most opt-1 --encode-with "$MINE" --json
  json '.trusted == "external" and .solved_by == ["picosat"] and .stages.encode > 0'
  exits 0 gridc solve map --no-presolve --at-most opt --encode-with "$MINE" --json
  json '.trusted == null'
}

test_an_encoder_feeds_an_external_solver() {
  need minisat
  encoder
  exits 0 gridc solve "$RING" --no-presolve --encode-with "$MINE" --solver minisat --json
  json ".objective == $(gridc solve "$RING" --json -q | jq .objective) and .solved_by == [\"minisat\"]"
}

test_the_size_is_that_of_the_encoders_cnf() {
  # shellcheck disable=SC2016
  encoder 'cp "$1" given.opb; printf "p cnf 900 2\n1 -2 0\n3 4 900 0\n" >"$2"'
  exits 0 gridc size "$RING" --no-presolve --at-most 3 --encode-with "$MINE"
  holds out '900 variables, 2 constraints, 5 literals'
  holds given.opb '>= -3 ;'
}

# shellcheck disable=SC2016
test_a_wrong_encoder_gives_no_answer() {
  local body cause
  mkdir tmp
  while IFS='|' read -r body cause; do
    encoder "$body"
    TMPDIR=$PWD/tmp exits 5 gridc solve "$RING" --no-presolve --encode-with "$MINE"
    holds err "$cause"
    holds err 'encoder mine'
    equal "$(cat out)$(ls -A tmp)" ''
  done <<'END'
echo "p cnf 0 0" >"$2"|break constraint 1 of the OPB
printf "p cnf 1 1\n0\n" >"$2"|but there is one
printf "p cnf 1 2\n1 0\n" >"$2"|announces 2 clauses, but has 1
printf "p cnf 1 1\n1 x 0\n" >"$2"|a literal
echo "1 0" >"$2"|no line 'p cnf
echo "p cnf 0 0" >"$2"; echo sorry; exit 3|sorry
true|no CNF
END
}

test_a_slow_encoder_is_stopped() {
  encoder 'exec sleep 100'
  exits 4 gridc solve "$RING" --no-presolve --encode-with "$MINE" --time-limit 0.3
}

test_options_that_an_encoder_excludes() {
  exits 2 gridc solve "$RING" --encode-with 'mine=./encode {opb}'
  holds err '{opb} and {cnf}'
  local option
  for option in --card=totalizer --search=core --backend=glpk --backend=native; do
    exits 2 gridc solve "$RING" --encode-with "$MINE" "$option"
    holds err 'does not apply'
  done
  exits 2 gridc bench "$RING" --encode-with "$MINE"
  holds err 'cannot find the program'
}

test_an_encoder_competes_beside_the_built_in_ones() {
  encoder
  exits 0 gridc bench "$RING" --no-presolve --backend picosat,glpk --card totalizer,adder \
    --encode-with "$MINE" -o rows
  exits 0 gridc report rows --format md
  holds out 'picosat mine'
  jq -s . rows >out
  json 'length == 4 and all(.outcome == "done" and .version == 1 and .model.constraints > 0)'
}

test_a_family_has_a_file_for_each_combination() {
  exits 0 gridc gen nullifier --size 5x5,8x6 --density 0.2,0.4 --seed 1-2,7 -o family
  equal "$(find family -type f | wc -l)" 12
  gridc gen nullifier --size 8x6 --density 0.2 --seed 7 | cmp - family/nullifier-8x6-density0.2-seed7.txt
  exits 0 gridc gen saws --tick 0,30 -o family
  gridc gen saws --tick 30 | cmp - family/saws-tick30-seed1.txt
  local options cause
  while IFS='|' read -r options cause; do
    # shellcheck disable=SC2086 # they are words
    exits 2 gridc gen nullifier $options
    holds err "$cause"
  done <<'END'
--seed 1-5|must name a folder
--seed 5-1 -o new|runs backwards
--seed 1,,2 -o new|needs a value
--seed 1-9999999999 -o new|at most 100000
--density 0.1,2 -o new|from 0 to 1
--size 5x5,2000000000x2000000000 -o new|gridc:
END
  [ ! -e new ] || fail 'half a family'
}

# row SIZE CONFIG SECONDS
row() {
  jq -nc --argjson size "$1" --arg config "$2" --argjson seconds "$3" \
    '{version: 1, instance: "i\($size)", instance_hash: "\($size)", instance_size: $size, $config,
      puzzle: "nullifier", status: "optimal", objective: 1, $seconds, model: {constraints: (9 * $size)}}'
}

matrix() {
  local size
  for size in 100 110 1000; do
    row "$size" 'picosat card=adder' 1
    row "$size" 'picosat card=bdd presolve=off' 2
    row "$size" "solver='mine=x {model}' card=adder" 3
  done
}

test_only_keeps_the_matching_rows() {
  matrix >rows
  kept() { gridc report rows --format csv "$@" | tail -n +2 | grep -vc 'virtual best'; }
  equal "$(kept --only card=adder)" 2
  equal "$(kept --only card=adder --only card=bdd)" 3
  equal "$(kept --only card=adder --only backend=picosat)" 1
  equal "$(kept --only presolve=on --only puzzle=nullifier)" 2
  equal "$(kept --only solver=mine)" 1
  exits 2 gridc report rows --only card=add
  holds err 'no row matches'
  exits 2 gridc report rows --only adder
  holds err 'KEY=VALUE'
}

test_colour_follows_the_encoding_and_the_dash_the_solver() {
  matrix >rows
  # pen LABEL: the colour and dashes of its curves
  pen() { sed -n "s/.*<g stroke=\"\([^\"]*\)\".*dasharray=\"\([^\"]*\)\".*>$1<.*/\1,\2/p" plot | sort -u; }
  local options
  for options in '--plot cactus' '--plot scaling' '--format html'; do
    # shellcheck disable=SC2086 # they are words
    gridc report rows $options >plot
    equal "$(pen 'picosat adder')" '#0072b2,none'
    equal "$(pen 'picosat bdd presolve=off')" '#d55e00,none'
    equal "$(pen 'mine adder')" '#0072b2,6 3'
  done
}

test_scaling_has_a_point_for_each_group_of_sizes() {
  matrix >rows
  exits 0 gridc report rows --plot scaling -o plot.svg
  holds plot.svg 'clauses or rows'
  equal "$(grep -o 'L[0-9]' plot.svg | wc -l)" 6 # one segment for 3 curves in 2 panels
  exits 2 gridc report "$ROOT/tests/cli/results/version-1.jsonl" --plot scaling
  holds err instance_size
  exits 2 gridc report rows --plot scaling -o table.csv
}

run_tests
