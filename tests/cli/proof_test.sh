#!/usr/bin/env bash
# solve --proof and check --proof.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

MAP=$ROOT/instances/nullifier/large.txt
FARM=$ROOT/instances/centaur/example.txt
POSITION=$ROOT/instances/saws/example.txt

prove_map() { gridc solve "$MAP" --proof proof -q >answer; }

# Makes the manifest's digests fit the files again, as a forger would.
reseal() {
  local file
  for file in claim.cnf proof.drat; do
    sed -i "s/^$file .*/$file $(sha256sum <"proof/$file" | cut -c1-64)/" proof/manifest.txt
  done
}

# tampered FILE SED_SCRIPT MESSAGE
tampered() {
  rm -rf proof && cp -r whole proof
  sed -i "$2" "proof/$1"
  reseal
  exits 1 gridc check "$MAP" answer --proof proof
  holds out "$3"
}

# proves CODE FILE [PUZZLE_OPTION...]: with reductions and without.
proves() {
  local code=$1 presolve
  shift
  for presolve in '' --no-presolve; do
    exits "$code" gridc solve "$@" --proof proof --backend native $presolve
    mv out answer
    exits 0 gridc check "$@" answer --proof proof
  done
  equal "$(wc -l <proof/manifest.txt)" 6
}

test_every_problem_is_proven() {
  proves 0 "$ROOT/instances/nullifier/ring.txt"
  proves 1 "$ROOT/instances/nullifier/unsolvable.txt"
  printf '...\n' >empty.txt
  proves 0 empty.txt
  proves 0 "$ROOT/instances/pace/petersen.gr"
  proves 0 "$FARM" --barriers min
  proves 0 "$FARM" --barriers min --centaurs 0,0:1,1
  proves 1 "$FARM" --barriers 2
  proves 1 "$FARM" --barriers 99
  proves 0 "$POSITION"
  proves 1 "$POSITION" --horizon 18
}

test_proofs_of_version_1_still_hold() {
  local folder=$ROOT/tests/driver/proof/version-1
  exits 0 gridc check "$folder"/nullifier/{puzzle,answer}.txt --proof "$folder/nullifier"
  exits 0 gridc check "$folder"/saws/{puzzle,answer}.txt --proof "$folder/saws" --horizon 9
  exits 0 gridc check "$folder"/centaur/{puzzle,answer}.txt --proof "$folder/centaur" --barriers min
  exits 0 gridc check "$folder"/centaur/{puzzle,answer}.txt --proof "$folder/centaur-unreduced" \
    --barriers min
  holds out 'proven optimal'
}

test_proofs_of_version_2_still_hold() {
  cp -r "$ROOT"/tests/driver/proof/version-2/* .
  exits 0 gridc check puzzle.txt costs/answer.txt --costs costs.txt --range disc:1.5 --proof costs
  exits 0 gridc check puzzle.txt costs/answer.txt --costs costs.txt --range disc:1.5 \
    --proof costs-unreduced
  exits 0 gridc check puzzle.txt sides/answer.txt --weapon a=diamond:1,2 --weapon b=rook:1,3 \
    --hits 2 --budget 9 --proof sides
  holds out 'proven optimal'
}

test_costs_and_side_rules_are_proven_and_bind_the_proof() {
  cp "$ROOT"/tests/driver/proof/version-2/*.txt .
  proves 0 puzzle.txt --hits 2
  proves 1 puzzle.txt --hits 9 --range disc:1
  proves 0 puzzle.txt --costs costs.txt --values costs.txt --budget 2.5
  proves 0 puzzle.txt --costs costs.txt
  equal "$(head -1 proof/manifest.txt)" 'gridc proof 2'
  sed -i '1s/^[^ ]*/77/' costs.txt # an emitter's cell, which takes no weapon
  exits 0 gridc check puzzle.txt answer --costs costs.txt --proof proof
  sed -i '1s/ [^ ]*/ 77/' costs.txt
  exits 1 gridc check puzzle.txt answer --costs costs.txt --proof proof
  holds out 'with other options'
  proves 0 puzzle.txt --range disc:3
  equal "$(head -1 proof/manifest.txt)" 'gridc proof 1'
}

