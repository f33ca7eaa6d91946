// A progress bar on standard error, or a line each minute where that is no terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *noun; // what is counted
  size_t total;
  size_t resumed; // finished before the start
  bool on_terminal, quiet;
  double start, next_showing;
} ProgressMeter;

ProgressMeter progress_start(const char *noun, size_t total, size_t resumed, bool quiet);

// `finished` counts from the start. Cheap when there is nothing to show.
void progress_show(ProgressMeter *progress, size_t finished);

// Makes room for other output.
void progress_clear(ProgressMeter *progress);
