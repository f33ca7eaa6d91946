// Runs come in a shuffled order, so the pace so far is a fair estimate of the time left.
#include "lab/bench/progress.h"

#include "base/deadline.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

static double interval(const ProgressMeter *progress) {
  return progress->on_terminal ? 0.1 : 60;
}

ProgressMeter progress_start(const char *noun, size_t total, size_t resumed, bool quiet) {
  ProgressMeter progress = {noun, total, resumed, isatty(STDERR_FILENO), quiet, clock_seconds(), 0};
  progress.next_showing = progress.on_terminal ? 0 : progress.start + interval(&progress);
  return progress;
}

void progress_show(ProgressMeter *progress, size_t finished) {
  const double now = clock_seconds();
  if (progress->quiet || now < progress->next_showing) {
    return;
  }
  progress->next_showing = now + interval(progress);
  const size_t done = progress->resumed + finished;
  char bar[BAR_WIDTH + 1] = {0};
  for (size_t i = 0; i < BAR_WIDTH; i++) {
    bar[i] = i < BAR_WIDTH * done / progress->total ? '#' : '.';
  }
  char left[48] = "";
  if (finished > 0) {
    const long seconds =
        lround(ceil((now - progress->start) / (double)finished * (double)(progress->total - done)));
    snprintf(left, sizeof left, ", %ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60,
             seconds % 60);
  }
  fprintf(stderr, progress->on_terminal ? "\r[%s] %zu/%zu %s%s\033[K" : "[%s] %zu/%zu %s%s\n", bar,
          done, progress->total, progress->noun, left);
}

void progress_clear(ProgressMeter *progress) {
  if (progress->on_terminal && !progress->quiet) {
    fputs("\r\033[K", stderr);
    progress->next_showing = 0;
  }
}
