#!/usr/bin/env bash
# Inside a checkout, builds gridc. A copy of this folder elsewhere needs gridc on the PATH, or its
# path in GRIDC.
set -eu
checkout=$(dirname "$0")/../..
if [ -z "${GRIDC:-}" ] && [ -d "$checkout/play/saws" ]; then
  exec make -C "$checkout"
fi
command -v "${GRIDC:-gridc}" >/dev/null || {
  echo "gridc is not installed: run 'make install' in its checkout, or set GRIDC" >&2
  exit 1
}
