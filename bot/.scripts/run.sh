#!/usr/bin/env bash
# run.sh PORT TOKEN plays one match. GRIDC_BOT_OPTIONS may hold more options for `play saws`.
set -eu
built=$(dirname "$0")/../../build/gridc
[ -x "$built" ] || built=gridc
read -ra options <<<"${GRIDC_BOT_OPTIONS:-}"
exec "${GRIDC:-$built}" play saws --host localhost --port "${1:-8887}" --token "${2:-_}" "${options[@]}"
