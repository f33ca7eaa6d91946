// The proof is made in memory, on a thread that is left behind if it overruns the deadline. Only
// the calling thread touches the folder, and only once all three files are whole.
#include "driver/proof/proof.h"

#include "base/thread.h"
#include "driver/proof/folder.h"
#include "driver/proof/prove.h"

#include <time.h>

typedef struct {
  Work thread, proving;
  Puzzle *puzzle;
  ProofRequest request;
  Deadline deadline; // cancelled when the caller's passes
  Capture files[PROOF_FILE_COUNT];
  bool made;
  Error error;
  atomic_bool done; // from then on, the three above may be read
  _Atomic int32_t holders;
} Attempt;

static void attempt_release(Attempt *attempt) {
  if (atomic_fetch_sub(&attempt->holders, 1) > 1) {
    return;
  }
  for (ProofFile file = 0; file < PROOF_FILE_COUNT; file++) {
    if (attempt->files[file].stream != NULL) { // memory ran out
      fclose(attempt->files[file].stream);
    }
    memory_free(attempt->files[file].text);
  }
  puzzle_release(attempt->puzzle);
  memory_free(attempt);
}

static bool run_proving(Work *work, Error *error) {
  Attempt *attempt = CONTAINER_OF(work, Attempt, proving);
  return proof_make(attempt->puzzle, &attempt->request, &attempt->deadline, attempt->files, error);
}

static bool run_thread(Work *work, Error *error) {
  (void)error;
  Attempt *attempt = CONTAINER_OF(work, Attempt, thread);
  attempt->made = memory_guard(&attempt->proving, &attempt->error);
  attempt->done = true;
  attempt_release(attempt);
  return true;
}

static int32_t bound_to_refute(const Result *result) {
  if (result->status == STATUS_OPTIMAL) {
    return result->answer.count - 1;
  }
  return result->status == STATUS_REFUTED ? result->at_most : UNBOUNDED;
}

static bool finish(Attempt *attempt, const char *folder, const Deadline *deadline, bool *timed_out,
                   Error *error) {
  while (!attempt->done && !deadline_passed(deadline)) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
  attempt->deadline.cancelled = true;
  if (attempt->done && attempt->made) {
    return proof_folder_fill(folder, attempt->files, error);
  }
  *timed_out = deadline_passed(deadline);
  if (!*timed_out) {
    *error = attempt->error;
  }
  return *timed_out;
}

bool proof_write(const char *folder, Puzzle *puzzle, const Settings *settings, const Result *result,
                 const Deadline *deadline, bool *timed_out, Error *error) {
  *timed_out = false;
  if (!proof_folder_is_usable(folder, error)) {
    return false;
  }
  Attempt *attempt = NEW(Attempt, 1);
  attempt->thread.run = run_thread;
  attempt->proving.run = run_proving;
  attempt->puzzle = puzzle_hold(puzzle);
  attempt->request = (ProofRequest){bound_to_refute(result), settings->presolve,
                                    settings->memory_limit, settings->seed};
  attempt->holders = 2;
  const bool started = thread_start_detached(&attempt->thread, error);
  attempt->holders -= !started;
  const bool finished = started && finish(attempt, folder, deadline, timed_out, error);
  attempt_release(attempt);
  return finished;
}
