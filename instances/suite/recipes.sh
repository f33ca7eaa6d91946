# shellcheck shell=bash
# The recipes that README.md names. Each prints one instance, the same on every machine.

# map SIZE DENSITY SEED
map() { "$GRIDC" gen nullifier --size "$1" --density "$2" --seed "$3" --quiet; }

# farm SIZE CROSSING SEED
farm() { "$GRIDC" gen centaur --size "$1" --crossing "$2" --seed "$3" --quiet; }

# position TICK SEED
position() { "$GRIDC" gen saws --tick "$1" --seed "$2" --quiet; }

# maze TICK STRIDE [shut]: the unit and one coin in opposite corners, and between them a wall of
# gaps in every STRIDE-th column, open at the top and the bottom in turn. `shut` closes the last.
maze() {
  awk -v tick="$1" -v stride="$2" -v shut="${3:-}" 'BEGIN {
    print "saws tick=" tick
    for (y = 10; y >= 0; y--) {
      for (x = 0; x < 20; x++) {
        wall = x % stride == stride - 1 && x < 19
        door = y == (int(x / stride) % 2 ? 0 : 10) && !(shut && x + stride >= 19)
        printf "%s", x + y == 0 ? "U" : x + y == 29 ? "$" : wall && !door ? "#" : "."
      }
      print ""
    }
  }'
}

# affine DIMENSION: the lines of the affine space over GF(3), a Steiner triple system.
affine() {
  awk -v dimension="$1" 'BEGIN {
    n = 3 ^ dimension
    print "p hs", n, n * (n - 1) / 6
    for (a = 0; a < n; a++)
      for (b = a + 1; b < n; b++) {
        c = 0
        for (unit = 1; unit < n; unit *= 3) c += (3 - (int(a / unit) + int(b / unit)) % 3) % 3 * unit
        if (c > b) print a + 1, b + 1, c + 1
      }
  }'
}

# seeded SEED PROGRAM OPTION...: runs awk, in which draw(n) is from 1 to n by the generator of Park
# and Miller. The edges that join() collects are printed last, under the header of `kind`.
seeded() {
  awk -v state="$1" "${@:3}" '
    function draw(n) { state = state * 48271 % 2147483647; return state % n + 1 }
    function join(a, b) { edge[++edges] = a " " b }
    BEGIN {
      '"$2"'
      if (kind) print "p", kind, n, edges
      for (i = 1; i <= edges; i++) print edge[i]
    }'
}

# triples VERTICES SETS SEED: random sets of three.
triples() {
  seeded "$3" '
    print "p hs", n, sets
    while (sets > 0) {
      a = draw(n); b = draw(n); c = draw(n)
      if (a != b && b != c && a != c) { print a, b, c; sets-- }
    }' -v n="$1" -v sets="$2"
}

# formula VARIABLES CLAUSES SEED: random 3-SAT as vertex cover, with an edge for each variable and a
# triangle for each clause. VARIABLES + 2 * CLAUSES vertices suffice if it is satisfiable.
formula() {
  seeded "$3" '
    for (n = 0; n < 2 * variables; n += 2) join(n + 1, n + 2)
    for (; clauses-- > 0; n += 3)
      for (i = 1; i <= 3; i++) { join(n + i, n + i % 3 + 1); join(n + i, draw(2 * variables)) }
    ' -v kind=hs -v variables="$1" -v clauses="$2"
}

# roads SIDE SEED: a square of junctions, with 70% of the roads between them, each through up to
# three more vertices. That makes about 3.1 vertices a junction.
roads() {
  seeded "$2" '
    n = side * side
    for (a = 1; a <= side * side; a++)
      for (b = a + 1; b <= a + side && b <= side * side; b += side - 1)
        if ((b > a + 1 || a % side) && draw(10) <= 7) {
          last = a
          for (bends = draw(4); --bends > 0; last = n) join(last, ++n)
          join(last, b)
        }' -v kind=ds -v side="$1"
}

# dense VERTICES PERCENT SEED: a random graph with that share of all edges.
dense() {
  seeded "$3" 'for (a = 1; a < n; a++) for (b = a + 1; b <= n; b++) if (draw(100) <= percent) join(a, b)' \
    -v kind=ds -v n="$1" -v percent="$2"
}

# priced ELEMENTS SETS SEED: each set has 2 to 10 random elements and a cost of 1 to 3, laid out by
# columns like the railway files of OR-Library.
priced() {
  seeded "$3" '
    print elements, sets
    while (sets-- > 0) {
      line = draw(3); size = draw(9) + 1; line = line " " size
      while (size-- > 0) line = line " " draw(elements)
      print line
    }' -v elements="$1" -v sets="$2"
}

# board SIDE CONDITION: the squares of a board, joined where the condition on dx and dy holds.
board() {
  awk -v side="$1" 'BEGIN {
    for (a = 0; a < side * side; a++)
      for (b = a + 1; b < side * side; b++) {
        dx = b % side - a % side; dy = int(b / side) - int(a / side)
        if ('"$2"') edge[++count] = (a + 1) " " (b + 1)
      }
    print "p ds", side * side, count
    for (i = 1; i <= count; i++) print edge[i]
  }'
}

# grid SIDE
grid() { board "$1" 'dx * dx + dy * dy == 1'; }

# queens SIDE
queens() { board "$1" 'dx * dy == 0 || dx * dx == dy * dy'; }

# Prints "PUZZLE NAME OPTIMUM [kept]" for each instance in README.md.
suite_entries() {
  awk -F ' *[|] *' '$5 ~ /^([0-9]+|none)$/ { print $2, $3, $5, $4 }' \
    "$(dirname "${BASH_SOURCE[0]}")/README.md"
}
