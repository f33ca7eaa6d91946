#!/usr/bin/env bash
# The installed program, C library and Python package, used from outside the checkout.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

BUILT=$(dirname "$GRIDC")
PYTHON=/usr/bin/python3

# Other programs cannot load a library that was built for a sanitizer.
need_plain_build() { ! nm "$GRIDC" | grep -q '__[at]san_init' || skip 'built for a sanitizer'; }

make_built() { MAKEFLAGS='' make -s -C "$ROOT" BUILD="${BUILT#"$ROOT/"}" "$@" >/dev/null; }

test_the_installed_library_serves_c_and_cxx_shared_and_static() {
  need_plain_build
  make_built install DESTDIR="$PWD/a stage" PREFIX=/opt/g
  ln -s 'a stage' stage
  exits 0 stage/opt/g/bin/gridc solve <<<'e.'
  equal "$(cat out)" en
  equal "$(cd stage/opt/g/share && find . -type f | sort | xargs)" \
    './bash-completion/completions/gridc ./man/man1/gridc.1'
  local libraries=$PWD/stage/opt/g/lib example=$ROOT/examples/cover_map.c program flags private
  export PKG_CONFIG_PATH=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$PWD/stage
  read -ra flags <<<"$(pkg-config --cflags --libs gridc)"
  read -ra private <<<"$(pkg-config --cflags --static --libs gridc)"
  cc -std=c89 -pedantic -Werror -fsyntax-only stage/opt/g/include/gridc.h
  cc -Wall -Werror "$example" "${flags[@]}" -o shared
  c++ -Wall -Werror -x c++ "$example" "${flags[@]}" -o cxx
  cc "$example" "${private[@]/#-lgridc/-l:libgridc.a}" -o static
  for program in shared cxx static; do
    LD_LIBRARY_PATH=$libraries exits 0 ./$program
    equal "$(head -n 1 out) $(tail -n 2 out | tr -cd n)$(cat err)" 'optimal: 2 nn'
  done
  readelf -d shared >needed
  holds needed '[libgridc.so.0]'
  { nm -D --defined-only "$libraries/libgridc.so" && nm -g --defined-only "$libraries/libgridc.a"; } |
    awk 'NF == 3 { print $3 }' | sort -u >exported
  grep -oE '\bgridc_[a-z_]+\(' "$ROOT/api/gridc.h" | tr -d '(' | grep -vxE 'gridc_(progress|clause)' |
    sort -u | diff - exported

  make_built uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/g
  equal "$(find 'a stage' ! -type d)" ''
}

test_a_wheel_installs_and_passes_the_python_tests() {
  need_plain_build
  local pip=("$PYTHON" -m pip --isolated -q --disable-pip-version-check)
  BUILD=${BUILT#"$ROOT/"} MAKEFLAGS='' "${pip[@]}" wheel --no-index --no-build-isolation "$ROOT"
  "${pip[@]}" install --no-index --target site ./gridc-*-py3-none-linux*.whl
  export PYTHONPATH=$PWD/site
  exits 0 "$PYTHON" "$ROOT/tests/python/package_test.py"
  exits 0 "$PYTHON" "$ROOT/examples/cover_map.py"
  equal "$(head -n 1 out)" 'optimal: 3'
  exits 0 "$PYTHON" -m doctest "$ROOT/docs/guide/call-from-a-program.md"
}

run_tests
