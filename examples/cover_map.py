"""Covers a map whose cells differ in cost."""
import gridc

rows = ["e...e...e", "..e...e.."]
costs = [[1, 1, 5, 1, 1, 1, 2, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1]]
result = gridc.solve(rows, range="disc:2", costs=costs, time_limit=5)
print(f"{result.status}: {result.objective}")
print(result, end="")
