// One thread sleeps in poll() on every job's pipes. They close as the job exits, so its successor
// starts at once. A job past its limit and a margin gets SIGTERM, and later SIGKILL.
#include "lab/bench/pool.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define GRACE_SECONDS 1.0
#define TICK_MILLISECONDS 100

enum { OUTPUT, ERRORS, STREAM_COUNT };

typedef struct {
  bool busy, overstayed;
  size_t job;
  Process process;
  struct pollfd *pipes; // STREAM_COUNT of them; one that is closed is negative
  Capture printed[STREAM_COUNT];
  double start;
} Slot;

// On Linux a child's peak memory starts from its parent's, so make ours as low as it can be.
static void forget_peak_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  FILE *control = fopen("/proc/self/clear_refs", "w");
  if (control) {
    fputs("5", control);
    fclose(control);
  }
}

static void close_pipe(struct pollfd *pipe) {
  if (pipe->fd >= 0) {
    close(pipe->fd);
  }
  pipe->fd = -1;
}

static bool start(ProcessPool *pool, Slot *slot, size_t job, Error *error) {
  *slot = (Slot){.busy = true, .job = job, .pipes = slot->pipes};
  int inlets[STREAM_COUNT];
  bool started = true;
  for (int i = 0; i < STREAM_COUNT; i++) {
    int ends[2] = {-1, -1};
    started = started && (pipe(ends) == 0 ||
                          FAIL(error, ERROR_FAILURE, "cannot make a pipe: %s", strerror(errno)));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    slot->pipes[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    inlets[i] = ends[1];
    capture_open(&slot->printed[i]);
  }
  CommandLine line = {0};
  pool->command(pool, job, &line);
  forget_peak_memory();
  slot->start = clock_seconds();
  const ProcessSetup setup = {.output = inlets[OUTPUT], .errors = inlets[ERRORS]};
  started = started && process_start(&slot->process, &line, &setup, error);
  close(inlets[OUTPUT]);
  close(inlets[ERRORS]);
  command_line_free(&line);
  return started;
}

static void drain(Slot *slot) {
  for (int i = 0; i < STREAM_COUNT; i++) {
    char bytes[1 << 14];
    ssize_t size = 1;
    while (slot->pipes[i].fd >= 0 && (size = read(slot->pipes[i].fd, bytes, sizeof bytes)) > 0) {
      fwrite(bytes, 1, (size_t)size, slot->printed[i].stream);
    }
    if (size == 0) {
      close_pipe(&slot->pipes[i]);
    }
  }
}

static bool has_ended(const ProcessPool *pool, Slot *slot) {
  drain(slot);
  const double overdue = clock_seconds() - slot->start - 1.05 * pool->time_limit - GRACE_SECONDS;
  if (pool->time_limit > 0 && overdue > 0) {
    process_signal(&slot->process, overdue > GRACE_SECONDS ? SIGKILL : SIGTERM);
    slot->overstayed = true;
  }
  const bool exiting = slot->pipes[OUTPUT].fd < 0 && slot->pipes[ERRORS].fd < 0;
  const Deadline soon = deadline_in(GRACE_SECONDS, interrupt_deadline());
  return exiting ? process_wait(&slot->process, &soon) : process_ended(&slot->process);
}

// Frees the slot of a job that has ended, and tells the pool of it if `report`.
static bool retire(ProcessPool *pool, Slot *slot, bool report, Error *error) {
  const double seconds = clock_seconds() - slot->start;
  drain(slot);
  for (int i = 0; i < STREAM_COUNT; i++) {
    close_pipe(&slot->pipes[i]);
    capture_close(&slot->printed[i]);
  }
  const JobEnd end = {slot->process, slot->printed[OUTPUT].text, slot->printed[ERRORS].text,
                      seconds, slot->overstayed};
  const bool finished = !report || pool->finish(pool, slot->job, &end, error);
  memory_free(slot->printed[OUTPUT].text);
  memory_free(slot->printed[ERRORS].text);
  slot->busy = false;
  return finished;
}

// SIGTERM first, so that a job can end the solver that it started.
static void abandon(ProcessPool *pool, Slot *slots) {
  for (size_t i = 0; i < pool->width; i++) {
    process_signal(&slots[i].process, SIGTERM);
  }
  const double end = clock_seconds() + GRACE_SECONDS;
  for (size_t i = 0; i < pool->width; i++) {
    while (!process_ended(&slots[i].process) && clock_seconds() < end) {
      poll(slots[i].pipes, STREAM_COUNT, 1);
      drain(&slots[i]);
    }
    process_kill(&slots[i].process);
    if (slots[i].busy) {
      retire(pool, &slots[i], false, NULL);
    }
  }
}

// A wide pool needs more descriptors than the usual soft limit allows.
static void allow_descriptors(size_t width) {
  const rlim_t needed = (STREAM_COUNT + 1) * width + 32;
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < needed) {
    limit.rlim_cur = MIN(needed, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

bool pool_run(ProcessPool *pool, Error *error) {
  allow_descriptors(pool->width);
  Slot *slots = NEW(Slot, pool->width);
  struct pollfd *pipes = NEW(struct pollfd, pool->width * STREAM_COUNT);
  for (size_t i = 0; i < pool->width * STREAM_COUNT; i++) {
    pipes[i].fd = -1;
    slots[i / STREAM_COUNT].pipes = &pipes[i - i % STREAM_COUNT];
  }
  size_t started = 0;
  size_t finished = 0;
  bool fine = true;
  while (fine && finished < pool->job_count && !interrupt_received()) {
    for (size_t i = 0; fine && i < pool->width && started < pool->job_count; i++) {
      fine = slots[i].busy || start(pool, &slots[i], started++, error);
    }
    progress_show(&pool->progress, finished);
    poll(pipes, (nfds_t)(pool->width * STREAM_COUNT), TICK_MILLISECONDS);
    for (size_t i = 0; fine && i < pool->width; i++) {
      if (slots[i].busy && has_ended(pool, &slots[i])) {
        // A scheduler signals every process, and a job that it cut short has no true result.
        fine = retire(pool, &slots[i], !interrupt_received(), error);
        finished++;
      }
    }
  }
  progress_clear(&pool->progress);
  abandon(pool, slots);
  memory_free(pipes);
  memory_free(slots);
  return fine;
}
