#include "core/deadline.h"

#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <time.h>

static atomic_bool interrupted;

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Deadline deadline_in(double seconds, const Deadline *parent) {
  return (Deadline){.at = seconds == 0 ? 0 : clock_seconds() + seconds, .parent = parent};
}

double deadline_remaining(const Deadline *deadline) {
  double first = INFINITY;
  for (; deadline; deadline = deadline->parent) {
    if (deadline->cancelled) {
      return 0;
    }
    if (deadline->at != 0 && deadline->at < first) {
      first = deadline->at;
    }
  }
  if (interrupted) {
    return 0;
  }
  return isinf(first) ? first : fmax(0, first - clock_seconds());
}

bool deadline_passed(const Deadline *deadline) {
  return deadline_remaining(deadline) == 0;
}

static void note_interrupt(int signal) {
  (void)signal;
  interrupted = true;
}

void interrupt_catch(void) {
  const struct sigaction action = {.sa_handler = note_interrupt};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // as under nohup
    sigaction(SIGHUP, &action, NULL);
  }
}

bool interrupt_received(void) {
  return interrupted;
}
