#!/usr/bin/env bash
# Checks who includes whom, by the table in docs/internals/architecture.md, and that one name has one meaning.
set -uo pipefail
status=0
engine='base core formats frontends encoders backends driver'

# allow FOLDER OTHERS: the folder may include itself and the others.
allow() {
  if grep -rnE '^#include "' --include='*.[ch]' "$1" | grep -vE "#include \"($1|${2// /|})/[^.]"; then
    echo "$1/ may include only $2, by paths from the top of the checkout"
    status=1
  fi
}

# confine HEADER FILES: only the files that match this pattern may include the header.
confine() {
  # shellcheck disable=SC2086 # the folders are words
  if grep -rlE "^#include $1" --include='*.[ch]' $engine api play lab cli | grep -vxE "$2"; then
    echo "only $2 may include $1"
    status=1
  fi
}

allow base base
allow core base
allow formats 'base core'
allow frontends 'base core formats'
allow encoders 'base core'
allow backends 'base core formats'
allow driver "$engine"
allow api "$engine"
allow play "$engine"
allow lab "$engine"
confine '<picosat/picosat.h' backends/sat/picosat.c
confine '<glpk.h' 'backends/mip/glpk(_guard)?.c'
confine '"base/interrupt.h' 'base/interrupt.c|(play|lab|cli)/.*'

# shellcheck disable=SC2086 # the folders are words
twins=$(grep -rhoP '^(\} |typedef enum \{.*\} )\K\w+(?=;)|^struct \K\w+(?= \{)' --include='*.[ch]' \
  $engine api play lab cli | sort | uniq -d | xargs)
if [ -n "$twins" ]; then
  echo "each of these names more than one type: $twins"
  status=1
fi
exit "$status"
