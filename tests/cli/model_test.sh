#!/usr/bin/env bash
# Users' own 0-1 models, and objectives that are decimal, negative or maximised.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

PROJECTS=$ROOT/instances/model/projects.lp

# solves TEXT OBJECTIVE TRUE_VARIABLES: and `check` takes the answer back, as text and as JSON.
solves() {
  printf '%b' "$1" >model
  exits 0 gridc solve model --json
  json ".status == \"optimal\" and .objective == $2 and (.true_variables | sort | join(\" \")) == \"$3\""
  mv out answer.json
  gridc solve model -q -o answer.txt
  for answer in answer.json answer.txt; do
    exits 0 gridc check model $answer
    equal "$(cat out)" "valid: objective $2"
  done
}

test_an_answer_is_in_the_models_names_units_and_sense() {
  exits 0 gridc solve "$PROJECTS"
  equal "$(xargs <out)" 'bridge 0 clinic 1 library 1 school 1 survey 0 park 0'
  holds err 'optimal: 10.25 ('
  exits 0 gridc solve "$PROJECTS" --json
  json '.puzzle == "model" and .objective == 10.25 and .upper_bound == 10.25 and .lower_bound == null'
}

test_competition_formats_get_competition_answers() {
  solves '* #variable= 3 #constraint= 2\nmin: -2 x1 +3 ~x2 +1 x3 ;\n+1 x1 +1 x2 = 1 ;\n+2 x3 +1 x1 >= 1 ;\n' 1 x1
  solves 'max: +2 x1 +1 x2 ;\n+1 x1\n+1 x2 <= 1;\n' 2 x1
  equal "$(cat answer.txt)" $'s OPTIMUM FOUND\no 2\nv x1 -x2'
  solves 'min: +2 a -1 x0 ;\n+1 a +1 ~x0 >= 1 ;\n' 0 ''
  solves 'c soft first\n3 -1 -2 0\nh 1 0\n2 2 0\n4 0\n' 6 x1
  equal "$(cat answer.txt)" $'s OPTIMUM FOUND\no 6\nv 10'
  solves 'p wcnf 2 3 9223372036854775807\n9223372036854775807 1 0\n5 2 0\n3 -1 -2 0\n' 3 'x1 x2'
  solves 'p wcnf 1 2\n2 1 0\n3 -1 0\n' 2 ''
  solves 'c SATLIB\np cnf 2 2\n 1 -1 1 0\n-1 0\n%\n0\n' 0 ''
  solves 'p cnf 2 2\n1\n2 0 -1 0\n' 0 x2
  equal "$(cat answer.txt)" $'s SATISFIABLE\nv -1 2 0'
  printf 'p cnf 1 2\n1 0\n-1 0\n' >model
  exits 1 gridc solve model -o answer
  equal "$(cat answer)" 's UNSATISFIABLE'
  exits 0 gridc check model answer
}

test_lp_is_read_as_tools_write_it() {
  # PuLP: no indent, keywords for names, a dummy.
  solves '\\* p *\\\nMaximize\nOBJ: 2 f + end + 2.5 v - bin\nSubject To\n_C1: - bin + v = 0\n_C2: __dummy >= -1\nBounds\n __dummy = 0\n f = 1\nBinaries\nbin\nend\nv\nEnd\n' 4.5 'bin end f v'
  # glpsol: a range as a slack, and integers between 0 and 1.
  solves 'Maximize\n p: + 3 x(1) + x(2) + k\nSubject To\n r: + x(1) + x(2) - ~r_1 = 0.5\nBounds\n 0 <= ~r_1 <= 1\n 0 <= x(1) <= 1\n x(2) <= 1\n k = 2\nGenerals\n x(1)\n x(2)\n k\nEnd\n' 5 'x(1)'
  equal "$(xargs <answer.txt)" 'x(1) 1 x(2) 0 k 2'
  # HiGHS and SCIP: empty sections and rows, brackets, a constant.
  solves 'min\n obj: +1 x[a,1] -2 x[b] -0.25\nst\n e: >= -1\n r[1]: +1 x[a,1] -1 x[b] >= +0\nbounds\nbin\n x[a,1] x[b]\ngen\nsemi\nend\n' -1.25 'x[a,1] x[b]'
  # By hand.
  solves 'MAXIMISE 2a+3b+c+a\nSUCH THAT\n1<=a+b+c<=2 \\ a range\nb+c+1=<2\nBINARY a b c' 6 'a b'
  solves 'min\n a + b\nst\n 0.1 a + 0.2 b = 3.00000000000000044e-1\nbin\n a b\nend\n' 2 'a b'
}

