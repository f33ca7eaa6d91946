// gridc size: counts the variables, constraints and literals of a model without solving it.
#include "base/interrupt.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"
#include "driver/solve.h"
#include "driver/task.h"
#include "lab/bench/sizing.h"

#include <inttypes.h>

typedef struct {
  Work work;
  const Puzzle *puzzle;
  Plan plan;
  const Deadline *deadline;
  Result result;
} SizeCount;

static bool run_count(Work *work, Error *error) {
  SizeCount *count = CONTAINER_OF(work, SizeCount, work);
  return size_model(count->puzzle, &count->plan, count->deadline, &count->result, error);
}

static void print_size(const Scale *scale, const Result *result) {
  const ModelSize *size = &result->statistics.model;
  printf("%" PRId64 " variables, %" PRId64 " constraints, %" PRId64 " literals", size->variables,
         size->constraints, size->literals);
  if (result->at_most != COST_INFINITE) {
    printf(", for at %s", scale_limit_text(scale, result->at_most).text);
  }
  putchar('\n');
}

static ExitCode show_size(const Arguments *arguments, SizeCount *count, Error *error) {
  Result *result = &count->result;
  const bool counted = memory_guard(&count->work, &result->failure);
  if (arguments_has(arguments, &option_json)) {
    show_result_json(result, count->puzzle, stdout);
  } else if (result->statistics.has_model) {
    print_size(&count->puzzle->scale, result);
  }
  if (!counted) {
    *error = result->failure;
    return exit_for(error);
  }
  if (!result->statistics.has_model) {
    error_set(error, ERROR_FAILURE, "time ran out before the model was counted");
    return EXIT_UNKNOWN;
  }
  return EXIT_OK;
}

static ExitCode size(const Arguments *arguments, Error *error) {
  Settings settings;
  if (!settings_from_options(&arguments->given, &settings, error)) {
    return exit_for(error);
  }
  if (!settings.backend && !settings.solver && !settings.encoding) {
    settings.backend = backend_for(MODEL_CNF)->name;
  }
  settings.assist = settings.assist == ASSIST_DEFAULT ? ASSIST_NONE : settings.assist;
  Puzzle *puzzle = input_load_puzzle(arguments, error);
  const Deadline deadline = deadline_in(settings.time_limit, interrupt_deadline());
  SizeCount count = {{run_count},
                     puzzle,
                     .deadline = &deadline,
                     .result = {.lower_bound = COST_INFINITE, .at_most = COST_INFINITE}};
  const bool planned = puzzle && solve_resolve_question(puzzle, &settings, &deadline, error) &&
                       plan_for_sizing(&count.plan, &settings, puzzle->frontend->problem, error);
  const ExitCode code = planned ? show_size(arguments, &count, error) : exit_for(error);
  puzzle_free(puzzle);
  return code;
}

static ExitCode run_size(const Arguments *arguments, Error *error) {
  return run_within_memory_limit(size, arguments, 1, error);
}

const Command size_command = {
    .name = "size",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "count a model's variables, constraints and literals",
    .details = "Counts the model for a backend, PicoSAT unless another is named. Without "
               "--at-most, a CNF is bounded by the puzzle's own limit or by a greedy answer, "
               "and any model of a route by its horizon or else its optimum. "
               "`gridc bench --sizes-only` compares many.",
    .example = "gridc size map.txt --card totalizer --at-most 20",
    .option_groups =
        OPTION_GROUPS(OPTIONS(&option_backend, &option_solver, &option_encode_with, &option_format),
                      model_options,
                      OPTIONS(&option_at_most, &option_at_least, &option_time_limit,
                              &option_memory_limit, &option_json, &option_quiet),
                      puzzle_options),
    .run = run_size,
};
