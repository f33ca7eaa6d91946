#!/usr/bin/env bash
# Runs the test programs named as arguments, JOBS at a time, and adds up the TAP that they print.
set -u
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
export CMOCKA_MESSAGE_OUTPUT=TAP logs

# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "$@" | xargs -P "${JOBS:-1}" -I{} bash -c '
  log=$logs/${1//\//_}
  "$1" >"$log" 2>&1 </dev/null
  code=$?
  if ! grep -q "^not ok" "$log" && { [ $code != 0 ] || ! grep -q "^ok" "$log"; }; then
    echo "not ok - ended with exit code $code" >>"$log"
  fi' _ {}

passed=0 failed=0 skipped=0
for program in "$@"; do
  log=$logs/${program//\//_}
  skips=$(grep -ciE '^(not )?ok .*# skip' "$log")
  passes=$(grep '^ok' "$log" | grep -vci '# skip')
  failures=$(grep '^not ok' "$log" | grep -vci '# skip')
  if [ "$failures" = 0 ]; then
    echo "ok    $program ($passes)"
    grep -iE '^(not )?ok .*# skip' "$log" | sed -E 's/^(not )?ok/     /'
  else
    echo "FAIL  $program"
    grep -v '^ok' "$log" | sed 's/^/      /'
  fi
  passed=$((passed + passes)) failed=$((failed + failures)) skipped=$((skipped + skips))
done
if [ "$skipped" = 0 ]; then
  echo "$passed passed, $failed failed"
else
  echo "$passed passed, $failed failed, $skipped skipped"
fi
[ "$failed" = 0 ] && [ "$passed" != 0 ]
