#!/usr/bin/env bash
# What gridc bench adds to a run, and how long gridc report takes on 100,000 rows.
# shellcheck source=bench/lib.sh
. "$(dirname "$0")/lib.sh"

count=500
printf '.e.\ne.e\n' >"$WORK/map.txt"
solve=("$GRIDC" solve "$WORK/map.txt" --json --quiet --backend native --threads 1 --seed)
seq $count >"$WORK/seeds"
bare=$(median_seconds 3 xargs -a "$WORK/seeds" -n 1 "${solve[@]}")

# per_run NAME SECONDS
per_run() { row "$1" "$(calc "1000 * $2 / $count" %.2f)" "$(calc "1000 * ($2 - $bare) / $count" %.2f)"; }

campaign() {
  rm -f "$WORK/runs.jsonl"
  "$GRIDC" bench "$WORK/map.txt" --backend native --repeat $count -o "$WORK/runs.jsonl"
}

heading "$count trivial runs" 'ms a run' 'ms over xargs'
per_run 'xargs, which records nothing' "$bare"
per_run 'gridc bench' "$(median_seconds 3 campaign)"
if have parallel; then
  per_run 'GNU parallel --joblog' \
    "$(seconds parallel --will-cite -j 1 --joblog "$WORK/log" -a "$WORK/seeds" "${solve[@]}")"
fi
echo

have jq || exit 0
# A real row, varied into 25 configurations on 4,000 instances.
"$GRIDC" bench "$ROOT/instances/nullifier/large.txt" --backend picosat --repeat 2 -q -o - | tail -n 1 |
  jq -c 'del(.instance, .instance_hash, .config, .repeat, .seconds)' |
  awk '{
    for (instance = 0; instance < 4000; instance++)
      for (config = 0; config < 25; config++)
        printf "{\"instance\":\"maps/%d.txt\",\"instance_hash\":\"%064d\",\"config\":\"picosat card=c%d\",\"seconds\":%.6f,%s\n",
          instance, instance, config, exp(9 * rand() - 6) * (1 + config / 20), substr($0, 2)
  }' >"$WORK/rows.jsonl"

heading "100,000 rows, $(($(wc -c <"$WORK/rows.jsonl") >> 20)) MB" Seconds 'Peak MB'
for format in txt svg html; do
  read -r wall peak < <(measure "$GRIDC" report "$WORK/rows.jsonl" -o "$WORK/report.$format")
  row "gridc report, $format" "$(calc "$wall" %.2f)" "$peak"
done
read -r wall peak < <(measure jq -s 'group_by(.config)[] | map(.seconds) | add / length' "$WORK/rows.jsonl")
row 'jq, one mean a configuration' "$(calc "$wall" %.2f)" "$peak"
