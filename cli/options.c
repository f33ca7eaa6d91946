#include "cli/options.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <string.h>

const Option option_output = {"output", .kind = OPTION_OUTPUT, .value_name = "FILE", .letter = 'o',
                              .help = "write to this file"};
const Option option_json = {"json", .kind = OPTION_FLAG,
                            .help = "print one JSON object as the result"};
const Option option_quiet = {
    .name = "quiet", .letter = 'q', .help = "print no summary, warnings or progress"};
const Option option_verbose = {
    .name = "verbose", .letter = 'v', .help = "add each stage's sizes and times to the summary"};
const Option option_host = {"host", .kind = OPTION_TEXT, .value_name = "HOST",
                            .fallback = "127.0.0.1", .help = "the service's address"};
const Option option_record = {"record", .kind = OPTION_OUTPUT, .value_name = "FILE",
                              .help = "keep a record of the game in this file"};

const Option *const report_options[] = {&option_json, &option_quiet, &option_verbose, NULL};

typedef struct {
  Work work;
  const Arguments *arguments;
  ExitCode (*run)(const Arguments *arguments, Error *error);
  ExitCode code;
} LimitedRun;

static bool run_limited(Work *work, Error *error) {
  LimitedRun *limited = CONTAINER_OF(work, LimitedRun, work);
  limited->code = limited->run(limited->arguments, error);
  return true;
}

ExitCode run_within_memory_limit(ExitCode (*run)(const Arguments *arguments, Error *error),
                                 const Arguments *arguments, double allowance, Error *error) {
  if (!arguments_has(arguments, &option_memory_limit)) {
    return run(arguments, error);
  }
#ifdef __GLIBC__
  // Otherwise the allocator keeps what has been freed, and apart for each thread.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  mallopt(M_ARENA_MAX, 1);
#endif
  const int64_t bytes = arguments_integer(arguments, &option_memory_limit) << 20;
  MemoryScope *scope = memory_scope_new((int64_t)((double)bytes * allowance));
  LimitedRun limited = {{run_limited}, arguments, run, EXIT_FAILED};
  memory_scope_run(scope, &limited.work, error);
  memory_scope_free(scope);
  return limited.code;
}
