"""The installed package. tests/cli/library_test.sh builds it and runs this."""
import itertools
import os
import pickle
import random
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import gridc
import numpy
import pulp

ROWS = ["e...e", "..e.."]


def hard_map():
    draw = random.Random(1).random
    return ["".join("e" if draw() < 0.25 else "." for _ in range(150)) for _ in range(150)]


def has_model(clauses):
    if not clauses or not all(clauses):
        return not clauses
    literal = min(clauses, key=len)[0]
    return any(has_model(assume(clauses, each)) for each in (literal, -literal))


def assume(clauses, literal):
    return [[x for x in clause if x != -literal] for clause in clauses if literal not in clause]


class Puzzles(unittest.TestCase):
    def test_a_route_takes_its_ends_as_pairs(self):
        result = gridc.solve(["...", "#^#"], puzzle="route", from_=(0, 0), to=numpy.array([2, 0]))
        self.assertEqual(result.moves, ["WAIT", "RIGHT", "RIGHT"])

    def test_a_fence_takes_its_costs_as_an_array(self):
        costs = numpy.array([[0, 2.5, 1.5, 0]])
        result = gridc.solve(["A..B"], puzzle="fence", costs=costs, neighbours=8)
        self.assertEqual((result.objective, result.placements), (1.5, [[2, 0, "x"]]))

    def test_every_form_of_a_map_gives_one_result(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "map.txt")
            path.write_text("\n".join(ROWS))
            marks = numpy.array([[cell == "e" for cell in row] for row in ROWS])
            letters = [list(row) for row in ROWS]
            forms = [ROWS, "\n".join(ROWS), path, letters, numpy.array(letters), marks]
            for form in [
                *forms,
                marks.astype(int),
                marks.astype(float),
                numpy.array(letters, "S1"),
            ]:
                result = gridc.solve(form, range="disc:2", time_limit=5)
                self.assertEqual((result.status, result.objective), ("optimal", 1))
                self.assertEqual(result.placements, [[2, 0, "n"]])

    def test_options_take_arrays_lists_and_flags(self):
        costs = numpy.array([[1, 0.1, 9, 0.2, 1]])
        self.assertEqual(gridc.solve("e...e", costs=costs).objective, 0.3)
        result = gridc.solve("e...e", weapon=["a=square:1,1", "b=square:2,3"], count=True)
        self.assertEqual((str(result), result.count), ("ea.ae\n", "1"))
        self.assertEqual(gridc.solve("e...e", range=["e.n.e"], walls=False).objective, 1)
        self.assertEqual(gridc.solve("e...e", initial=gridc.solve("e...e")).objective, 1)

    def test_no_answer_is_a_result_and_bad_input_an_error(self):
        self.assertEqual(gridc.solve("ee").status, "infeasible")
        for puzzle, options in [
            ("e.\n.e.", {}),
            ("e.", {"time_limt": 1}),
            ("e.", {"seed": True}),
            (3, {}),
            (numpy.zeros((2, 2, 2)), {}),
        ]:
            with self.assertRaises(gridc.InputError):
                gridc.solve(puzzle, **options)
        with self.assertRaisesRegex(gridc.SolverError, "memory"):
            gridc.solve(hard_map(), backend="glpk", memory_limit=1)
        with self.assertWarnsRegex(UserWarning, "Level one"):
            gridc.solve("Level one\ne.e\n")

    def test_a_result_has_a_picture_and_can_travel(self):
        result = gridc.solve(ROWS)
        self.assertIn("<svg", result._repr_svg_())
        self.assertEqual(pickle.loads(pickle.dumps(result)).objective, 1)

    def test_every_backend_solves(self):
        for backend in ("picosat", "cadical", "glpk", "native"):
            result = gridc.solve(ROWS, backend=backend, no_presolve=True)
            self.assertEqual((result.objective, result.solved_by), (1, [backend]))

    def test_set_cover(self):
        self.assertEqual(gridc.set_cover([[0, 1], [1, 2], [2]], costs=[3, 2, 1]).chosen, [0, 2])
        self.assertEqual(gridc.set_cover(["ab", "bc", "abc"]).chosen, [2])
        self.assertEqual(gridc.set_cover([]).chosen, [])
        with self.assertRaises(gridc.InputError):
            gridc.set_cover([[0]], costs=[1, 2])

    def test_a_matrix_or_a_dict_is_not_taken_for_a_list(self):
        matrix = numpy.array([[1, 0, 0], [0, 1, 1], [1, 1, 0]])
        for form in (matrix, matrix.astype(bool), matrix.tolist()):
            with self.assertRaisesRegex(gridc.InputError, "matrix"):
                gridc.set_cover(form, costs=[1, 1, 2])
        sets = [numpy.flatnonzero(row) for row in matrix]
        self.assertEqual(gridc.set_cover(sets, costs=[1, 1, 2]).chosen, [0, 1])
        for call in (
            lambda: gridc.set_cover({"A": [1, 2], "B": [1]}),
            lambda: gridc.set_cover([[0], [0]], costs={0: 9, 1: 1}),
            lambda: gridc.at_most([1, 2], 3, weights={1: 5, 2: 5}),
        ):
            with self.assertRaisesRegex(gridc.InputError, "found dict"):
                call()

    def test_emit_decode_and_check(self):
        model = gridc.emit("e.e", at_most=1, no_presolve=True)
        result = gridc.decode(model, "s SATISFIABLE\nv 1 0\n")
        self.assertEqual(result.grid, ["ene"])
        self.assertTrue(gridc.check("e.e", result).valid)
        self.assertFalse(gridc.check("e.e", ["e.e"]).valid)

    def test_an_encoding_holds_just_within_its_bound(self):
        literals, weights = [1, -2, 3, 4, 5], [2, 3, -1, 4, 2]
        encoding = gridc.at_most(literals, 5, weights=weights, groups=[[0, 1], [3, 4]])
        for signs in itertools.product((1, -1), repeat=len(literals)):
            units = [[sign * literal] for sign, literal in zip(signs, literals)]
            total = sum(weight for sign, weight in zip(signs, weights) if sign > 0)
            self.assertEqual(has_model(encoding.clauses + units), total <= 5)
        with self.assertRaises(gridc.InputError):
            gridc.at_most([2**32 + 1], 1)


