#!/usr/bin/env bash
# A map's options as users give them: shapes, weapons, tables, and every command that takes them.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# best OBJECTIVE ARGUMENT...
best() {
  exits 0 gridc solve --json "${@:2}"
  json ".status == \"optimal\" and .objective == $1"
}

# refused TEXT ARGUMENT...
refused() {
  exits 2 gridc solve "${@:2}"
  holds err "$1"
}

test_a_range_is_a_shape_unless_a_file_has_its_name() {
  echo 'e.....e' >map
  best 1 map --range disc:3
  json '.placements == [[3, 0, "n"]] and (has("spent") | not)'
  best 2 map --range disc:2.99
  best 1 map --range rook:1e9
  echo ene >disc:3
  best 2 map --range disc:3
  refused "unknown shape 'disk'" map --range disk:3
  refused "the radius of a disc is a number such as 2 or 2.5, not '-1'" map --range disc:-1
}

test_weapons_have_letters_pictures_and_costs() {
  echo 'e.....e' >map
  printf 'n,e,e,1' >bad.csv
  printf 'n,e,e' >right,ish.csv
  set -- map --weapon a=right,ish.csv,0.25 --weapon b=square:1,2 --weapon c=rook:3,2.5
  best 2.25 "$@"
  json '.grid[0][:2] == "eb" and (.placements | map(.[2])) == ["b", "a"]'
  mv out result
  exits 0 gridc check "$@" result
  echo 'e..C..e' >answer
  exits 0 gridc check "$@" answer
  holds out 'valid: objective 2.5'
  refused 'would overwrite an input, right,ish.csv' "$@" -o right,ish.csv
  refused "bad.csv:1:7: unknown symbol '1'" map --weapon a=bad.csv,2
  refused "'a' stands for a weapon already" map --weapon a=disc:1 --weapon a=disc:2
  refused "'e' stands for a kind of cell already" map --weapon e=disc:1
  refused "'+' cannot stand in a map of numbers" --weapon +=disc:1 <<<'01'
  refused 'a cost that is not negative' map --weapon a=disc:1,-2
  refused '--weapon takes a letter' map --weapon laser=disc:1
  refused 'give --weapon n=RANGE instead' map --weapon a=disc:1 --range disc:2
}

test_built_weapons_are_free_and_must_stay() {
  echo 'en....e' >map
  refused 'add --built' map
  best 1 map --built
  json '.placements | length == 1'
  echo 'e...n.e' >answer
  exits 1 gridc check map answer --built
  holds out 'an empty cell at (1, 0), where the map has a nullifier'
  echo '1 2 0 0 0 0 1' >digits
  best 1 digits --built
}

test_tables_are_read_as_programs_save_them() {
  printf 'e..\n..e\n' >map
  local table
  for table in '9,0.1,3\n4,5,9\n' '9;0,1;3\n4;5;9\n' '9\t0,1\t3\n4\t5\t9\n' '9,"0,1",3\n4,5,9' \
    '9e+00 1.000000000000000056e-01 3e+00\n4e+00 5e+00 9e+00\n' '[[9, 0.1, 3], [4, 5, 9]]' \
    'array([[9. , 0.1, 3. ],\n [4. , 5. , 9. ]])' '0,1,2\n9,0.1,3\n4,5,9\n' ',0.1,3\n4,5,\n' \
    ',0,1,2\n0,9,0.1,3\n1,4,5,9\n' 'Costs\r\n\r\n9,.1,3,\r\n4,5,9,\r\n' 'a,b,c\n9,0.1,3\n4,5,9' \
    '9,0.1,3\n,,\n4,5,9'; do
    printf '%b' "$table" >costs
    best 0.1 map --costs costs
  done
  printf '###\ne..\n###\n.#.\n' >walled
  printf ',,\n,4,3\n,,\n2,,1\n' >costs
  best 2 walled --costs costs
  refused 'the table has 2 rows' walled --costs <(grep '[0-9]' costs)
  printf 'e\n.\n.\n' >column
  printf '10\n12\n1,5\n' >costs
  best 1.5 column --costs costs
}

# bad_table OPTION TABLE TEXT
bad_table() {
  printf '%b' "$2" >table
  refused "$3" map --budget 1 "$1" table
}

test_a_bad_table_is_refused_by_row_and_column() {
  printf 'e..\n..e\n' >map
  bad_table --costs '1,2\n3,4\n5,6\n' 'the table has 3 rows and 2 columns, but the map has 2 and 3'
  bad_table --costs '1,2,3\n4,5\n' 'table:2:1: row 2 has 2 columns, but the map has 3'
  bad_table --costs '1,2,3\n4,5,6,7\n' 'row 2 has 4 columns'
  bad_table --costs '1,2,3\n4,x,6\n' "table:2:3: row 2, column 2: 'x' is not a number"
  bad_table --costs '1,nan,3\n4,5,6\n' "row 1, column 2: 'nan' is not a number"
  bad_table --costs '1,2,3\n,5,6\n' 'row 2, column 1: the cell is blank'
  bad_table --costs '1;1,250;3\n4;5;6\n' "'1,250' may have a decimal comma"
  bad_table --costs '1;1.250;3\n4;5,5;6\n' "'1.250' has a point"
  bad_table --values '1,2,3\n4,5,-6\n' "row 2, column 3: '-6' is negative"
  bad_table --hits '1.5,2,3\n4,5,6\n' "row 1, column 1: '1.5' is not a whole number from 0 to 255"
  bad_table --hits '2' 'the table has 1 row and 1 column'
  bad_table --costs '1,1e-20,3\n4,5,6\n' 'round them with --decimals N'
  best 0 map --costs table --decimals 3
  refused '--values needs --budget' map --values table
  refused '--hits takes a whole number' map --hits 1.5
  refused '--budget takes a number from 0' map --budget -1
}

