#!/usr/bin/env bash
# Help, lists, completion, and what a slip on the command line gets.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
RING=$ROOT/instances/nullifier/ring.txt

refused() {
  local message=$1
  shift
  exits 2 gridc "$@"
  holds err "$message"
  equal "$(wc -l <err) $(wc -c <out)" '1 0'
}

test_slips_get_a_suggestion() {
  refused "did you mean 'solve'?" sovle "$RING"
  refused 'did you mean --time-limit?' solve "$RING" --timelimit=3
  refused "did you mean 'picosat'?" solve "$RING" --backend picosta
  refused "did you mean 'centaur'?" play centuar
  refused "did you mean 'nullifier'?" gen nulifier
}

test_bad_usage_is_named() {
  refused '--gap does not apply' solve "$ROOT/instances/centaur/example.txt" --gap 5
  refused 'absent.txt: No such file' solve absent.txt
  refused 'Is a directory' solve .
  refused '--seed needs a value' solve "$RING" --seed
  refused '--json takes no value' solve "$RING" --json=yes
  refused "not 'nan'" solve "$RING" --time-limit nan
  refused "not '1.5'" solve "$RING" --threads 1.5
  refused "not 'few'" solve "$RING" --at-most few
  refused 'usage: gridc check FILE ANSWER' check "$RING"
  refused 'unexpected' solve "$RING" "$RING"
  truncate -s 2G huge.txt
  refused 'larger than the limit' solve huge.txt
}

test_a_short_option_may_carry_its_value() {
  exits 0 gridc solve "$RING" -oanswer.txt
  holds answer.txt n
}

test_options_that_do_not_apply_are_refused() {
  refused '--size does not apply to solve' solve "$RING" --size 3x3
  refused '--barriers does not apply' solve "$RING" --barriers 2
  refused '--card does not apply to the glpk backend' solve "$RING" --backend glpk --card adder
  refused '--encoding does not apply' solve "$RING" --backend native --encoding direct
  refused '--amo does not apply' solve "$RING" --amo ladder
  refused '--card does not apply' solve "$RING" --search core --card adder
  refused '--format applies only' solve "$RING" --format lp
  refused '--gap does not apply' solve "$RING" --gap 1 --at-most 2
  refused 'not both' solve "$RING" --backend glpk --solver cbc
}

test_every_command_has_help_and_a_man_page_entry() {
  local name count=0
  gridc --man-page >manual
  while read -r name; do
    # shellcheck disable=SC2086 # a name may have two words
    exits 0 gridc $name --help
    holds out "Usage: gridc $name"
    sed -n '/^Example:/,$p' out | grep -q "gridc $name"
    holds manual ".SS gridc $name"
    count=$((count + 1))
  done < <(gridc --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+( [a-z]+)?)  .*/\1/p')
  [ "$count" -ge 14 ]
}

test_list_and_version() {
  exits 0 gridc list --json
  json '[.puzzles[].name] == ["nullifier", "centaur", "saws", "fence", "route", "set-cover", "hitting-set", "dominating-set", "model"]
    and (.encodings | keys) == ([.puzzles[].name] | sort)
    and all(.cards, .amos, .searches, .formats, .backends, .solvers, .encodings[]; .[0].name)'
  exits 0 gridc list
  holds out 'does not propagate'
  exits 0 gridc --version
  holds out 'GLPK '
  holds out 'PicoSAT '
}

completions() {
  COMP_WORDS=(gridc "$@") COMP_CWORD=$#
  _gridc
  echo "${COMPREPLY[*]}"
}

test_bash_completion() {
  set +eE
  trap - ERR
  eval "$(gridc --bash-completion)"
  equal "$(completions so)" solve
  equal "$(completions play '')" 'centaur saws'
  equal "$(completions solve map.txt --ba)" '--backend --barriers'
  equal "$(completions solve --backend = g)" glpk
  equal "$(completions gen n)" nullifier
}

run_tests