test_a_proof_does_not_depend_on_the_backend_or_the_notation() {
  prove_map
  gridc solve "$MAP" --proof other --backend glpk --json -q | jq -r '.grid[]' >plain-answer.txt
  diff -r proof other
  tr n . <plain-answer.txt >plain.txt
  sed -i 's/$/\r/' proof/*
  exits 0 gridc check plain.txt plain-answer.txt --proof proof
}

test_tampering_is_found() {
  prove_map
  cp -r proof whole
  echo '1 0' >>proof/proof.drat
  exits 1 gridc check "$MAP" answer --proof proof
  holds out 'proof.drat was changed or damaged'
  rm proof/claim.cnf
  exits 1 gridc check "$MAP" answer --proof proof
  holds out 'the proof is incomplete'
  tampered proof.drat '/^0$/!d' 'proof.drat:1:1: this lemma does not follow'
  tampered proof.drat '/^0$/d' 'ends before the empty clause'
  tampered claim.cnf '6s/^[0-9]* //' 'claim.cnf:6:'
  tampered claim.cnf "\$a0" 'not the encoding'
  tampered manifest.txt 's/^refutes 20/refutes 21/' 'not the encoding'
  tampered manifest.txt 's/^refutes 20/refutes any/' 'not the encoding'
  tampered manifest.txt '7iforce 0 0' "manifest.txt:7:1: the reduction 'force 0 0' does not hold"
  tampered manifest.txt "\$d" 'not the encoding'
  tampered manifest.txt '4d' 'manifest.txt:4:1: expected "refutes"'
  tampered manifest.txt '1s/1$/2/' 'another puzzle'
  sed '1s/1$/3/' whole/manifest.txt >proof/manifest.txt
  exits 2 gridc check "$MAP" answer --proof proof
  holds err 'this proof has version 3'
  exits 2 gridc check "$MAP" answer --proof absent
}

test_a_proof_for_another_puzzle_or_a_weaker_claim_is_rejected() {
  gridc solve "$POSITION" --proof proof -q >moves
  gridc solve "$MAP" -q >answer
  exits 1 gridc check "$MAP" answer --proof proof
  holds out 'for another puzzle'
  exits 1 gridc check "$POSITION" moves --proof proof --horizon 50
  holds out 'with other options'
  echo null >none
  exits 1 gridc check "$POSITION" none --proof proof
  exits 1 gridc solve "$MAP" --at-most 18 --proof proof
  exits 1 gridc check "$MAP" answer --proof proof
  holds out 'at least 19'
}

test_only_a_proofs_own_files_are_replaced() {
  mkdir proof
  echo mine >proof/notes.txt
  echo mine >proof/claim.cnf
  exits 5 gridc solve "$MAP" --proof proof
  holds err 'holds a claim.cnf that is not part of a gridc proof'
  equal "$(cat proof/claim.cnf)" mine
  rm proof/claim.cnf
  prove_map
  prove_map
  equal "$(cd proof && echo .[!.]* *)" '.[!.]* claim.cnf manifest.txt notes.txt proof.drat'
  exits 5 gridc solve "$MAP" --proof proof/notes.txt
  exits 0 gridc solve "$MAP" --proof new/inner/
  diff -r -x notes.txt proof new/inner
}

small_disk() { (trap '' XFSZ && ulimit -f 8 && gridc "$@"); }

test_a_failed_write_keeps_the_older_proof() {
  gridc solve "$FARM" --barriers min --proof proof -q >answer
  cp -r proof older
  exits 5 small_disk solve "$MAP" --proof proof
  diff -r proof older
  exits 5 small_disk solve "$MAP" --proof new/inner
  [ ! -e new ]
}

# The native search settles this strip at once; to refute it without reductions takes for ever.
test_a_stop_leaves_the_answer_and_no_proof() {
  local code=0
  gridc gen nullifier --size 12x300 --density 0.35 -o strip.txt
  "$GRIDC" solve strip.txt --no-presolve --backend native --proof proof --time-limit 0 >out 2>err &
  until grep -qs "^optimal" err || ! kill -0 $!; do sleep 0.02; done
  kill -TERM $!
  wait $! || code=$?
  equal "$code" 3
  gridc check strip.txt out
  [ ! -e proof ]
}

test_another_solvers_refutation_is_accepted() {
  need cadical
  prove_map
  for binary in false true; do
    exits 20 cadical --plain --binary=$binary proof/claim.cnf proof/proof.drat
    reseal
    exits 0 gridc check "$MAP" answer --proof proof
  done
}

test_a_binary_proof_may_be_the_empty_clause_alone() {
  echo 'e.' >map
  gridc solve map --proof proof -o answer
  printf 'a\0' >proof/proof.drat
  reseal
  exits 0 gridc check map answer --proof proof
}

run_tests
