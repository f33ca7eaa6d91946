#!/usr/bin/env bash
# Farms from the command line: files, options, answers and drawings.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

EXAMPLE=$ROOT/instances/centaur/example.txt
ANSWER='[((1, 1), (0, 2)), ((3, 1), (4, 2)), ((3, 3), (4, 3))]'

# block PNG
block() {
  echo '------------------------ BEGIN MAZE ------------------------'
  base64 -w 60 "$1"
  echo '------------------------- END MAZE -------------------------'
}

# solves FILE OPTION...: as the example.
solves() {
  exits 0 gridc solve "$@"
  equal "$(cat out)" "$ANSWER"
}

# refused TEXT CAUSE
refused() {
  printf '%b' "$1" >farm.txt
  exits 2 gridc solve farm.txt
  holds err "$2"
}

test_the_example_has_its_published_answer() {
  solves "$EXAMPLE"
  holds err '5x5 farm, 59 open passages'
  holds err 'in (0, 0) and (2, 0), with 10 and 15 fields'
  exits 0 gridc solve "$EXAMPLE" --json
  json '.barriers == [[[1,1],[0,2]], [[3,1],[4,2]], [[3,3],[4,3]]] and .centaurs == [[0,0],[2,0]]'
  solves "$ROOT/tests/frontends/centaur/version-1.txt"
}

test_a_named_library_does_the_work() {
  for backend in picosat glpk; do
    exits 0 gridc solve "$EXAMPLE" --backend $backend --barriers min --json
    json ".status == \"optimal\" and .solved_by == [\"$backend\"] and .model.variables < 30"
  done
}

test_pictures_and_blocks() {
  gridc draw "$EXAMPLE" -o farm.png
  solves farm.png
  { echo 'Round 1' && block farm.png && printf '>>> '; } | sed 's/$/\r/' >block.txt
  solves block.txt
  cat block.txt block.txt >two.txt
  solves two.txt
  holds err 'only the first'
  base64 farm.png >bare.txt
  solves bare.txt
  refused "$(head -n 9 block.txt)" 'farm.txt:2:1: this block is cut short'
  refused "$(sed '4s/./*/' block.txt)" 'farm.txt:4:1: expected base64'
  refused "$(sed 9d block.txt)" 'farm.txt: the '
  refused '\xff\xd8\xff\xe0\x00\x10JFIF' 'must be a PNG'
}

test_blocks_in_a_pipe_are_answered_as_they_come() {
  gridc draw "$EXAMPLE" -o farm.png
  mkfifo farms answers
  gridc solve --quiet <farms >answers &
  exec 3>farms 4<answers
  for _ in 1 2; do
    { printf 'Next\n>>> ' && block farm.png; } >&3
    read -r -t 60 line <&4
    equal "$line" "$ANSWER"
  done
  echo 'FCSC{flag}' >&3
  exec 3>&-
  wait $!
}

test_text_as_people_type_it() {
  { printf '\xef\xbb\xbfCentaur farm of round 1\n\n  CENTAUR 5 X 5  # from the site\n[' &&
    sed '1d; s/(/[/g; s/)/]/g; s/ //g' "$EXAMPLE" && printf ']'; } | sed 's/$/\r/' >typed.txt
  solves typed.txt
  sed 's/((/(/g; s/)),*/)/g; s/), (/)-(/g; s/^(/- (/' "$EXAMPLE" >loose.txt
  solves loose.txt
  sed '/^#/d; /^centaur/! { s/./"&",/g; y/abcdef/ABCDEF/; }' \
    "$ROOT/tests/frontends/centaur/version-1.txt" >cells.csv
  solves cells.csv
}

test_malformed_text_is_refused_with_its_place_and_cause() {
  refused 'centaur 2x5\n' '1:9: a farm is at least 3x3'
  refused 'centaur 99999999999x99999999999\n' 'too large'
  refused 'centaur 5\n' "expected the farm's size"
  refused 'centaur 3x3 version 2\n' 'version 2'
  refused 'centaur 5x5\n((0, 0), (2, 0))' '2:2: (0, 0) and (2, 0) are not neighbours'
  refused 'centaur 5x5\n((0, 0), (0, 0))' 'not neighbours'
  refused 'centaur 5x5\n((4, 0), (5, 0))' '2:10: (5, 0) is outside the 5x5 farm'
  refused 'centaur 5x5\n((0, 0)), ((0, 1), (1, 1))' 'stands alone'
  refused 'centaur 5x5\n[((0, 0), (0, 1)),' "2:1: '[' is never closed"
  refused 'centaur 5x5\n((0, 0), (0, 1)))' 'closes nothing'
  refused 'centaur 5x5\n((0, 0), (0,' 'the text ends'
  refused "centaur 5x5\n$(printf '(%.0s' {1..99})" 'nest'
  refused 'centaur 3x3\nfff\nffff\nfff' '3:1: this row has 4 hex digits'
  refused 'centaur 3x3\nfff\nfgf\nfff' '3:2: expected a hex digit'
  refused 'centaur 3x3\nfff\nfff\n' 'after 2 of its 3 rows'
  refused 'centaur 3x3\nfff\nfff\nfff\nfff' '5:1: '
}

