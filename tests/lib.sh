# shellcheck shell=bash
# For command-line tests. A script sources this, defines functions named test_*, and ends with
# run_tests. Each test runs under `set -e` in an empty folder of its own; $ROOT is the checkout.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
GRIDC=${GRIDC:-$ROOT/build/gridc}
# A sanitizer's report must never pass for one of gridc's own exit codes.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

gridc() { "$GRIDC" "$@"; }

fail() {
  echo "$*"
  exit 1
}

skip() {
  echo "$*"
  exit 77
}

# need PROGRAM: skips the test, saying so, if the program is absent.
need() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# exits CODE COMMAND...: runs the command into the files `out` and `err`, and expects that code.
exits() {
  local expected=$1 code=0
  shift
  "$@" >out 2>err || code=$?
  [ "$code" = "$expected" ] || fail "$*: exit code $code, not $expected: $(head -c 2000 err)"
}

# holds FILE TEXT
holds() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"; }

# equal ACTUAL EXPECTED
equal() { [ "$1" = "$2" ] || fail "got '$1', expected '$2'"; }

# json FILTER: expects the jq filter to be true of the file `out`.
json() { jq -e "$1" out >/dev/null || fail "not true: $1: $(head -c 2000 out)"; }

run_tests() {
  local name scratch
  scratch=$(mktemp -d)
  for name in $(compgen -A function test_); do
    mkdir "$scratch/$name"
    (
      set -eE
      trap 'echo "line $LINENO failed: $BASH_COMMAND"' ERR
      cd "$scratch/$name"
      "$name"
    ) >"$scratch/log" 2>&1
    case $? in
    0) echo "ok - $name" ;;
    77) echo "ok - $name # SKIP $(tail -n 1 "$scratch/log")" ;;
    *) echo "not ok - $name" && sed 's/^/# /' "$scratch/log" ;;
    esac
  done
  rm -rf "$scratch"
}
