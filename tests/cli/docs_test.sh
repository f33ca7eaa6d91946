#!/usr/bin/env bash
# Runs the `console` examples of the README and of the pages named below, and compares what they print.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

without_times() { sed -E 's/[0-9.]+ s\)/T s)/'; }

follow() {
  local line
  ln -s "$ROOT/instances" instances
  # shellcheck disable=SC2016 # backticks, not a command
  sed -n '/^```console$/,/^```$/{/^```/!p}' "$ROOT/$1" | without_times >.expected
  holds .expected '$ '
  while IFS= read -r line; do
    echo "\$ $line"
    (eval "$line") 2>&1 </dev/null || echo "exit code $?"
  done < <(sed -n 's/^\$ //p' .expected) | without_times >.actual
  diff .expected .actual
}

test_readme() { follow README.md; }
test_nullifier_page() { follow docs/nullifier.md; }
test_map_options_page() { follow docs/map-options.md; }
test_centaur_page() { follow docs/centaur.md; }
test_saws_page() { follow docs/saws.md; }
test_own_models_page() { follow docs/own-models.md; }
test_proofs_page() { follow docs/proofs.md; }
test_optima_page() { follow docs/optima.md; }

test_links_lead_somewhere() {
  local page link
  for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
    while read -r link; do
      [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link"
    done < <(grep -oE '\]\([^):#]+' "$page" | cut -c3-)
  done
}

test_demo() {
  (cd "$ROOT" && scripts/demo.sh) >out
  equal "$(grep -c '^--backend .*\(optimal\|feasible\)' out)" 9
  equal "$(grep -c '^\(optimal\|feasible\): 2 ' out)" 2
}

run_tests
