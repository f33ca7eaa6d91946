"""gridc as a solver for PuLP."""
from typing import Any, Optional

import pulp

from . import InputError, solve

# As PuLP reports CBC's: an answer that is not proven best differs only in the second status.
STATUSES = {
    "optimal": (pulp.LpStatusOptimal, pulp.LpSolutionOptimal),
    "feasible": (pulp.LpStatusOptimal, pulp.LpSolutionIntegerFeasible),
    "infeasible": (pulp.LpStatusInfeasible, pulp.LpSolutionInfeasible),
    "refuted": (pulp.LpStatusInfeasible, pulp.LpSolutionInfeasible),
    "unknown": (pulp.LpStatusNotSolved, pulp.LpSolutionNoSolutionFound),
}
ROW_TYPES = {pulp.LpConstraintLE: "L", pulp.LpConstraintEQ: "E", pulp.LpConstraintGE: "G"}
OBJECTIVE = "[objective]"  # PuLP allows no brackets in a constraint's name


def _number(value: float) -> str:
    """Whole numbers are exact. Others keep 12 digits, as in PuLP's files: 0.1 + 0.2 is 0.3."""
    return str(int(value)) if float(value).is_integer() else f"{value:.12g}"


def _is_fixed(variable: Any) -> bool:
    return variable.lowBound is not None and variable.lowBound == variable.upBound


def _bound(variable: Any) -> str:
    if variable.isBinary():
        return f" BV bound {variable.name}"
    if _is_fixed(variable) and (variable.cat != pulp.LpInteger or variable.lowBound % 1 == 0):
        return f" FX bound {variable.name} {_number(variable.lowBound)}"
    raise InputError(
        f"variable {variable.name!r} is neither binary nor fixed to a value it can take"
    )


def _mps(problem: Any, variables: list[Any]) -> str:
    """PuLP's own files round large whole numbers and lose the objective's constant."""
    if problem.sos1 or problem.sos2:
        raise InputError("the problem has special ordered sets, and gridc takes only linear rows")
    problem.checkDuplicateVars()
    objective = pulp.LpAffineExpression(problem.objective)
    columns = {variable.name: {OBJECTIVE: 0} for variable in variables}
    rows = {OBJECTIVE: objective, **problem.constraints}
    for name, row in rows.items():
        for variable, coefficient in row.items():
            columns[variable.name][name] = coefficient
    lines = ["NAME", "OBJSENSE", " MAX" if problem.sense == pulp.LpMaximize else " MIN"]
    lines += ["ROWS", f" N {OBJECTIVE}"]
    lines += [f" {ROW_TYPES[row.sense]} {name}" for name, row in problem.constraints.items()]
    lines.append("COLUMNS")
    for column, entries in columns.items():
        lines += [f" {column} {name} {_number(value)}" for name, value in entries.items()]
    lines += ["RHS", *(f" rhs {name} {_number(-row.constant)}" for name, row in rows.items())]
    return "\n".join([*lines, "BOUNDS", *map(_bound, variables), "ENDATA", ""])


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
        variables = problem.variables()
        self.result = solve(_mps(problem, variables), puzzle="model", **self.gridc_options)
        names = self.result.true_variables
        chosen = set(names or [])
        for variable in variables:
            value = variable.lowBound if _is_fixed(variable) else float(variable.name in chosen)
            variable.varValue = None if names is None else value
        status, solution_status = STATUSES[self.result.status]
        problem.assignStatus(status, solution_status)
        return int(status)
