#!/usr/bin/env bash
# Leaves a static libwslay.a in the folder $1. Debian ships only the shared library, so there the static
# one is made from it: its memory image becomes one section of an object, and each of its dynamic
# relocations an ordinary one. The section is read-only, which suits wslay as it has no global state.
set -euo pipefail
export LC_ALL=C
read -ra compiler <<<"${CC:-cc}"
mkdir -p "$1"
cd "$1"

shipped=$("${compiler[@]}" -print-file-name=libwslay.a)
if [ -f "$shipped" ]; then
  cp "$shipped" .
  exit
fi

shared=$("${compiler[@]}" -print-file-name=libwslay.so)
objcopy -O binary "$shared" image.bin
# The image starts at the first section that is loaded.
first=$((16#$(objdump -h "$shared" | awk '$1 == "0" { print $4 }')))

assembly() {
  local at=$first address kind symbol addend
  printf '.section .text.wslay, "ax"\n.balign 65536\nimage:\n.skip %d\n' "$first"
  while read -r address _ kind addend symbol _; do
    address=$((16#$address)) symbol=${symbol%%@*}
    ((address == at)) || echo ".incbin \"image.bin\", $((at - first)), $((address - at))"
    case $kind in
    R_X86_64_RELATIVE | R_AARCH64_RELATIVE) echo ".quad image + 0x$addend" ;;
    R_X86_64_GLOB_DAT | R_X86_64_JUMP_SLOT | R_AARCH64_GLOB_DAT | R_AARCH64_JUMP_SLOT)
      echo ".quad $symbol"
      ;;
    *)
      echo "$shared has a relocation, $kind, that cannot be made static" >&2
      return 1
      ;;
    esac
    at=$((address + 8))
  done < <(readelf -rW "$shared" | grep ' R_' | sort)
  echo ".incbin \"image.bin\", $((at - first))"
  nm -D "$shared" | sed 's/@.*//' |
    awk '$2 == "T" { print ".globl " $3 "\n" $3 " = image + 0x" $1 } $1 == "w" { print ".weak " $2 }'
  echo '.section .note.GNU-stack, "", %progbits'
}

assembly >wslay.s
"${compiler[@]}" -c wslay.s
"${AR:-ar}" rcs libwslay.a wslay.o
