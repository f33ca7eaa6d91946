// An external solve that runs out of memory, at each of its requests in turn.
#include "driver/model.h"
#include "driver/task.h"
#include "frontends/frontend.h"
#include "tests/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  Work work;
  Task task;
} Attempt;

static bool attempt_solve(Work *work, Error *error) {
  return solve_with_external(&CONTAINER_OF(work, Attempt, work)->task, error);
}

static int open_descriptors(void) {
  int count = 0;
  for (int descriptor = 0; descriptor < 256; descriptor++) {
    count += fcntl(descriptor, F_GETFD) >= 0;
  }
  return count;
}

// Returns whether the request was reached.
static bool fail_request(const Problem *problem, const Plan *plan, int64_t ordinal) {
  char folder[] = "/tmp/gridc-test-XXXXXX";
  assert_non_null(mkdtemp(folder));
  setenv("TMPDIR", folder, true);
  const int descriptors = open_descriptors();
  const Deadline deadline = deadline_in(600, NULL);
  Incumbent incumbent;
  incumbent_init(&incumbent, problem, (Goal){.limit = COST_INFINITE});
  Attempt attempt = {
      {attempt_solve},
      {.problem = problem, .plan = plan, .incumbent = &incumbent, .deadline = &deadline}};
  MemoryScope *scope = memory_scope_new(MEMORY_NO_LIMIT);
  memory_scope_fail_request(scope, ordinal);
  Error error = {0};
  const bool solved = memory_scope_run(scope, &attempt.work, &error);
  const bool reached = !memory_scope_failure_is_pending(scope);
  assert_true(reached ? !solved && error.kind == ERROR_MEMORY : solved && incumbent.lower == 1);
  incumbent_free(&incumbent);
  memory_scope_free(scope);
  assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
  assert_int_equal(open_descriptors(), descriptors);
  assert_int_equal(rmdir(folder), 0);
  return reached;
}

TEST(lack_of_memory_leaves_no_process_descriptor_or_file) {
  Source source = source_from_bytes("map", "e.e\n", 4);
  Error error;
  Puzzle *puzzle = puzzle_parse(NULL, &source, &(PuzzleOptions){0}, &error);
  Settings settings = settings_default();
  settings.solver = "sh -c 'echo s OPTIMUM FOUND; echo v 1' {model}";
  settings.format = "wcnf";
  settings.presolve = false;
  Plan plan;
  Problem problem;
  assert_true(plan_for_solving(&plan, &settings, puzzle->frontend->problem, &error));
  puzzle->frontend->lower(puzzle, &problem);
  int64_t ordinal = 1;
  while (fail_request(&problem, &plan, ordinal)) {
    ordinal++;
  }
  assert_true(ordinal > 20);
  problem_free(&problem);
  puzzle_free(puzzle);
  source_free(&source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lack_of_memory_leaves_no_process_descriptor_or_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
