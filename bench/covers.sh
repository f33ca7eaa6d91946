#!/usr/bin/env bash
# covers.sh [FOLDER]: the cover and the bound of each set cover, hitting set or dominating set file
# in the folder, on one thread. LIMIT sets the seconds a run. Without a folder it generates one
# problem of each family, and then shows how time and memory grow on road-like graphs.
#
# Public files are not kept here, and can be used as they come, also compressed:
#   PACE 2025:  https://github.com/MarioGrobler/PACE2025-instances
#   OR-Library: https://github.com/pinam45/USCP_instances, whose OR-Library folder is a mirror
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=instances/suite/recipes.sh
. "$ROOT/instances/suite/recipes.sh"

LIMIT=${LIMIT:-5}

# solve NAME FILE LIMIT
solve() {
  local figures
  read -ra figures < <(measure "$GRIDC" solve "$2" --json --quiet --threads 1 --time-limit "$3")
  if [ -s "$WORK/out" ]; then
    row "$1" "$(jq -r '"\(.objective) | \(.lower_bound)"' "$WORK/out")" \
      "$(calc "${figures[0]}" %.2f)" "${figures[1]}"
  else
    cat "$WORK/err" >&2
  fi
}

# solve_recipe LIMIT WORD...
solve_recipe() {
  "${@:2}" >"$WORK/problem"
  solve "${*:2}" "$WORK/problem" "$1"
}

heading Problem Cover Bound Seconds "Peak MB"
if [ $# -gt 0 ]; then
  for file in "$1"/*; do
    solve "$(basename "$file")" "$file" "$LIMIT"
  done
else
  solve_recipe "$LIMIT" formula 150 630 1
  solve_recipe "$LIMIT" dense 300 35 1
  solve_recipe "$LIMIT" priced 100 5000 1
  solve_recipe 60 roads 180 1
  solve_recipe 60 roads 568 1
fi
