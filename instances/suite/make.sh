#!/usr/bin/env bash
# make.sh FOLDER [kept]: writes the suite, or only the instances that are kept in the repository.
set -euo pipefail
here=$(dirname "$0")
GRIDC=${GRIDC:-$here/../../build/gridc}
folder=${1:?usage: $0 FOLDER [kept]}
# shellcheck source=instances/suite/recipes.sh
. "$here/recipes.sh"

while read -r puzzle name _ kept; do
  if [ -z "${2:-}" ] || [ -n "$kept" ]; then
    mkdir -p "$folder/$puzzle"
    IFS=- read -ra recipe <<<"$name"
    "${recipe[@]}" >"$folder/$puzzle/$name.txt"
  fi
done < <(suite_entries)
