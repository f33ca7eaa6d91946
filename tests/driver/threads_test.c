// Solves on several threads at once, of which some are cancelled and some run out of memory.
#include "base/parallel.h"
#include "driver/solve.h"
#include "tests/support/sample_puzzles.h"
#include "tests/unit.h"

enum { SOLVES = 108 };
typedef enum { FATE_PLAIN, FATE_CANCELLED, FATE_STARVED, FATE_COUNT } Fate;

typedef struct {
  ParallelFor loop;
  Puzzle *puzzles[SAMPLE_PUZZLE_COUNT];
  Result results[SOLVES];
} Batch;

static size_t sample_of(int32_t index) {
  return (size_t)index % SAMPLE_PUZZLE_COUNT;
}

static Fate fate_of(int32_t index) {
  return (Fate)(index / SAMPLE_PUZZLE_COUNT % FATE_COUNT);
}

static void solve_one(ParallelFor *loop, Iteration iteration) {
  static const char *const backends[] = {"auto", "picosat", "glpk"};
  Batch *batch = CONTAINER_OF(loop, Batch, loop);
  const int32_t index = iteration.index;
  Settings settings = settings_default();
  settings.backend =
      backends[(size_t)index / SAMPLE_PUZZLE_COUNT / FATE_COUNT % COUNT_OF(backends)];
  settings.presolve = false;
  settings.caps_memory = fate_of(index) == FATE_STARVED;
  settings.memory_limit = settings.caps_memory ? 1000 : settings.memory_limit;
  const Deadline deadline = {.cancelled = fate_of(index) == FATE_CANCELLED};
  solve_puzzle(batch->puzzles[sample_of(index)], &settings, &deadline, NULL, &batch->results[index],
               &(Error){0});
}

TEST(a_solve_that_is_cancelled_or_starved_harms_no_other) {
  Batch *batch = NEW(Batch, 1);
  batch->loop.run = solve_one;
  for (size_t i = 0; i < SAMPLE_PUZZLE_COUNT; i++) {
    batch->puzzles[i] = sample_puzzle(i);
  }
  parallel_for(&batch->loop, SOLVES, 6);
  for (int32_t i = 0; i < SOLVES; i++) {
    Result *result = &batch->results[i];
    assert_int_equal(result->failure.kind, fate_of(i) == FATE_STARVED ? ERROR_MEMORY : ERROR_NONE);
    assert_int_equal(result->status == STATUS_OPTIMAL, fate_of(i) == FATE_PLAIN);
    assert_true(fate_of(i) != FATE_PLAIN ||
                result->objective == sample_optimum(batch->puzzles[sample_of(i)]));
    result_free(result);
  }
  for (size_t i = 0; i < SAMPLE_PUZZLE_COUNT; i++) {
    puzzle_free(batch->puzzles[i]);
  }
  memory_free(batch);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_solve_that_is_cancelled_or_starved_harms_no_other),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
