// A claim must be satisfiable exactly when a solution exists, whatever reductions it has accepted.
#include "backends/sat/solver.h"
#include "base/output.h"
#include "driver/proof/rup.h"
#include "encoders/cover/presolve.h"
#include "encoders/cut/presolve.h"
#include "tests/support/cover_cases.h"
#include "tests/support/program_cases.h"
#include "tests/support/reach_cases.h"
#include "tests/unit.h"

#include <string.h>

static Source source_of(char *text) {
  return (Source){.name = "text", .bytes = text, .size = strlen(text)};
}

static bool build(ProofClaim *claim, const Problem *problem, Cost bound, char *reductions) {
  const Source source = source_of(reductions);
  Error error;
  const bool built =
      claim_build(claim, problem, bound, (Reductions){&source, source_span(&source)}, NULL, &error);
  assert_true(built || error.kind == ERROR_INVALID);
  return built;
}

static bool accepts(const Problem *problem, Cost bound, char *reductions) {
  ProofClaim claim;
  const bool built = build(&claim, problem, bound, reductions);
  claim_free(&claim);
  return built;
}

// A refutation must also pass the checker.
static bool is_satisfiable(const Problem *problem, Cost bound, char *reductions) {
  ProofClaim claim;
  assert_true(build(&claim, problem, bound, reductions));
  Capture lemmas;
  capture_open(&lemmas);
  SatSolver *solver = sat_new(&(SatOptions){.lemmas = lemmas.stream});
  sat_sink(solver)->variable_count = claim.sink.variable_count;
  claim_replay(&claim, sat_sink(solver));
  const bool satisfiable = sat_solve(solver, NULL, 0, &(Error){0}) == SAT_SATISFIABLE;
  sat_free(solver);
  capture_close(&lemmas);
  const Source source = source_of(lemmas.text);
  assert_int_equal(rup_check(&claim, &source, &(Error){0}), !satisfiable);
  memory_free(lemmas.text);
  claim_free(&claim);
  return satisfiable;
}

static void assert_tight(const Problem *problem, Cost optimum, Presolve *presolve) {
  for (Cost bound = optimum - 1; bound <= optimum; bound++) {
    Capture reductions;
    capture_open(&reductions);
    if (presolve != NULL) {
      Presolved presolved;
      presolve(problem, &(PresolveOptions){bound, 1, NULL, reductions.stream}, &presolved);
      presolved_free(&presolved);
    }
    capture_close(&reductions);
    assert_int_equal(is_satisfiable(problem, bound, reductions.text), bound == optimum);
    memory_free(reductions.text);
  }
}

// Appends the line to the reductions if the checker takes it.
static bool offer(const Problem *problem, Cost bound, char **reductions, char *line) {
  char *longer = text_format("%s%s\n", *reductions, line);
  const bool accepted = accepts(problem, bound, longer);
  memory_free(accepted ? *reductions : longer);
  *reductions = accepted ? longer : *reductions;
  memory_free(line);
  return accepted;
}

TEST(set_cover_claims_are_tight) {
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(100); i++) {
    Problem problem = {
        .type = &set_cover_type, .limit = COST_INFINITE, .cover = case_small(&random)};
    const Cost optimum = case_optimum(&problem.cover);
    assert_tight(&problem, optimum, i % 3 > 0 ? cover_presolve : NULL);
    problem_free(&problem);
  }
}

static const Magnitudes sizes[] = {{1, 1}, {4, 9}, {100, 1000}, {COST_MOST / 16, COST_MOST / 16}};

TEST(program_claims_are_tight) {
  Random random = {5};
  for (int32_t i = 0; i < test_scaled(400); i++) {
    const Magnitudes most = sizes[(size_t)i % COUNT_OF(sizes)];
    Problem problem =
        i % 3 ? program_case(&random, most) : program_case_of_cover(&random, most.cost);
    const Cost optimum = program_case_optimum(&problem.program);
    claim_restate(&problem);
    if (optimum == COST_INFINITE) {
      assert_false(is_satisfiable(&problem, COST_INFINITE, (char[]){""}));
    } else {
      assert_tight(&problem, optimum, problem.type == &set_cover_type ? cover_presolve : NULL);
    }
    problem_free(&problem);
  }
}

