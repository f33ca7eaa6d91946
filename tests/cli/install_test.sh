#!/usr/bin/env bash
# The make targets for packaging, and the script that installs packages.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_the_source_package_has_all_that_the_build_needs() {
  MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/made" dist
  tar -xzf made/gridc-*.tar.gz
  MAKEFLAGS='' make -n -C gridc-*/ BUILD=b install run-tests >from_package
  equal "$(grep -c ' -c -o ' from_package)" \
    "$(MAKEFLAGS='' make -n -C "$ROOT" BUILD="$PWD/b" install run-tests | grep -c ' -c -o ')"
}

# A PATH with no package manager on it, and a compiler that finds no header.
test_missing_packages_are_named() {
  mkdir bin
  ln -s "$(command -v bash)" "$(command -v cat)" "$(command -v make)" bin
  exits 1 env PATH="$PWD/bin" CC=false "$ROOT/scripts/packages.sh" build
  holds err 'sudo apt-get install picosat libglpk-dev'
  holds err 'dnf install'
  holds err 'brew install'
  rm bin/make
  exits 1 env PATH="$PWD/bin" CC=cc "$ROOT/scripts/packages.sh" build
  holds err 'sudo apt-get install gcc make picosat'
}

run_tests
