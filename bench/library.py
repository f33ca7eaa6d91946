#!/usr/bin/python3
"""Measures the installed Python package beside a process for each map, and beside CBC in PuLP.

Usage: bench/library.py [calls] [memory] [pulp] [interrupt]. $GRIDC names the program.
"""
import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import gridc

PROGRAM = os.environ.get("GRIDC", str(Path(__file__).parent.parent / "build/gridc"))
CBC_SECONDS = 60


def random_map(side: int, density: float, seed: int) -> list[str]:
    draw = random.Random(seed).random
    return ["".join("e" if draw() < density else "." for _ in range(side)) for _ in range(side)]


def calls() -> None:
    maps = ["\n".join(random_map(10, 0.2, seed)) for seed in range(10_000)]
    begun = time.perf_counter()
    for text in maps:
        gridc.solve(text)
    inside = time.perf_counter() - begun
    for text in maps:
        subprocess.run([PROGRAM, "solve", "--json", "-q"], input=text.encode(), capture_output=True)
    outside = time.perf_counter() - begun - inside
    print(
        f"10,000 maps of 10x10: {inside:.2f} s, {outside / inside:.1f} times as fast as processes"
    )


def memory() -> None:
    requests: list[dict[str, Any]] = [
        {},
        {"backend": "picosat"},
        {"backend": "glpk"},
        {"range": "disc:x"},
        {"card": "none"},
    ]
    starved = "\n".join(random_map(150, 0.2, 1))
    for done in range(1, 100_001):
        try:
            if done % 100 == 0:
                gridc.solve(starved, memory_limit=1)
            gridc.solve(random_map(10, 0.3, done), **requests[done % len(requests)])
        except (gridc.InputError, gridc.SolverError):
            pass
        if done in (10_000, 100_000):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"after {done:,} solves, of which 40% fail: {peak:.1f} MB")


def solve_in_pulp(rows: list[str], solver: Any) -> tuple[float, float]:
    import pulp

    begun = time.perf_counter()
    problem = pulp.LpProblem("map")
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    sites = {at: pulp.LpVariable("n_%d_%d" % at, cat="Binary") for at in cells if cells[at] == "."}
    problem += pulp.lpSum(sites.values())
    reach = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if abs(dx * dy) < 4]
    for x, y in cells.keys() - sites.keys():
        problem += pulp.lpSum(sites.get((x + dx, y + dy), 0) for dx, dy in reach) >= 1
    problem.solve(solver)
    return time.perf_counter() - begun, pulp.value(problem.objective)


def through_pulp() -> None:
    import pulp

    rows = random_map(40, 0.35, 1)
    ours, optimum = solve_in_pulp(rows, gridc.PulpSolver(threads=1))
    theirs, found = solve_in_pulp(rows, pulp.COIN_CMD(msg=False, timeLimit=CBC_SECONDS))
    print(f"PuLP, 40x40 at 35%: {optimum:g} in {ours:.2f} s")
    print(f"with CBC: {found:g} in {theirs:.1f} s, {theirs / ours:.0f} times as long")


def interrupt() -> None:
    for side in (100, 500):
        text = "\n".join(random_map(side, 0.2, 1))
        for backend in ("auto", "native", "picosat", "cadical", "glpk"):
            delays = []
            for limit in (0.5, 1, 2):
                begun = time.perf_counter()
                gridc.solve(text, backend=backend, time_limit=limit)
                delays.append(time.perf_counter() - begun - limit)
            print(f"{side}x{side}, {backend}: back at most {1000 * max(delays):.0f} ms late")


PARTS = {"calls": calls, "memory": memory, "pulp": through_pulp, "interrupt": interrupt}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
