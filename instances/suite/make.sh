#!/usr/bin/env bash
# make.sh FOLDER [NAME...]: writes the suite, or the named part of it; `kept` names the small ones.
set -euo pipefail
here=$(dirname "$0")
GRIDC=${GRIDC:-$here/../../build/gridc}
folder=${1:?usage: $0 FOLDER [NAME...]}
shift
# shellcheck source=instances/suite/recipes.sh
. "$here/recipes.sh"

while read -r puzzle name _ kept; do
  if [[ $# == 0 || " $* " == *" $name "* || " $* " == *" ${kept:-?} "* ]]; then
    mkdir -p "$folder/$puzzle"
    IFS=- read -ra recipe <<<"$name"
    "${recipe[@]}" >"$folder/$puzzle/$name.txt"
  fi
done < <(suite_entries)
