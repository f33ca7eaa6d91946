#!/usr/bin/env bash
# The make targets for installing and packaging, and the script that installs packages.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Takes the program under test as it is, and builds in this test's folder.
make_here() {
  mkdir -p made
  cp "$GRIDC" made/gridc
  MAKEFLAGS='' make -s -C "$ROOT" -o "$PWD/made/gridc" BUILD="$PWD/made" "$@" >/dev/null
}

test_install_and_uninstall() {
  make_here install DESTDIR="$PWD/a stage" PREFIX=/opt/g
  equal "$(cd 'a stage/opt/g' && find . -type f | sort | xargs)" \
    './bin/gridc ./share/bash-completion/completions/gridc ./share/man/man1/gridc.1'
  exits 0 'a stage/opt/g/bin/gridc' solve <<<'e.'
  equal "$(cat out)" en
  make_here uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/g
  equal "$(find 'a stage' -type f)" ''
}

test_the_source_package_has_all_that_the_build_needs() {
  make_here dist
  tar -xzf made/gridc-*.tar.gz
  MAKEFLAGS='' make -n -C gridc-*/ BUILD=b install run-tests >from_package
  equal "$(grep -c ' -c -o ' from_package)" \
    "$(MAKEFLAGS='' make -n -C "$ROOT" BUILD="$PWD/b" install run-tests | grep -c ' -c -o ')"
}

# A PATH with no package manager on it, and a compiler that finds no header.
test_missing_packages_are_named() {
  mkdir bin
  ln -s "$(command -v bash)" "$(command -v cat)" bin
  exits 1 env PATH="$PWD/bin" CC=false "$ROOT/scripts/packages.sh" build
  holds err 'sudo apt-get install picosat libglpk-dev'
  holds err 'dnf install'
  holds err 'brew install'
}

run_tests
