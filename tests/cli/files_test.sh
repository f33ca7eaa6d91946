#!/usr/bin/env bash
# Outputs that cannot be written or would destroy an input, and compressed files.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# spares FILE COMMAND...: the command is refused, and the file stays as it was.
spares() {
  cp "$1" before
  exits 2 "${@:2}"
  holds err 'would overwrite an input'
  cmp "$1" before
}

test_no_output_destroys_an_input() {
  echo 'e.' >m
  echo 'ene' >range
  ln -s m soft
  ln m hard
  for name in m ./m soft hard; do
    spares m gridc emit m --format lp -o "$name"
    spares m gridc draw "$name" -o m
  done
  # shellcheck disable=SC2094
  spares m gridc emit --format lp -o m <m
  spares range gridc solve m --range range -o range
  spares m gridc solve m --range m -o m
  spares m gridc solve m --json -o m
  spares m gridc solve m --solutions 2 -o m
  spares m gridc bench m -o m
  gridc emit m --at-most 1 -o m.cnf
  echo 'v 1 0' >answer
  spares m.cnf gridc decode m.cnf answer -o m.cnf
  spares answer gridc decode m.cnf answer -o answer
  # shellcheck disable=SC2094
  spares answer gridc decode m.cnf -o answer <answer
  printf 'p ds 2 1\n1 2\n' >graph
  spares graph gridc solve graph -o graph
  gridc solve m --proof proof
  cp m proof/proof.drat
  spares proof/proof.drat gridc solve proof/proof.drat --proof proof
  touch nullifier
  exits 0 gridc gen nullifier -o nullifier
}

test_two_outputs_cannot_share_a_file() {
  echo 'e.' >m
  mkdir proof
  exits 2 gridc solve m --proof proof -o ./proof/claim.cnf
  holds err 'would both write'
  exits 2 gridc solve m --proof new -o new
  exits 0 gridc solve m --proof proof -o proof/answer.txt
}

test_a_map_may_be_replaced_by_its_answer_only() {
  echo 'e.' >m
  exits 1 gridc solve m -o m --at-most 0
  equal "$(cat m)" 'e.'
  exits 0 gridc solve m -o m
  equal "$(cat m)" en
  echo ee >m
  exits 1 gridc solve m -o m
  equal "$(cat m out)" $'ee\nnull'
}

# The puzzle is missing, so a message about the output shows that nothing came before it.
test_an_unwritable_output_is_refused_first() {
  touch file
  ln -s missing/answer dangling
  for command in solve emit draw decode bench report; do
    for name in missing/answer file/answer . dangling; do
      exits 5 gridc "$command" absent -o "$name"
      holds err "cannot write $name"
    done
  done
  exits 5 gridc solve absent --proof file/proof
  exits 5 gridc arena absent absent --record file
  holds err 'cannot write in file'
  exits 2 gridc solve absent -o new --proof deep/proof
  equal "$(echo *)" 'dangling err file out'
}

test_a_refutation_replaces_an_older_answer() {
  echo 'e.' >m
  gridc solve m -o answer
  exits 1 gridc solve m --at-most 0 -o answer
  equal "$(cat answer)" ''
  exits 0 gridc check m answer --at-most 0
}

test_links_and_pipes_are_written_through() {
  echo 'e.' >m
  mkdir folder
  ln -s answer folder/link
  mkfifo pipe
  gridc solve m -o folder/link
  [ -L folder/link ]
  gridc solve m -o pipe &
  equal "$(cat pipe folder/answer)" $'en\nen'
}

test_a_replaced_file_keeps_its_owner() {
  [ "$(id -u)" = 0 ] || skip "only root can make a file of another owner"
  need setpriv
  echo 'e.' >m
  echo 'an older and longer answer' | tee answer >shared
  chown 12345:54321 answer shared
  chmod 640 answer
  gridc solve m -o answer
  equal "$(stat -c '%u %g %a' answer) $(cat answer)" '12345 54321 640 en'
  # Without the right to give a file away.
  setpriv --bounding-set -chown true || skip "rights cannot be dropped here"
  setpriv --bounding-set -chown "$GRIDC" solve m -o shared
  equal "$(stat -c '%u %g' shared) $(cat shared)" '12345 54321 en'
}

