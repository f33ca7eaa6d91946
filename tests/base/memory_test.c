#include "base/memory.h"
#include "base/output.h"
#include "base/parallel.h"
#include "tests/unit.h"

static bool take_and_run_out(Work *work, Error *error) {
  (void)work, (void)error;
  Capture left_open;
  capture_open(&left_open);
  memory_scope_new(MEMORY_NO_LIMIT);
  for (int32_t i = 0; i < 1000000; i++) {
    NEW(char, 100)[99] = 1;
  }
  return true;
}

// The leak checker sees the rest.
TEST(a_scope_holds_its_limit_and_frees_what_unwinding_left) {
  enum { LIMIT = 100000 };
  MemoryScope *scope = memory_scope_new(LIMIT);
  Error error = {0};
  assert_false(memory_scope_run(scope, &(Work){take_and_run_out}, &error));
  assert_int_equal(error.kind, ERROR_MEMORY);
  assert_in_range(memory_scope_used(scope), LIMIT - 200, LIMIT);
  memory_scope_free(scope);
}

typedef struct {
  Work work;
  char *outer_block;
} Growing;

static bool grow_and_run_out(Work *work, Error *error) {
  Growing *growing = CONTAINER_OF(work, Growing, work);
  growing->outer_block = RESIZE(char, growing->outer_block, 5000);
  return take_and_run_out(work, error);
}

static bool outlive_an_inner_scope(Work *work, Error *error) {
  (void)work;
  Growing growing = {{grow_and_run_out}, NEW(char, 1)};
  assert_false(memory_run_apart(&growing.work, error));
  growing.outer_block[4999] = 1;
  assert_in_range(memory_scope_used(memory_scope_current()), 5000, 5100);
  memory_free(growing.outer_block);
  return true;
}

TEST(an_outer_limit_binds_and_a_block_that_grows_stays_in_its_scope) {
  MemoryScope *scope = memory_scope_new(100000);
  assert_true(memory_scope_run(scope, &(Work){outlive_an_inner_scope}, &(Error){0}));
  assert_int_equal(memory_scope_used(scope), 0);
  memory_scope_free(scope);
}

// The first iteration ends only when it is cancelled.
static void wait_or_run_out(ParallelFor *loop, Iteration iteration) {
  while (iteration.index == 0 && !deadline_passed(loop->cancelled_on_failure)) {
  }
  memory_free(RESIZE(int64_t, NULL, iteration.index == 0 ? 1 : SIZE_MAX / 4));
}

static bool run_loop(Work *work, Error *error) {
  (void)work, (void)error;
  parallel_for_phases(&(ParallelFor){wait_or_run_out, &(Deadline){0}}, 2, 3, 3);
  return true;
}

TEST(an_iteration_that_runs_out_of_memory_cancels_the_others) {
  Error error = {0};
  assert_false(memory_run_apart(&(Work){run_loop}, &error));
  assert_int_equal(error.kind, ERROR_MEMORY);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_scope_holds_its_limit_and_frees_what_unwinding_left),
      cmocka_unit_test(an_outer_limit_binds_and_a_block_that_grows_stays_in_its_scope),
      cmocka_unit_test(an_iteration_that_runs_out_of_memory_cancels_the_others),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
