// GLPK against brute force where floating point is at its weakest, and within a scope's memory.
#include "backends/mip/glpk_guard.h"
#include "base/parallel.h"
#include "tests/support/program_cases.h"
#include "tests/unit.h"

#include <glpk.h>
#include <time.h>

#define MEGABYTE ((int64_t)1 << 20)

static bool has_thread_storage = true;
static atomic_int inside, visits;
static atomic_bool overlapped;

// Stands in for GLPK's own, to feign a build without thread-local storage.
const char *glp_config(const char *option) {
  return has_thread_storage ? option : NULL;
}

static bool run_glpk(const Problem *problem, Incumbent *incumbent, Error *error) {
  Settings settings = settings_default();
  settings.backend = "glpk";
  Plan plan;
  return plan_for_solving(&plan, &settings, &program_type, error) &&
         solve_with_mip(&(Task){problem, &plan, incumbent, NULL}, error);
}

TEST(numbers_of_any_size_give_the_true_optimum) {
  const Magnitudes sizes[] = {{3, 1},
                              {256, 1000},
                              {100000, 10},
                              {100000000, 10},
                              {10, 10000000},
                              {10, COST_MOST / 16},
                              {COST_MOST / 16, COST_MOST / 16}};
  Random random = {1};
  for (int32_t i = 0; i < test_scaled(2800); i++) {
    Problem problem = program_case(&random, sizes[(size_t)i % COUNT_OF(sizes)]);
    const Cost optimum = program_case_optimum(&problem.program);
    const Cost limit = i % 5 < 3 ? COST_INFINITE : cost_less(optimum, i % 5 - 3);
    Incumbent incumbent;
    incumbent_init(&incumbent, &problem, (Goal){.limit = limit});
    Error error;
    assert_true(run_glpk(&problem, &incumbent, &error));
    program_case_assert_sound(&incumbent, optimum);
    assert_true(incumbent_gap_closed(&incumbent));
    incumbent_free(&incumbent);
    problem_free(&problem);
  }
}

// Disjoint pairs, of which one each is needed: large, and solved by its root.
static Problem pairs(int32_t count) {
  Problem problem = {.type = &program_type, .limit = COST_INFINITE, .program = {0}};
  for (int32_t i = 0; i < 2 * count; i++) {
    program_term(&problem.program, program_column(&problem.program, (Column){.cost = 1 + i % 2}),
                 1);
    if (i % 2) {
      program_row(&problem.program, (Name){0}, AT_LEAST, 1);
    }
  }
  return problem;
}

typedef struct {
  Work work;
  ParallelFor loop;
  Problem problem;
  int32_t threads;
  atomic_int solved, starved;
} Crowd;

static void solve_one(ParallelFor *loop, Iteration iteration) {
  (void)iteration;
  Crowd *crowd = CONTAINER_OF(loop, Crowd, loop);
  Incumbent incumbent;
  incumbent_init(&incumbent, &crowd->problem, (Goal){.limit = COST_INFINITE});
  Error error;
  if (run_glpk(&crowd->problem, &incumbent, &error)) {
    crowd->solved += incumbent.lower == crowd->problem.program.row_count;
  } else {
    crowd->starved += error.kind == ERROR_MEMORY;
  }
  incumbent_free(&incumbent);
}

static bool solve_all(Work *work, Error *error) {
  (void)error;
  Crowd *crowd = CONTAINER_OF(work, Crowd, work);
  parallel_for(&crowd->loop, crowd->threads, crowd->threads);
  return true;
}

static void assert_crowd(int32_t threads, int64_t limit, int solved) {
  Crowd crowd = {{solve_all}, {.run = solve_one}, pairs(1500), .threads = threads};
  MemoryScope *scope = memory_scope_new(limit);
  assert_true(memory_scope_run(scope, &crowd.work, &(Error){0}));
  assert_int_equal(crowd.solved, solved);
  assert_int_equal(crowd.starved, threads - solved);
  assert_int_equal(memory_scope_used(scope), 0);
  memory_scope_free(scope);
  problem_free(&crowd.problem);
}

TEST(threads_share_the_memory_of_their_scope) {
  assert_crowd(1, 2 * MEGABYTE, 0);
  assert_crowd(1, 8 * MEGABYTE, 1);
  assert_crowd(4, 32 * MEGABYTE, 4);
}

typedef struct {
  Work work, guarded;
  GlpkGuard guard;
  int megabytes, attempts;
  int64_t charged;
} Allocation;

static bool allocate(Work *work, Error *error) {
  (void)error;
  Allocation *allocation = CONTAINER_OF(work, Allocation, guarded);
  allocation->attempts++;
  glp_alloc(allocation->megabytes, MEGABYTE);
  allocation->charged = memory_scope_used(memory_scope_current());
  return true;
}

static bool allocate_guarded(Work *work, Error *error) {
  Allocation *allocation = CONTAINER_OF(work, Allocation, work);
  allocation->guard = (GlpkGuard){.work = &allocation->guarded, .most_bytes = MEMORY_NO_LIMIT};
  return glpk_guard_run(&allocation->guard, error);
}

TEST(the_lease_grows_up_to_the_limit_and_is_charged) {
  MemoryScope *scope = memory_scope_new(32 * MEGABYTE);
  Allocation allocation = {{allocate_guarded}, {allocate}, .megabytes = 24};
  Error error;
  assert_true(memory_scope_run(scope, &allocation.work, &error));
  assert_true(allocation.attempts > 1);
  assert_in_range(allocation.charged, 24 * MEGABYTE, 32 * MEGABYTE);
  allocation.megabytes = 32;
  assert_false(memory_scope_run(scope, &allocation.work, &error));
  assert_int_equal(error.kind, ERROR_MEMORY);
  assert_int_equal(memory_scope_used(scope), 0);
  memory_scope_free(scope);
}

static bool linger(Work *work, Error *error) {
  (void)work;
  (void)error;
  if (++inside > 1) {
    overlapped = true;
  }
  nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
  inside--;
  visits++;
  return true;
}

static void visit(ParallelFor *loop, Iteration iteration) {
  (void)loop;
  (void)iteration;
  glpk_guard_run(&(GlpkGuard){.work = &(Work){linger}}, &(Error){0});
}

TEST(solves_take_turns_without_thread_local_storage) {
  has_thread_storage = false;
  parallel_for(&(ParallelFor){.run = visit}, 8, 4);
  has_thread_storage = true;
  assert_int_equal(visits, 8);
  assert_false(overlapped);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_of_any_size_give_the_true_optimum),
      cmocka_unit_test(threads_share_the_memory_of_their_scope),
      cmocka_unit_test(the_lease_grows_up_to_the_limit_and_is_charged),
      cmocka_unit_test(solves_take_turns_without_thread_local_storage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
