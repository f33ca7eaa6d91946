# shellcheck shell=bash
# For benchmark scripts that run MIP solvers on $WORK/model.lp, on one thread. It follows lib.sh.
# LIMIT sets the seconds a run, and PEERS names the solvers; $peers lists those that are installed.

LIMIT=${LIMIT:-5}
peers=()
for name in ${PEERS:-cbc highs scip}; do
  have "$name" && peers+=("$name")
done

# last PATTERN: the number after the last match in the peer's output, if it is a finite one.
last() { sed -nE "s/.*$1 *([-+0-9.e]+).*/\1/p" "$WORK/out" | awk '$1 + 0 > 0 && $1 + 0 < 1e15' | tail -n 1; }

# Each start_ runs a peer with its output on stdout. Each read_ then prints "COVER,BOUND" from
# $WORK/out, of which either may be empty.
peer() { (cd "$WORK" && timeout $((2 * LIMIT)) "$@" 2>&1); }
start_cbc() { peer cbc model.lp timeMode elapsed sec "$LIMIT" solve; }
start_highs() { peer highs --threads 1 --time_limit "$LIMIT" model.lp; }
start_scip() { peer scip -c "set limits time $LIMIT read model.lp optimize quit"; }
read_cbc() { echo "$(last 'Objective value:'),$(last 'Lower bound:')"; }
read_highs() { echo "$(last 'Primal bound'),$(last 'Dual bound')"; }
read_scip() { echo "$(last 'Primal Bound *:'),$(last 'Dual Bound *:')"; }

has_proven() { grep -qE '[Oo]ptimal solution found|Status +Optimal' "$WORK/out"; }

# Reads such lines, and prints the best cover, the best bound and their gap.
best_of() {
  awk -F, '
    $1 != "" && (!cover || $1 < cover) { cover = int($1 + 0.5) }
    $2 > bound { bound = int($2 + 1 - 1e-6) }
    END {
      printf "%s / %s, ", cover ? cover : "none", bound ? bound : "none"
      if (cover && bound) { printf "%.1f%%", 100 - 100 * bound / cover } else { printf "no gap" }
    }'
}

# The same for all the peers together.
race_peers() {
  for name in "${peers[@]}"; do
    "start_$name" >"$WORK/out"
    "read_$name"
  done | best_of
}