static Digest claim_digest(const Problem *problem, Cost bound) {
  ProofClaim claim;
  assert_true(build(&claim, problem, bound, (char[]){""}));
  Hasher hasher;
  sha256_init(&hasher);
  hasher_add(&hasher, claim.literals.at, claim.literals.count);
  claim_free(&claim);
  return hasher_finish(&hasher);
}

// So many different sums that they are added in binary. The rows leave the objective one value.
TEST(a_sum_in_binary_is_tight_and_frozen) {
  Random random = {6};
  for (int32_t i = 0; i < test_scaled(6); i++) {
    Problem problem = {.type = &program_type, .limit = COST_INFINITE, .program = {0}};
    Cost optimum = 0;
    for (int32_t column = 0; column < 32; column++) {
      const Cost cost = (Cost)(random_next(&random) % (uint64_t)(COST_MOST >> (5 + i % 6 * 4)));
      const bool is_chosen = random_below(&random, 3) > 0;
      program_term(&problem.program, program_column(&problem.program, (Column){.cost = cost}), 1);
      program_row(&problem.program, (Name){0}, EQUAL, is_chosen);
      optimum += is_chosen ? cost : 0;
    }
    assert_tight(&problem, optimum, NULL);
    if (i == 0) {
      // In place of a stored proof, which would be large.
      assert_string_equal(claim_digest(&problem, optimum).hex,
                          "76cae2919c106d84f44f536c56475b402425e1743ae40a16b4d0b96be89f0a65");
    }
    problem_free(&problem);
  }
}

TEST(a_column_gives_way_only_to_one_that_costs_no_more) {
  Problem problem = {.type = &set_cover_type, .cover = case_listed((int32_t[]){0, 1, -1}, 3, 2)};
  const Digest plain = claim_fingerprint(&problem);
  problem.cover.costs = CLONE(Cost, ((Cost[]){1, 1}), 2);
  assert_int_equal(claim_version(&problem), 1);
  assert_string_equal(claim_fingerprint(&problem).hex, plain.hex);
  problem.cover.costs[1] += (Cost)1 << 32;
  assert_int_equal(claim_version(&problem), 2);
  assert_string_not_equal(claim_fingerprint(&problem).hex, plain.hex);
  assert_true(accepts(&problem, 0, (char[]){"drop-column 1 0"}));
  assert_false(accepts(&problem, 0, (char[]){"drop-column 0 1"}));
  problem_free(&problem);
}

TEST(no_accepted_reduction_changes_a_covers_optimum) {
  static const char *const rules[] = {"drop-row", "drop-column", "force", "drop-unused"};
  Random random = {2};
  int32_t accepted = 0;
  for (int32_t i = 0; i < test_scaled(100); i++) {
    Problem problem = {
        .type = &set_cover_type, .limit = COST_INFINITE, .cover = case_sets(&random, 6, 6, 3)};
    const Cost optimum = case_optimum(&problem.cover);
    char *reductions = text_format("%s", "");
    for (int32_t tries = 0; tries < 40; tries++) {
      const int32_t rule = random_below(&random, 4), first = random_below(&random, 7);
      accepted +=
          offer(&problem, optimum, &reductions,
                rule == 3 ? text_format("%s %d", rules[rule], first)
                          : text_format("%s %d %d", rules[rule], first, random_below(&random, 7)));
      assert_true(tries % 8 > 0 || is_satisfiable(&problem, optimum, reductions));
    }
    assert_true(is_satisfiable(&problem, optimum, reductions));
    assert_false(is_satisfiable(&problem, optimum - 1, reductions));
    memory_free(reductions);
    problem_free(&problem);
  }
  assert_true(accepted > test_scaled(100));
}

