// The proof is made in memory. The folder is touched only once all three files are whole.
#include "driver/proof/proof.h"

#include "base/worker.h"
#include "driver/proof/folder.h"
#include "driver/proof/prove.h"

#define POLL_SECONDS 0.02
#define GRACE_SECONDS 0.1

typedef struct {
  Work work;
  const Puzzle *puzzle;
  ProofRequest request;
  const Deadline *deadline;
  Capture files[PROOF_FILE_COUNT];
} ProofAttempt;

static bool run_attempt(Work *work, Error *error) {
  ProofAttempt *attempt = CONTAINER_OF(work, ProofAttempt, work);
  return proof_make(attempt->puzzle, &attempt->request, attempt->deadline, attempt->files, error);
}

static Cost bound_to_refute(const Result *result) {
  if (result->status == STATUS_OPTIMAL) {
    return result->objective - 1;
  }
  return result->status == STATUS_REFUTED ? result->at_most : COST_INFINITE;
}

static bool await(Worker *worker, const Deadline *deadline, void (*overdue)(void), Error *error) {
  while (!deadline_passed(deadline) && !worker_wait(worker, POLL_SECONDS)) {
  }
  if (overdue && !worker_wait(worker, GRACE_SECONDS)) {
    overdue();
  }
  return worker_join(worker, error);
}

bool proof_write(const char *folder, const Puzzle *puzzle, const Settings *settings,
                 const Result *result, const Deadline *deadline, void (*overdue)(void),
                 bool *timed_out, Error *error) {
  *timed_out = false;
  if (!proof_folder_is_usable(folder, error)) {
    return false;
  }
  ProofAttempt attempt = {.work = {run_attempt},
                          .puzzle = puzzle,
                          .request = {bound_to_refute(result), settings->presolve,
                                      settings->memory_limit, settings->seed},
                          .deadline = deadline};
  MemoryScope *scope = memory_scope_new(MEMORY_NO_LIMIT);
  Worker worker;
  const bool made = worker_start(&worker, scope, &attempt.work, error) &&
                    await(&worker, deadline, overdue, error);
  *timed_out = !made && deadline_passed(deadline);
  const bool written = made && proof_folder_fill(folder, attempt.files, error);
  memory_scope_free(scope);
  return written || *timed_out;
}