test_a_doubtful_end_is_warned_of() {
  printf 'min\n a\nst\n a >= 1\nbin\n a\n' >model
  exits 0 gridc solve model
  holds err "no 'End', and may be cut short"
  printf 'end\n a <= 0\n' >>model
  exits 0 gridc solve model
  holds err "model:8:1: what follows 'End' is left out"
  solves 'st\n s = 1\nend\n' 0 ''
}

test_mps_is_read_as_tools_write_it() {
  local rows="ROWS\n N o\n N spare\n E r\nCOLUMNS\n M 'MARKER' 'INTORG'\n a o 1.5 r 1\n b o 2 r 1\n c o 3e0\n c r 1 spare 9\n M 'MARKER' 'INTEND'\n"
  solves "NAME m\n${rows}RHS\n B r 2 o 10\nENDATA\n" -6.5 'a b'
  solves "* Problem: m\nNAME m\n${rows}RHS\n r 2 o 10\nENDATA\n" 13.5 'a b'
  solves "NAME\nOBJSENSE\n  MAX\n${rows}RHS\n B r 1\nRANGES\n R r 1\nBOUNDS\n BV B a\n UP B b 1\nENDATA\n" 5 'b c'
  solves "*SENSE:Maximize\nNAME m\n${rows}RHS\n B r 2\nRANGES\n R r -1\nBOUNDS\n FX B c 0\n FX B b 0\nENDATA\n" 1.5 a
  solves "ROWS\n N o\nCOLUMNS\n* a comment\n *a o -2\nBOUNDS\n BV B *a\nENDATA\n" -2 '*a'
}

