#!/usr/bin/env bash
# gridc report, on rows whose scores can be worked out by hand.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# row INSTANCE CONFIG SECONDS [FIELDS]: an optimal run, or at the limit of 10 s a time-out.
row() {
  local result='"outcome":"done","status":"optimal","objective":5,"lower_bound":5'
  [ "$3" != 10 ] || result='"outcome":"timeout","status":"feasible","objective":7,"lower_bound":2'
  printf '{"version":1,"instance":"%s","instance_hash":"%s","config":"%s","puzzle":"nullifier",' "$1" "$1" "$2"
  printf '"time_limit":10,"seconds":%s,"cpu_seconds":1,%s%s}\n' "$3" "$result" "${4:+,$4}"
}

two_configurations() {
  row a slow 4 && row b slow 10 && row c slow 3
  row a fast 1 && row b fast 2 && row c fast 9
}

# column NAME: that column of the CSV in `out`, on one line.
column() {
  awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
    { printf "%s%s", (NR > 2 ? "|" : ""), $at }' out
}

test_scores_and_the_virtual_best() {
  two_configurations >rows
  exits 0 gridc report rows --format csv
  equal "$(column config)" 'fast|slow|virtual best'
  equal "$(column solved)" '3|2|3'
  equal "$(column best)" '2|1|'
  equal "$(column par2)" '4|9|2'
  equal "$(column median)" '2|4|2'
  equal "$(column q3)" '5.5||2.5'
  equal "$(column timeouts)" '0|1|'
  exits 0 gridc report rows --format csv --clock cpu
  equal "$(column par2)" '1|7.33333333|1'
}

test_spread_between_repeats() {
  { row a only 1 && row a only 2 '"repeat":2' && row a only 6 '"repeat":3'; } >rows
  exits 0 gridc report rows --format csv
  equal "$(column par2) $(column par2_sd) $(column geometric_mean)" '3 2.64575131 2.28942849'
  exits 0 gridc report rows --format csv --by-instance
  equal "$(column min) $(column median) $(column max)" '1 2 6'
}

test_a_shorter_limit_earns_no_smaller_penalty() {
  { row a long 10 && row a short 1 '"outcome":"timeout","status":"unknown","time_limit":1'; } >rows
  exits 0 gridc report rows --format csv
  equal "$(column par2)" '20|20|20'
}

test_sizes_are_compared_on_common_instances() {
  {
    row a x 1 '"model":{"variables":10}' && row b x 1 '"model":{"variables":1000}'
    row a y 2 '"model":{"variables":20}' && row b y 10
  } >rows
  exits 0 gridc report rows --format csv
  equal "$(column variables)" '10|20|'
}

test_labels_drop_what_all_share() {
  { row a 'solver=picosat' 1 && row a 'solver=minisat' 2; } >rows
  exits 0 gridc report rows --format csv
  equal "$(column config)" 'solver=picosat|minisat|virtual best'
  { row a 'picosat encoding=e card=c time-limit=10' 1 && row a 'native time-limit=10' 2; } >rows
  exits 0 gridc report rows --format csv
  equal "$(column config)" 'picosat c|native|virtual best'
  { row a 'p card=c' 1 && row a 'p search=c' 2; } >rows
  exits 0 gridc report rows --format csv
  equal "$(column config)" 'card=c|search=c|virtual best'
}

test_missing_and_repeated_runs() {
  two_configurations | sed 5d >rows
  exits 0 gridc report rows rows
  holds out 'missing: b with fast, repeat 1'
  holds out '1 of 6 runs are missing'
  holds out '5 rows repeat an earlier run'
  exits 0 gridc report rows --format csv
  holds err 'missing: b with fast'
  equal "$(column par2)" '9|10|8'
}

test_each_kind_of_contradiction() {
  local claim
  for claim in '"objective":6,"lower_bound":6' '"objective":4,"lower_bound":4' \
    '"status":"infeasible","objective":null,"lower_bound":null' \
    '"status":"refuted","objective":null,"lower_bound":null,"at_most":5' \
    '"outcome":"timeout","status":"unknown","objective":null,"lower_bound":6' '"optimum":6'; do
    { row a honest 1 && row a liar 1 "$claim" && row b liar 1; } >rows
    exits 5 gridc report rows -o page.html
    holds err 'CONTRADICTION on a: '
    holds page.html 'CONTRADICTION on a: '
  done
}

