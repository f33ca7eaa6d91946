#!/usr/bin/env bash
# Runs the `console` examples of the README and the docs, and compares what they print.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

pages() { find "$ROOT/README.md" "$ROOT/docs" -name '*.md'; }

without_times() { sed -E 's/[0-9.]+ s\)/T s)/'; }

# follow PAGE
follow() {
  local line
  ln -s "$ROOT/instances" instances
  # shellcheck disable=SC2016 # backticks, not a command
  sed -n '/^```console$/,/^```$/{/^```/!p}' "$1" | without_times >.expected
  holds .expected '$ '
  while IFS= read -r line; do
    echo "\$ $line"
    (eval "$line") 2>&1 </dev/null || echo "exit code $?"
  done < <(sed -n 's/^\$ //p' .expected) | without_times >.actual
  diff .expected .actual || fail "$1 is out of date"
}

# The names that GitHub gives to a page's headings.
anchors() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

test_readme_and_its_picture() {
  follow "$ROOT/README.md"
  cmp map.svg "$ROOT/docs/images/map.svg"
}

test_examples_in_the_docs() {
  local page pages
  mapfile -t pages < <(grep -rl '^```console$' "$ROOT/docs")
  ((${#pages[@]} > 0))
  for page in "${pages[@]}"; do
    (cd "$(mktemp -d -p .)" && follow "$page")
  done
}

test_links_lead_somewhere() {
  local page file anchor
  while read -r page; do
    while IFS='#' read -r file anchor; do
      file=$(dirname "$page")/${file:-$(basename "$page")}
      [ -e "$file" ] || fail "$page links to $file"
      [ -z "$anchor" ] || anchors "$file" | grep -qx "$anchor" || fail "$page links to $file#$anchor"
    done < <(grep -oE '\]\([^):]+\)' "$page" | tr -d '])(')
  done < <(pages)
}

test_the_code_cites_pages_that_exist() {
  local page
  while read -r page; do
    [ -e "$ROOT/$page" ] || fail "a comment cites $page"
  done < <(cd "$ROOT" && grep -rhoE 'docs/[a-z/-]+\.md' --include='*.[ch]' --include='*.sh' --exclude-dir=build .)
}

test_demo() {
  (cd "$ROOT" && scripts/demo.sh) >out
  equal "$(grep -c '^--backend .*\(optimal\|feasible\)' out)" 15
  equal "$(grep -c '^\(optimal\|feasible\): 2 ' out)" 2
}

run_tests