class Control(unittest.TestCase):
    def test_ctrl_c_stops_a_solve_while_other_threads_run(self):
        """The other thread starts only once the solve has, and can run only without the lock."""
        sender = threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT])
        started = []

        def start_sender(*_):
            if not started:
                started.append(sender.start())

        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            gridc.solve(hard_map(), time_limit=0, progress=start_sender)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)

    def test_an_error_in_progress_stops_the_solve(self):
        with self.assertRaises(ZeroDivisionError):
            gridc.solve(hard_map(), time_limit=0, progress=lambda *_: 1 / 0)

    def test_it_imports_neither_numpy_nor_pulp(self):
        code = "import gridc, sys; sys.exit('numpy' in sys.modules or 'pulp' in sys.modules)"
        self.assertEqual(subprocess.call([sys.executable, "-c", code]), 0)


class Pulp(unittest.TestCase):
    def test_a_knapsack(self):
        problem = pulp.LpProblem("knapsack", pulp.LpMaximize)
        x = [pulp.LpVariable(f"take {i}", cat="Binary") for i in range(4)]
        problem += pulp.lpDot([6, 5, 4.5, 1], x) + 10
        problem += pulp.lpDot([5, 4, 3, 2], x) <= 7
        self.assertEqual(problem.solve(gridc.PulpSolver(timeLimit=5)), pulp.LpStatusOptimal)
        self.assertEqual([each.value() for each in x], [0, 1, 1, 0])
        self.assertEqual(pulp.value(problem.objective), 19.5)
        problem += pulp.lpSum(x) >= 3
        self.assertEqual(problem.solve(gridc.PulpSolver()), pulp.LpStatusInfeasible)

    def test_a_problem_without_an_objective_or_with_another_variable(self):
        problem = pulp.LpProblem("any")
        x = pulp.LpVariable("x", cat="Binary")
        problem += x >= 1
        problem.solve(gridc.PulpSolver())
        self.assertEqual(x.value(), 1)
        problem += pulp.LpVariable("litres", 0, 5) >= x
        with self.assertRaisesRegex(gridc.InputError, "litres"):
            problem.solve(gridc.PulpSolver())

    def test_a_slack_variable_is_refused_and_not_given_a_wrong_value(self):
        problem = pulp.LpProblem("slack")
        problem += pulp.LpVariable("x", cat="Binary") + pulp.LpVariable("spare", 0, 5) == 2
        with self.assertRaisesRegex(gridc.InputError, "spare"):
            problem.solve(gridc.PulpSolver())

    def test_names_large_numbers_constants_and_fixed_variables_survive(self):
        for name in ("1x", "a:b", "a*b", "RHS", "bound", "MARKER", "$a", "*a", "é"):
            problem = pulp.LpProblem("exact", pulp.LpMaximize)
            x, y = (pulp.LpVariable(each, cat="Binary") for each in (name, "y"))
            fixed = pulp.LpVariable("fixed", 2.5, 2.5)
            problem += x + 3 * y + 2 * fixed + 10
            problem += (10**13 + 1) * y <= 10**13, name
            problem += 0.3 * x >= 0.1 + 0.2
            solver = gridc.PulpSolver()
            problem.solve(solver)
            self.assertEqual([x.value(), y.value(), fixed.value()], [1, 0, 2.5])
            self.assertEqual(solver.result.objective, 16)


unittest.main()
