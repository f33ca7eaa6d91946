#!/usr/bin/env bash
# Shows the main job: each puzzle through each backend, then through files and outside solvers.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$PWD/instances" "$work"
cd "$work"

gridc() { "$GRIDC" "$@" 2>&1; }

show() {
  printf '\n$ %s\n' "$1"
  eval "$1"
}

for puzzle in nullifier/large.txt centaur/example.txt saws/example.txt fence/yard.txt route/yard.txt; do
  show "gridc solve instances/$puzzle"
  for backend in picosat glpk native; do
    printf '%-20s' "--backend $backend"
    gridc solve "instances/$puzzle" --backend "$backend" | grep -E '^(optimal|feasible):'
  done
done

show 'gridc emit instances/nullifier/ring.txt --no-presolve --at-most 2 -o ring.cnf'
show 'picosat ring.cnf >ring.out || true; gridc decode ring.cnf ring.out'
show 'gridc emit instances/nullifier/ring.txt --no-presolve -o ring.lp'
show 'glpsol --lp ring.lp -w ring.sol >/dev/null && gridc decode ring.lp ring.sol'
