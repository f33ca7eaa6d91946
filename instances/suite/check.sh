#!/usr/bin/env bash
# check.sh RESULTS...: fails if a row of gridc bench disagrees with its instance's known optimum.
# Rows on a farm count only if they ask about its fewest barriers. Needs jq.
set -euo pipefail
# shellcheck source=instances/suite/recipes.sh
. "$(dirname "$0")/recipes.sh"

jq -r 'select(.puzzle != "centaur" or (.config | test("barriers=min|at-most=")))
  | [(.instance | sub(".*/"; "") | rtrimstr(".txt")), .status, .objective, .lower_bound, .config]
  | @tsv' "$@" |
  awk -F '\t' 'NR == FNR { optimum[$2] = $3; next }
    $1 in optimum {
      checked++
      best = optimum[$1]
      if (best == "none" ? $3 != "" : $2 == "infeasible" || ($3 != "" && $3 < best) || ($4 != "" && $4 > best)) {
        print $1 ": the optimum is " best ", but " $5 " says " $2 ", from " $4 " to " $3
        wrong++
      }
    }
    END { print checked - wrong " of " checked + 0 " rows agree with the known optima"; exit wrong || !checked }' \
    <(suite_entries | tr ' ' '\t') -
