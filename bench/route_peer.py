"""Boards for route.sh, and the breadth-first search that one would write for them in Python.

route_peer.py solve FILE            prints the fewest moves; movers wrap
route_peer.py map|maze SIDE SHARE   prints a board with movers on that share of its floor
"""
import random
import sys
from pathlib import Path

Cell = tuple[int, int]
HEADINGS = {"<": (-1, 0), ">": (1, 0), "^": (0, -1), "v": (0, 1)}


def step_mover(floor: set[Cell], x: int, y: int, dx: int, dy: int) -> tuple[int, int, int, int]:
    if (x + dx, y + dy) in floor:
        return x + dx, y + dy, dx, dy
    while (x - dx, y - dy) in floor:
        x, y = x - dx, y - dy
    return x, y, dx, dy


def solve(rows: list[str]) -> int:
    cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    floor = {cell for cell, mark in cells.items() if mark != "#"}
    goals = {cell for cell, mark in cells.items() if mark == "G"}
    reached = {cell for cell, mark in cells.items() if mark == "S"}
    movers = [(*cell, *HEADINGS[mark]) for cell, mark in cells.items() if mark in HEADINGS]
    steps = [(0, 0), *HEADINGS.values()]
    ticks = 0
    while reached and not reached & goals:
        if not movers:
            floor -= reached  # it never helps to come back
        movers = [step_mover(floor, *mover) for mover in movers]
        reached = {(x + dx, y + dy) for x, y in reached for dx, dy in steps} & floor
        reached -= {(x, y) for x, y, _, _ in movers}
        ticks += 1
    return ticks


def scattered_walls(side: int, draw: random.Random) -> list[list[str]]:
    rows = [["#" if draw.random() < 0.2 else "." for _ in range(side)] for _ in range(side)]
    rows[-2][-2] = "G"
    return rows


def maze(side: int, draw: random.Random) -> list[list[str]]:
    """Dug depth first, which makes long corridors. The goal is at its far end."""
    rows = [["#"] * side for _ in range(side)]
    rows[0][0] = "."
    path = [(0, 0)]
    depth, end = 0, (0, 0)
    while path:
        x, y = path[-1]
        depth, end = max((depth, end), (len(path), (x, y)))
        ways = [
            (dx, dy)
            for dx, dy in HEADINGS.values()
            if 0 <= x + 2 * dx < side and 0 <= y + 2 * dy < side
            if rows[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if ways:
            dx, dy = draw.choice(ways)
            rows[y + dy][x + dx] = rows[y + 2 * dy][x + 2 * dx] = "."
            path.append((x + 2 * dx, y + 2 * dy))
        else:
            path.pop()
    rows[end[1]][end[0]] = "G"
    return rows


def board(kind: str, side: int, share: float) -> str:
    """A mover stands only where it can move, so that none closes a corridor for good."""
    draw = random.Random(1)
    rows = (maze if kind == "maze" else scattered_walls)(side, draw)
    for y in range(1, side - 1):
        for x in range(1, side - 1):
            mark, (dx, dy) = draw.choice(list(HEADINGS.items()))
            line = rows[y - dy][x - dx] + rows[y][x] + rows[y + dy][x + dx]
            if draw.random() < 2 * share and line == "...":
                rows[y][x] = mark
    rows[0][0] = "S"
    return "\n".join(["route", *map("".join, rows)])


if __name__ == "__main__":
    if sys.argv[1] == "solve":
        print(solve(Path(sys.argv[2]).read_text().split()[1:]))
    else:
        print(board(sys.argv[1], int(sys.argv[2]), float(sys.argv[3])))