test_other_rules_are_no_contradiction() {
  { row a x 1 && row a 'x horizon=3' 1 '"status":"infeasible","objective":null'; } >rows
  exits 0 gridc report rows
  holds out 'nullifier horizon=3: 1 instance'
}

test_names_stay_text() {
  local name='=1+1</script><b>&\"_|%\u001b' format
  { row "$name" "'$name'" 1 && row "$name" other 2; } >rows
  for format in html svg csv md tex txt; do
    exits 0 gridc report rows --by-instance -o "report.$format"
    ! grep -q $'\e' "report.$format" || fail "an escape character in $format"
  done
  ! grep -q '<b>' report.html report.svg || fail 'markup from a name'
  holds report.svg '=1+1&#60;/script&#62;&#60;b&#62;&#38;'
  holds report.csv "\"'=1+1</script><b>&\"\"_|%?\""
  holds report.md '\<b\>\&"\_\|%'
  holds report.tex '\textless{}b\textgreater{}\&"\_\textbar{}\%'
  sed -n '/application\/json/,/<\/script>/p' report.html | sed 's/<[^>]*>//g' >out
  json '.cases[0][0] == "=1+1</script><b>&\"_|%?"'
}

test_the_cactus_has_a_curve_for_each_configuration() {
  two_configurations >rows
  exits 0 gridc report rows -o plot.svg
  equal "$(grep -o 'L[0-9]' plot.svg | wc -l)" 5 # segments between 3, 2 and 3 points
  equal "$(grep -c 'class="series"' plot.svg)" 3
}

test_the_page_draws_itself_in_a_browser() {
  need chromium
  local flags=(--headless --disable-gpu --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-quic --user-data-dir="$PWD/profile")
  [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
  two_configurations >rows
  gridc report rows -o page.html
  exits 0 chromium "${flags[@]}" --dump-dom "file://$PWD/page.html"
  holds out '<title>b: 2 against timeout</title>'
  holds out 'fast against slow: 2 won, 1 lost'
  holds out '<td class="text">c</td><td>9</td><td class="best">3</td>'
}

test_a_torn_last_line_is_skipped() {
  two_configurations | head -c -30 >rows
  exits 0 gridc report rows
  holds err 'cut off'
  holds out 'missing: c with fast'
}

test_windows_line_ends_and_standard_input() {
  two_configurations | gridc report >expected
  { printf '\xef\xbb\xbf' && two_configurations | sed 's/$/\r/' && echo; } >rows
  gridc report rows | cmp - expected
}

# The bad row ends the reading, long before the hole that makes the file so large.
test_a_file_of_over_a_gigabyte_is_read_row_by_row() {
  { head -n 1 "$ROOT/tests/cli/results/version-1.jsonl" && echo nonsense; } >large.jsonl
  truncate -s 1100M large.jsonl
  exits 2 gridc report large.jsonl
  holds err 'large.jsonl:2:'
}

test_bad_rows_are_named() {
  local fields message
  while IFS='|' read -r fields message; do
    { row a x 1 && row b x 1 "$fields"; } >rows
    exits 2 gridc report rows
    holds err 'rows:2:'
    holds err "$message"
  done <<'END'
"version":3|need a newer gridc
"version":null|no "version"
"config":7|no text "config"
"status":"fine"|unknown status 'fine'
"outcome":"fine"|unknown outcome 'fine'
"seconds":-1|"seconds" must be
"repeat":0|"repeat" must be
"plan":[{"puzzle":"p"}]|"plan" is malformed
oops|not a row
END
}

test_bad_usage_loses_nothing() {
  two_configurations >rows.txt
  exits 2 gridc report rows.txt -o rows.txt
  holds err 'would overwrite'
  two_configurations | cmp - rows.txt
  exits 2 gridc report rows.txt -o plot.pdf
  holds err "'pdf'"
  exits 2 gridc report /dev/null
  holds err 'no results'
  exits 2 gridc report absent
  exits 2 gridc report rows.txt --clock sun
}

test_version_1_is_still_read() {
  exits 0 gridc report "$ROOT/tests/cli/results/version-1.jsonl" --format csv
  equal "$(column solved)" '2|2|2'
}

run_tests