test_a_budget_reports_what_is_spent_and_missed() {
  echo 'e.....e' >map
  echo '1.5 0 0 0 0 0 2' >values
  set -- map --weapon n=disc:1,0.7 --budget 1.39 --values values
  best 1.5 "$@"
  json '.spent == 0.7 and .missed == [[0, 0]] and .placements == [[5, 0, "n"]]'
  holds err 'It places 1 weapon for 0.7, and misses the emitter at (0, 0).'
  echo 'en...ne' >answer
  exits 1 gridc check "$@" answer
  holds out 'the weapons cost 1.4, which is more than the budget of 1.39'
}

test_the_summary_says_why_there_is_no_answer() {
  exits 1 gridc solve --walls --json <<<'e#.'
  json '.placements == null and has("placements")'
  holds err 'No empty cell can get a shot past the walls to the emitter at (0, 0).'
  exits 1 gridc solve --hits 3 <<<'e...'
  holds err 'Too few cells can reach the emitter at (0, 0).'
  holds err 'It needs 3 hits, and 2 cells in reach can take a nullifier.'
  echo en >left
  echo ne >right
  exits 1 gridc solve --weapon l=left --weapon r=right <<<'e.e'
  holds err 'since a cell takes only one weapon'
}

test_a_moving_ai_map_is_floor_and_walls() {
  printf 'type octile\r\nheight 2\r\nwidth 5\r\nmap\r\n.G@S.\r\nTW@O.\r\n' >arena.map
  best 2 arena.map --all-cells --walls --range square:4
  json '.grid[1] == "####." and .placements[1] == [4, 0, "n"] or .placements[1] == [4, 1, "n"]'
  gridc solve arena.map --all-cells -q -o answer
  exits 0 gridc check arena.map answer --all-cells
  exits 0 gridc solve arena.map
  holds err 'give --all-cells'
  refused 'would overwrite an input' arena.map -o arena.map
  refused 'the map ends after 1 of its 2 rows' <(head -n 5 arena.map)
  refused ":6:2: unknown symbol 'x'" <(tr W x <arena.map)
  refused 'this row has 5 cells, but the width is 6' <(tr 5 6 <arena.map)
  refused 'more than the limit' <<<$'type octile\nheight 99999\nwidth 99999\nmap'
}

test_an_answer_that_hides_emitters_does_not_replace_the_map() {
  echo eee >map
  refused 'would overwrite an input' map --anywhere -o map
}

test_too_large_a_range_is_refused() {
  gridc gen nullifier --size 1100x1100 -o map
  refused 'pass the limit of 2000000000' map --range disc:100
  refused 'a radius is at most 1000' map --range disc:1e9
}

# Runs a function with each of these sets of options, after the objective that they lead to.
for_each_mix() {
  printf 'e.e#.\n.e.#e\ne...n\n' >map
  printf '1,2.5,1,1,3\n2,1,0.5,1,1\n1,4,3,2,1\n' >table
  printf '1,0,2,0,0\n0,1,0,0,2\n1,0,0,0,0\n' >hits
  printf '.e.\nene\n.e.\n' >plus
  "$1" 2 --built --range diamond:1
  "$1" 0.5 --built --costs table --walls
  "$1" 1 --built --all-cells --walls --range queen:3
  "$1" 3 --built --hits hits --anywhere --walls
  "$1" 3 --built --weapon n=plus,1.5 --weapon s=rook:2,2
  "$1" 1 --built --range plus --budget 2 --values table --costs table
}

survives_a_model() {
  best "$1" map "${@:2}"
  gridc emit map "${@:2}" -q -o model.lp
  holds model.lp 'gridc model 2'
  glpsol --lp model.lp -w solution >/dev/null
  exits 0 gridc decode model.lp solution --json
  json ".objective == $1"
  gridc emit map "${@:2}" -q --at-most opt -o model.cnf
  picosat model.cnf >solution || true
  exits 0 gridc decode model.cnf solution --json
  json ".objective == $1"
}

test_every_option_goes_through_a_model() {
  need glpsol
  need picosat
  for_each_mix survives_a_model
}

survives_a_proof() {
  rm -rf proof
  exits 0 gridc solve map "${@:2}" --proof proof -o answer
  exits 0 gridc check map answer "${@:2}" --proof proof
  holds out "valid: objective $1, proven optimal"
}

test_every_option_goes_through_a_proof() {
  for_each_mix survives_a_proof
}

survives_the_lab() {
  exits 0 gridc size map "${@:2}" --at-most "$1" --json
  json '.. | .variables? | numbers'
  rm -f rows.jsonl
  exits 0 gridc bench map "${@:2}" --backend auto,picosat,glpk -o rows.jsonl
  equal "$(jq -c 'select(.status) | [.status, .objective]' rows.jsonl | uniq -c | xargs)" "3 [optimal,$1]"
}

test_every_option_goes_through_size_and_bench() {
  for_each_mix survives_the_lab
}

test_draw_shows_weapons_costs_and_what_walls_hide() {
  echo 'e.#.e' >map
  echo 'e<#.e' >answer
  echo '0,1,0,7,0' >costs
  exits 0 gridc draw map answer --weapon '<=disc:4' --walls --costs costs
  holds out '<g transform="translate(1 0)">'
  holds out 'd="M-1 0h2v1h-2z"'
  holds out '<use xlink:href="#missed" x="4" y="0"/>'
  holds out '>&#60;</text>'
  holds out '>1 placed: disc:4, cost 1<'
  holds out '>dearest cell: 7<'
  holds out '>wall: stops shots<'
}

run_tests
