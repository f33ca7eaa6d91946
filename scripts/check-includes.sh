#!/usr/bin/env bash
# Checks who includes whom, by the table in docs/architecture.md.
set -uo pipefail
status=0

# allow FOLDER OTHERS: the folder may include itself and the others.
allow() {
  if grep -rnE '^#include "' --include='*.[ch]' "$1" | grep -vE "#include \"($1|$2)/[^.]"; then
    echo "$1/ may include only $2, by paths from the top of the checkout"
    status=1
  fi
}

# confine HEADER FILE: only this file may include the header.
confine() {
  if grep -rlE "^#include <.*$1>" --include='*.[ch]' core frontends encoders backends driver play cli |
    grep -vx "$2"; then
    echo "only $2 may include $1"
    status=1
  fi
}

allow core core
allow frontends core
allow encoders core
allow backends core
allow driver 'core|frontends|encoders|backends'
allow play 'core|frontends|encoders|backends|driver'
confine picosat.h backends/picosat.c
confine glpk.h backends/glpk.c
exit "$status"
