"""gridc as a solver for PuLP."""
import tempfile
from pathlib import Path
from typing import Any, Optional

import pulp

from . import solve

# As PuLP reports CBC's: an answer that is not proven best differs only in the second status.
STATUSES = {
    "optimal": (pulp.LpStatusOptimal, pulp.LpSolutionOptimal),
    "feasible": (pulp.LpStatusOptimal, pulp.LpSolutionIntegerFeasible),
    "infeasible": (pulp.LpStatusInfeasible, pulp.LpSolutionInfeasible),
    "refuted": (pulp.LpStatusInfeasible, pulp.LpSolutionInfeasible),
    "unknown": (pulp.LpStatusNotSolved, pulp.LpSolutionNoSolutionFound),
}


class PulpSolver(pulp.LpSolver):  # type: ignore[misc]
    """Solves a PuLP problem whose variables are binary, as in problem.solve(PulpSolver()).

    It takes gridc's options, and PuLP's `timeLimit` and `gapRel`. It never prints, whatever `msg`.
    `result` is the last solve's.
    """

    name = "GRIDC"

    def __init__(
        self,
        msg: bool = False,
        timeLimit: Optional[float] = None,
        gapRel: Optional[float] = None,
        **options: Any,
    ) -> None:
        super().__init__(msg=msg, timeLimit=timeLimit)
        self.gridc_options: dict[str, Any] = {
            "time_limit": timeLimit,
            "gap": gapRel and 100 * gapRel,
            **options,
        }

    def available(self) -> bool:
        return True

    def actualSolve(self, problem: Any, **_: Any) -> int:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "problem.lp")
            variables = problem.writeLP(str(path))
            self.result = solve(path, puzzle="model", **self.gridc_options)
        names = self.result.true_variables
        chosen = set(names or [])
        for variable in variables:
            is_fixed = variable.lowBound is not None and variable.lowBound == variable.upBound
            value = variable.lowBound if is_fixed else float(variable.name in chosen)
            variable.varValue = None if names is None else value
        status, solution_status = STATUSES[self.result.status]
        problem.assignStatus(status, solution_status)
        return int(status)
