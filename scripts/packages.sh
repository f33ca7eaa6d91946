#!/usr/bin/env bash
# Installs what is missing from the named groups of packages, or says how to.
# With --only-name among the groups, it installs nothing.
set -euo pipefail

# group, how to find it (a header, a library, a Python module or a program), then its name for apt, dnf and brew
table='
build   cc                 gcc              gcc                gcc
build   make               make             make               make
build   picosat/picosat.h  picosat          picosat-devel      picosat
build   glpk.h             libglpk-dev      glpk-devel         glpk
build   jansson.h          libjansson-dev   jansson-devel      jansson
build   gmp.h              libgmp-dev       gmp-devel          gmp
build   png.h              libpng-dev       libpng-devel       libpng
build   zlib.h             zlib1g-dev       zlib-devel         zlib
build   wslay/wslay.h      libwslay-dev     wslay-devel        wslay
build   nettle/sha1.h      nettle-dev       nettle-devel       nettle
build   archive.h          libarchive-dev   libarchive-devel   libarchive
build   bzlib.h            libbz2-dev       bzip2-devel        bzip2
build   lzma.h             liblzma-dev      xz-devel           xz
build   zstd.h             libzstd-dev      libzstd-devel      zstd
cadical ccadical.h         libcadical-dev   cadical-devel      cadical
cadical c++                g++              gcc-c++            gcc
demo    glpsol             glpk-utils       glpk-utils         glpk
test    cmocka.h           libcmocka-dev    libcmocka-devel    cmocka
test    jq                 jq               jq                 jq
test    glpsol             glpk-utils       glpk-utils         glpk
test    bzip2              bzip2            bzip2              bzip2
test    xz                 xz-utils         xz                 xz
test    zstd               zstd             zstd               zstd
test    py:websocket       python3-websocket python3-websocket-client python
test    pkg-config         pkg-config       pkgconf            pkgconf
test    c++                g++              gcc-c++            gcc
test    py:pip             python3-pip      python3-pip        python
test    py:setuptools      python3-setuptools python3-setuptools python
test    py:wheel           python3-wheel    python3-wheel      python
test    py:numpy           python3-numpy    python3-numpy      numpy
test    py:pulp            python3-pulp     python3-PuLP       python
solvers cadical            cadical          cadical            cadical
solvers minisat            minisat          minisat2           minisat
solvers clasp              clasp            clasp              clingo
solvers cbc                coinor-cbc       coin-or-Cbc        cbc
solvers parallel           parallel         parallel           parallel
lint    clang-format       clang-format     clang-tools-extra  clang-format
lint    clang-tidy         clang-tidy       clang-tools-extra  llvm
lint    shellcheck         shellcheck       ShellCheck         shellcheck
lint    shfmt              shfmt            shfmt              shfmt
lint    black              black            black              black
lint    flake8             flake8           python3-flake8     flake8
lint    mypy               mypy             python3-mypy       mypy
static  ltdl.h             libltdl-dev      libtool-ltdl-devel libtool
fuzz    clang              clang            clang              llvm
fuzz    libFuzzer          libclang-rt-dev  compiler-rt        llvm
'

present() {
  case $1 in
  *.h)
    # shellcheck disable=SC2086 # CC and CPPFLAGS may hold several words
    echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1
    ;;
  cc)
    local compiler=${CC:-cc}
    command -v "${compiler%% *}" >/dev/null
    ;;
  py:*) /usr/bin/python3 -c "import ${1#py:}" 2>/dev/null ;;
  libFuzzer)
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
      clang -fsanitize=fuzzer -x c -o /dev/null - 2>/dev/null
    ;;
  *) command -v "$1" >/dev/null ;;
  esac
}

apt=() dnf=() brew=()
while read -r group probe for_apt for_dnf for_brew; do
  if [[ -n $group && " $* " == *" $group "* ]] && ! present "$probe"; then
    apt+=("$for_apt") dnf+=("$for_dnf") brew+=("$for_brew")
  fi
done <<<"$table"
[ ${#apt[@]} != 0 ] || exit 0

install_with_apt() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  command -v apt-get >/dev/null || return 1
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing missing packages with apt-get: ${apt[*]}"
  # One unreachable source fails the update, although the packages may well be available.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${apt[@]}"
}

if [[ " $* " == *" --only-name "* ]] || ! install_with_apt; then
  cat >&2 <<END
Some packages are missing. Install them, then try again:
  sudo apt-get install ${apt[*]}
  sudo dnf install ${dnf[*]}    (untested)
  brew install ${brew[*]}    (untested)
END
  exit 1
fi
