// GLPK allocates for itself and has no hook for that, only a limit in megabytes. So it gets a lease
// on the scope's memory. The lease grows with its use, which leaves the rest to other threads.
#include "backends/mip/glpk_guard.h"

#include <glpk.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define MEGABYTE ((int64_t)1 << 20)

typedef struct {
  Work work;
  GlpkGuard *guard;
  jmp_buf escape;
  char complaint[256];
} GlpkCall;

// Without thread-local storage, GLPK has one environment for the whole process.
static pthread_mutex_t shared_environment = PTHREAD_MUTEX_INITIALIZER;

static bool wait_for_turn(const Deadline *deadline) {
  while (pthread_mutex_trylock(&shared_environment) != 0) {
    if (deadline_passed(deadline)) {
      return false;
    }
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
  return true;
}

// Brings the lease as near to `bytes` as it can, and says whether it grew. An eighth of the room
// is left for what is allocated beside GLPK, such as the solutions that it finds.
static bool extend_lease(GlpkGuard *guard, int64_t bytes) {
  MemoryScope *scope = memory_scope_current();
  const int64_t wanted = MIN(bytes + MEGABYTE, MAX(guard->most_bytes, MEGABYTE)) - guard->lease;
  const int64_t room = memory_scope_room(scope), spare = room - room / 8 - guard->lease / 8;
  const int64_t more = MIN(wanted, spare) / MEGABYTE * MEGABYTE;
  if (more <= 0 || !memory_charge(scope, more)) {
    return false;
  }
  guard->lease += more;
  return true;
}

static void apply_lease(const GlpkGuard *guard) {
  glp_mem_limit((int)MIN(guard->lease / MEGABYTE, INT32_MAX));
}

void glpk_guard_renew(GlpkGuard *guard) {
  size_t peak = 0;
  glp_mem_usage(NULL, NULL, NULL, &peak);
  if (extend_lease(guard, (int64_t)(peak + peak / 2))) {
    apply_lease(guard);
  }
}

static int swallow_text(void *info, const char *text) {
  GlpkCall *attempt = info;
  // The last line of a fatal error only says where in GLPK it was noticed.
  if (!strstr(text, "Error detected in file")) {
    snprintf(attempt->complaint, sizeof attempt->complaint, "%.*s", (int)strcspn(text, "\n"), text);
  }
  return 1;
}

static void escape_from_error(void *info) {
  GlpkCall *attempt = info;
  longjmp(attempt->escape, 1);
}

static bool run_attempt(Work *work, Error *error) {
  GlpkCall *attempt = CONTAINER_OF(work, GlpkCall, work);
  if (glp_init_env() > 1) {
    memory_exhausted();
  }
  if (setjmp(attempt->escape)) {
    return strstr(attempt->complaint, "memory")
               ? FAIL(error, ERROR_MEMORY, "GLPK ran out of memory")
               : FAIL(error, ERROR_FAILURE, "GLPK failed: %s", attempt->complaint);
  }
  glp_term_hook(swallow_text, attempt);
  glp_error_hook(escape_from_error, attempt);
  apply_lease(attempt->guard);
  return attempt->guard->work->run(attempt->guard->work, error);
}

static bool run_with_growing_lease(GlpkGuard *guard, Error *error) {
  Error failure = {ERROR_MEMORY, "GLPK ran out of memory"};
  bool may_try = extend_lease(guard, guard->expected_bytes);
  while (may_try) {
    GlpkCall attempt = {.work = {run_attempt}, .guard = guard};
    const bool succeeded = memory_guard(&attempt.work, &failure);
    glp_free_env(); // frees all that this thread gave GLPK, even after an error
    if (succeeded) {
      return true;
    }
    may_try = strstr(attempt.complaint, "limit exceeded") && extend_lease(guard, 2 * guard->lease);
  }
  *error = failure;
  return false;
}

bool glpk_guard_run(GlpkGuard *guard, Error *error) {
  const bool takes_turns = !glp_config("TLS");
  if (takes_turns && !wait_for_turn(guard->deadline)) {
    return true;
  }
  const bool succeeded = run_with_growing_lease(guard, error);
  memory_charge(memory_scope_current(), -guard->lease);
  guard->lease = 0;
  if (takes_turns) {
    pthread_mutex_unlock(&shared_environment);
  }
  return succeeded;
}