static Problem random_graph(Random *random, int32_t vertices, int32_t edges) {
  const bool parts_two = random_below(random, 3) == 0;
  const GraphCut graph = {.vertex_count = vertices,
                          .edge_count = edges,
                          .edges = NEW(Edge, edges),
                          .vertex_at = NEW(Point, vertices),
                          .source = parts_two ? vertices - 1 : NO_VERTEX,
                          .sink = parts_two ? 0 : NO_VERTEX};
  for (int32_t i = 0; i < edges; i++) {
    const int32_t from = random_below(random, vertices);
    graph.edges[i] = (Edge){from, (from + 1 + random_below(random, vertices - 1)) % vertices};
    graph.vertex_at[from] = (Point){from % 3, from / 3};
  }
  return (Problem){.type = &graph_cut_type, .limit = COST_INFINITE, .cut = graph};
}

static Cost least_cut(const GraphCut *graph) {
  Cost least = COST_INFINITE;
  for (int32_t sides = 1; sides < (1 << graph->vertex_count) - 1; sides++) {
    int32_t size = 0;
    for (int32_t i = 0; i < graph->edge_count; i++) {
      size += (sides >> graph->edges[i].from ^ sides >> graph->edges[i].to) & 1;
    }
    if (graph->sink == NO_VERTEX || ((sides >> graph->source ^ sides >> graph->sink) & 1)) {
      least = MIN(least, size);
    }
  }
  return least;
}

TEST(graph_cut_claims_are_tight) {
  Random random = {3};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    const int32_t vertices = 2 + random_below(&random, 7);
    Problem problem = random_graph(&random, vertices, random_below(&random, 4 * vertices));
    assert_tight(&problem, least_cut(&problem.cut), i % 3 > 0 ? cut_presolve : NULL);
    problem_free(&problem);
  }
}

TEST(no_accepted_merge_loses_a_small_cut) {
  Random random = {4};
  int32_t accepted = 0;
  for (int32_t i = 0; i < test_scaled(100); i++) {
    Problem problem = random_graph(&random, 3, 4);
    const Cost optimum = least_cut(&problem.cut);
    char *reductions = text_format("%s", "");
    for (int32_t tries = 0; tries < 150; tries++) {
      Capture line;
      capture_open(&line);
      const int32_t from = random_below(&random, 3);
      fprintf(line.stream, "merge %d %d", from, (from + 1) % 3);
      for (int32_t words = random_below(&random, 5); words > 0; words--) {
        fputs(random_below(&random, 4) > 0 ? " :" : "", line.stream);
        fprintf(line.stream, " %d", random_below(&random, 4));
      }
      capture_close(&line);
      accepted += offer(&problem, optimum, &reductions, line.text);
    }
    assert_true(is_satisfiable(&problem, optimum, reductions));
    memory_free(reductions);
    problem_free(&problem);
  }
  assert_true(accepted > test_scaled(20));
}

TEST(timed_reachability_claims_are_tight) {
  Random random = {5};
  for (int32_t i = 0; i < test_scaled(200); i++) {
    Problem problem = reach_case(&random, 1 + i % 6, 1 + i % 5, 9);
    const Cost optimum = reach_case_optimum(&problem.reach);
    if (optimum == COST_INFINITE) {
      assert_false(is_satisfiable(&problem, COST_INFINITE, (char[]){""}));
    } else {
      assert_tight(&problem, optimum, NULL);
    }
    assert_false(accepts(&problem, 3, (char[]){"merge 0 1\n"}));
    problem_free(&problem);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(set_cover_claims_are_tight),
      cmocka_unit_test(program_claims_are_tight),
      cmocka_unit_test(a_sum_in_binary_is_tight_and_frozen),
      cmocka_unit_test(a_column_gives_way_only_to_one_that_costs_no_more),
      cmocka_unit_test(no_accepted_reduction_changes_a_covers_optimum),
      cmocka_unit_test(graph_cut_claims_are_tight),
      cmocka_unit_test(no_accepted_merge_loses_a_small_cut),
      cmocka_unit_test(timed_reachability_claims_are_tight),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