test_what_is_not_supported_is_refused_by_name_and_line() {
  local message text
  while IFS='|' read -r message text; do
    printf '%b' "$text" >m
    exits 2 gridc solve m
    holds err "$message"
  done <<'END'
m:2:6: variable 'y' is continuous|min\n x + y\nst\n x + y >= 1\nbin\n x\nend
m:4:6: variable 's' is continuous|min\n x\nst\n x + s >= 1\nbin\n x\nend
m:4:6: variable 's' is continuous|min\n x\nst\n x + s = 1\n x - s = 0\nbin\n x\nend
m:2:2: variable 'n' is an integer with bounds|min\n n\nst\n n >= 1\ngeneral\n n\nend
variable 'x' has bounds that leave it no value|min\n x\nst\n x >= 0\nbounds\n x >= 2\nbin\n x\nend
m:4:2: '[ x * y ] >= 1' is a product|min\n x\nst\n [ x * y ] >= 1\nbin\n x y\nend
m:4:11: expected a linear constraint, without an indicator|min\n x\nst\n c: x = 1 -> y >= 1\nbin\n x y\nend
m:4:8: expected one number alone on the right side|min\n x\nst\n x >= 1,5\nbin\n x\nend
m:6:2: 's1' stands under 'SOS'|min\n x\nst\n x >= 1\nSOS\n s1: S1:: x:1\nend
m:2:2: the coefficients of the objective have 15 decimal places|min\n 0.333333333333333 x + 10 y\nst\n x >= 1\nbin\n x y\nend
m:1:1: the coefficients of this constraint add up to more than|+9007199254740992 x1 +1 x2 >= 1 ;
m:2:1: '+2 x1 x2' is a product|min: +1 x1 ;\n+2 x1 x2 >= 1 ;
m:2:11: expected ';', not the end of the file|min: +1 x1 ;\n+2 x1 >= 1
WBO|* #variable= 1 #constraint= 1\nsoft: 6 ;\n[2] +1 x1 >= 1 ;
announces 2 constraints, but has 1|p cnf 2 2\n1 2 0
m:2:1: the last clause does not end with 0|p cnf 2 1\n1 2
the limit for its size|p cnf 2000000000 0
m:4:4: there is no row 'r'|ROWS\n N o\nCOLUMNS\n x r 1\nENDATA
m:5:1: expected one of the sections|ROWS\n N o\nCOLUMNS\n x o 1\nQUADOBJ\n x x 1\nENDATA
colour codes|\033[32m\\ mine\nmin\n x\nst\n x >= 1\nbin\n x\nend
m:1:5: expected a variable|+1 ~~a >= 1 ;
expected ENDATA|ROWS\n N o\nCOLUMNS\n x o 1
lp_solve's own format|max: x + 2 y;\nc1: x + y <= 1;\nbin x, y;
END
}

test_decimals_rounds_the_objective_and_only_constraints_that_need_it() {
  printf 'max\n 0.333333333333333 x + 10 y\nst\n 0.51 x + 0.51 y <= 1\nbin\n x y\nend\n' >model
  exits 2 gridc solve model
  holds err '--decimals N, where N is at most 13'
  exits 0 gridc solve model --decimals 1 --json
  json '.objective == 10 and .true_variables == ["y"]'
}

test_limits_are_in_the_models_units() {
  exits 0 gridc solve "$PROJECTS" --at-least 10.241 --json
  json '.status == "feasible" and .objective == 10.25 and .at_least == 10.25 and .at_most == null'
  exits 1 gridc solve "$PROJECTS" --at-least opt+1
  holds err 'no answer of at least 10.26'
  exits 1 gridc solve "$PROJECTS" --at-least 1e3
  exits 2 gridc solve "$PROJECTS" --at-most 3
  holds err 'limit it with --at-least'
  exits 0 gridc size "$PROJECTS" --at-least opt
  holds out 'for at least 10.25'
  echo 'school 1' >answer
  exits 1 gridc check "$PROJECTS" answer --at-least 5.5
  holds out 'its objective is 5, not at least 5.5'
  printf 'min: -3 x1 -2 x2 ;\n-1 x1 -1 x2 >= -1 ;\n' >model
  exits 0 gridc solve model --at-most -3
  exits 1 gridc solve model --at-most -3.5 --json
  json '.status == "refuted" and .at_most == -4 and .lower_bound == -3'
  exits 1 gridc solve model --at-most -100
}

test_other_optima_and_a_start() {
  printf 'h 1 2 3 0\n2 -1 -2 0\n0 2 3 0\n1 1 0\n' >model
  exits 0 gridc solve model --count --json
  json '.objective == 0 and .count == "2"'
  echo 'v 110' >start
  exits 0 gridc solve model --initial start --gap 100 --backend picosat --assist none --no-presolve --json
  json '.objective <= 2'
  printf 'bridge 1\nsurvey 1\nclinic 1\n' >start
  exits 0 gridc solve "$PROJECTS" --initial start --json
  json '.objective == 10.25'
}

test_check_names_the_broken_constraint() {
  printf 'bridge 1\nclinic 1\n' >answer
  exits 1 gridc check "$PROJECTS" answer
  holds out "projects.lp:6:2: the constraint 'bridge_needs_survey' is broken"
  echo 'clinic 0.5' >answer
  exits 1 gridc check "$PROJECTS" answer
  holds out "variable 'clinic' is 0.5, not 0 or 1"
  printf 'clinic 1\nzoo 1\n' >answer
  exits 1 gridc check "$PROJECTS" answer
  holds out "has no variable 'zoo'"
}

test_an_emitted_variable_means_what_it_did() {
  local format
  for format in lp mps; do
    gridc emit "$PROJECTS" --no-presolve -q -o model.$format
    exits 0 gridc solve model.$format --json
    json '.objective == -1025 and .true_variables == ["clinic", "library", "school"]'
  done
  holds model.lp ' one_site: library + park <= 1'
}

test_every_format_decodes_to_the_users_names() {
  local format presolve
  printf 'max\n 2 inflow + 1.5 x[a] - a_name_of_some_length + f + lone + 7\nst\n obj: 1 <= inflow + x[a] <= 1.5\n obj: inflow - a_name_of_some_length <= 0\nbounds\n f = 1\nbin\n inflow x[a] a_name_of_some_length lone\nend\n' >own.lp
  for format in $(gridc list --json | jq -r '.formats[].name'); do
    for presolve in --quiet --no-presolve; do
      gridc emit own.lp --format "$format" --at-least 10.5 --shuffle $presolve -o model
      gridc solve model -q -o answer
      exits 0 gridc decode model answer --json
      json '.objective == 10.5 and .true_variables == ["x[a]", "f", "lone"]'
    done
  done
}

test_glpsol_solves_what_is_emitted() {
  need glpsol
  gridc emit "$PROJECTS" -q -o model.lp
  glpsol --lp model.lp -w answer >/dev/null
  exits 0 gridc decode model.lp answer --json
  json '.status == "optimal" and .objective == 10.25 and .upper_bound == 10.25'
  glpsol --lp "$PROJECTS" -w answer >/dev/null
  exits 0 gridc check "$PROJECTS" answer
  holds out 'objective 10.25'
}

test_a_header_of_version_2_is_still_read() {
  exits 0 gridc decode "$ROOT/tests/models/v2.lp" "$ROOT/tests/models/v2.answer" --json
  json '.objective == 10.25 and .at_least == 9.5 and .edited == null'
}

test_bench_keeps_units_and_sense() {
  exits 0 gridc bench "$PROJECTS" --backend picosat,glpk --at-least opt,opt+1 -o rows
  jq -s . rows >out
  json 'length == 4 and all(.version == 2 and .maximises and .optimum == 10.25)
    and (map([.status, .at_least]) | unique) == [["feasible", 10.25], ["refuted", 10.26]]'
  exits 0 gridc bench "$PROJECTS" --backend picosat,glpk,auto --at-least opt,opt+1 -o rows
  holds err '4 done before'
}

test_results_of_version_2_are_still_read() {
  local rows=$ROOT/tests/cli/results/version-2.jsonl
  exits 0 gridc report "$rows" --by-instance --format csv
  holds out ',10.25,10.25,'
  sed '1s/"objective":10.25/"objective":10.5/' "$rows" >altered
  exits 5 gridc report altered
  holds out 'none is above 10.25'
}

test_show_invalid_prints_a_broken_answer_and_still_fails() {
  gridc emit "$PROJECTS" --no-presolve -q -o model.lp
  printf 'bridge 1\nclinic 1\n' >answer
  exits 5 gridc decode model.lp answer
  equal "$(cat out)" ''
  exits 5 gridc decode model.lp answer --show-invalid
  equal "$(head -n 3 out)" $'INVALID: this answer breaks the rules\nbridge 1\nclinic 1'
  exits 5 gridc decode model.lp answer --show-invalid --json
  json '.status == "unknown" and .true_variables == null and .invalid.true_variables == ["bridge", "clinic"]'
  gridc emit "$ROOT/instances/nullifier/ring.txt" --no-presolve -q -o map.lp
  echo "$(grep -om 1 'n_[0-9]_[0-9]' map.lp | head -n 1) 1" >answer
  exits 5 gridc decode map.lp answer --show-invalid
  equal "$(tail -n +2 out | tr -cd n)" n
}

run_tests