test_closed_standard_descriptors_do_no_harm() {
  echo 'e...e' >m
  gridc bench m -o no-out.jsonl >&-
  gridc bench m -o no-err.jsonl 2>&-
  for results in no-out.jsonl no-err.jsonl; do
    exits 0 jq -s . "$results"
    json 'length > 0'
  done
  # shellcheck disable=SC2016
  exits 5 bash -c '"$0" solve m >&-' "$GRIDC"
  holds err 'cannot write standard output'
  exits 0 gridc solve m --solver glpsol --no-presolve <&-
}

test_temporary_files_obey_tmpdir() {
  echo 'e...e' >m
  TMPDIR=$PWD/missing exits 5 gridc solve m --proof proof --no-presolve
  mkdir scratch
  TMPDIR=$PWD/scratch exits 0 gridc solve m --proof proof --no-presolve
  rmdir scratch
}

test_compressed_files_are_read_and_written() {
  local tool suffix
  gridc gen nullifier --size 12x12 -o m
  gridc solve m -o answer
  gridc emit m -o plain.lp
  for tool in gzip:gz bzip2:bz2 xz:xz zstd:zst; do
    suffix=${tool#*:} tool=${tool%:*}
    "$tool" <m >packed
    gridc solve packed | cmp - answer
    gridc solve <packed | cmp - answer
    gridc emit m -o "m.lp.$suffix"
    "$tool" -d <"m.lp.$suffix" | cmp - plain.lp
    head -c -12 packed >torn
    exits 2 gridc solve torn
    holds err 'torn: cannot be unpacked'
  done
  gridc draw m -o m.svg.gz
  gzip -d <m.svg.gz | cmp - <(gridc draw m)
  exits 2 gridc bench m -o results.jsonl.gz
  holds err 'cannot compress'
  gridc bench m -o - | gzip >results.gz
  gridc report results.gz -o report.csv.xz
  xz -d <report.csv.xz | cmp - <(gzip -d <results.gz | gridc report --format csv)
}

test_a_failed_compressed_write_keeps_the_old_file() {
  gridc gen nullifier --size 100x100 -o m
  for name in m.lp.{gz,bz2,xz,zst}; do
    echo old >"$name"
    (ulimit -f 4 && exits 5 gridc emit m --no-presolve -o "$name")
    holds err 'File too large'
    equal "$(cat "$name")" old
  done
}

test_the_limit_on_size_applies_to_what_is_unpacked() {
  head -c $((1 << 26)) /dev/zero | tr '\0' . | zstd >part
  for _ in {0..16}; do cat part; done >huge
  exits 2 gridc solve huge
  holds err 'huge: larger than the limit of 1024 MB'
}

test_an_archive_holds_one_file() {
  mkdir folder
  printf '\xff\xfee\0.\0\r\0\n\0' >folder/m
  tar -cf one.tar folder
  tar -czf one.tar.gz folder
  equal "$(gridc solve one.tar) $(gridc solve one.tar.gz)" 'en en'
  echo '.e' >folder/other
  tar -czf two.tar.gz folder
  exits 2 gridc solve two.tar.gz
  holds err 'several files'
}

test_packed_blocks_on_standard_input() {
  gridc gen centaur --size 4x3 -o farm.png
  for _ in 1 2; do
    printf -- '------------ BEGIN MAZE ------------\n%s\n------------- END MAZE -------------\n' "$(base64 farm.png)"
  done >blocks
  gridc solve <blocks >answers
  equal "$(wc -l <answers)" 2
  tar -cf - blocks | gridc solve | cmp - answers
  gzip <blocks | gridc solve | cmp - answers
}

run_tests
