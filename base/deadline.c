#include "base/deadline.h"

#include <math.h>
#include <stddef.h>
#include <time.h>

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
  return isinf(first) ? first : fmax(0, first - clock_seconds());
}

bool deadline_passed(const Deadline *deadline) {
  return deadline_remaining(deadline) == 0;
}