test_the_number_of_barriers() {
  exits 1 gridc solve "$EXAMPLE" --barriers 2
  equal "$(cat out)" null
  exits 0 gridc solve "$EXAMPLE" --barriers 59 --json
  json '.status == "feasible" and (.barriers | unique | length) == 59'
  exits 1 gridc solve "$EXAMPLE" --barriers 60
  holds err 'room for 59 barriers'
  exits 1 gridc solve "$EXAMPLE" --at-most 2 --json
  json '.status == "refuted" and .lower_bound == 3'
  exits 2 gridc solve "$EXAMPLE" --barriers some
  gridc gen centaur --crossing 0 -o split.txt
  exits 0 gridc solve split.txt --barriers min
  equal "$(cat out)" '[]'
  exits 0 gridc solve split.txt --json
  json '.objective == 3'
  echo 'centaur 3x3' >open.txt
  exits 0 gridc solve open.txt --barriers min --json
  json '.objective == 8'
  holds err 'lists no barriers'
}

test_given_centaurs() {
  solves "$EXAMPLE" --centaurs 0,4:2,2
  holds err 'in (0, 4) and (2, 2)'
  exits 1 gridc solve "$EXAMPLE" --centaurs 2,1:2,2
  for homes in 1,1:1,1 1,1:5,0 1,1; do
    exits 2 gridc solve "$EXAMPLE" --centaurs $homes
  done
}

# judged CODE ANSWER CAUSE OPTION...
judged() {
  echo "$2" >answer.txt
  exits "$1" gridc check "$EXAMPLE" answer.txt "${@:4}"
  cat out err >both
  holds both "$3"
}

test_check_walks_the_farm() {
  judged 0 $'My answer (3 barriers)\nis (4,3) (3,3)\n(0,2) (1,1)\n(3,1) (4,2)' valid
  judged 0 "$(gridc solve "$EXAMPLE" --json --quiet)" valid
  judged 1 "${ANSWER/(3, 3), (4, 3)/(3, 3), (2, 3)}" 'not split'
  judged 1 "${ANSWER/(3, 3), (4, 3)/(0, 2), (1, 1)}" 'given twice'
  judged 1 "${ANSWER/(3, 3), (4, 3)/(0, 0), (1, 1)}" 'already stands'
  judged 1 "${ANSWER/(4, 3)/(0, 3)}" 'not neighbours'
  judged 1 "$ANSWER" '3 barriers, not 4' --barriers 4
  judged 1 "$ANSWER" 'from (2, 1) to (2, 2)' --centaurs 2,1:2,2
  judged 2 'three' 'expected a list of barriers'
}

test_drawings_show_the_answer() {
  echo "$ANSWER" >answer.txt
  gridc draw "$EXAMPLE" answer.txt -o farm.svg
  equal "$(grep -c 'class="barrier"' farm.svg) $(grep -c 'h64v64' farm.svg)" '3 25'
  gridc draw "$EXAMPLE" answer.txt -o farm.png
  solves farm.png
}

test_models_are_emitted_and_decoded() {
  exits 2 gridc emit "$EXAMPLE" --encoding paths -o model.cnf
  holds err paths
  need picosat
  need glpsol
  for option in --no-presolve --quiet; do
    gridc emit "$EXAMPLE" $option -o model.cnf
    picosat model.cnf >model.out || equal $? 10
    exits 0 gridc decode model.cnf model.out
    equal "$(cat out)" "$ANSWER"
    gridc emit "$EXAMPLE" $option -o model.lp
    glpsol --lp model.lp -w model.sol >/dev/null
    exits 0 gridc decode model.lp model.sol
    equal "$(cat out)" "$ANSWER"
  done
}

run_tests
