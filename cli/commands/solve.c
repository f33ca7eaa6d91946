#include "driver/solve.h"
#include "base/interrupt.h"
#include "cli/blocks.h"
#include "cli/files.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"
#include "driver/proof/proof.h"
#include "driver/settings_text.h"

#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
// A solve that has used up the memory limit must still check and print its best answer.
#define ALLOWANCE_FOR_THE_ANSWER 1.25

static const Option option_solutions = {
    "solutions", .kind = OPTION_TEXT, .value_name = "N|all",
    .help = "print up to N optimal answers; 2 tests whether the answer is unique"};
static const Option option_count = {"count", .kind = OPTION_FLAG,
                                    .help = "count the optimal answers"};
static const Option option_initial = {"initial", .kind = OPTION_PATH, .value_name = "ANSWER",
                                      .help = "begin from this answer"};

typedef struct {
  const Arguments *arguments;
  Settings settings;
  PuzzleReader reader;
  bool more_follows; // perhaps, in a pipe
} Request;

// One puzzle on its way from the solver to the user.
typedef struct {
  Watcher watcher;
  const Request *request;
  const Puzzle *puzzle;
  Deadline deadline;
  bool shows_progress, delivered;
  ExitCode code;
  Error *error;
} Delivery;

static void show_progress(Watcher *watcher, double seconds, Cost lower, Cost upper) {
  if (seconds < 1) {
    return;
  }
  Delivery *delivery = CONTAINER_OF(watcher, Delivery, watcher);
  const Scale *scale = &delivery->puzzle->scale;
  delivery->shows_progress = true;
  fprintf(stderr, CLEAR_LINE "%.0f s", seconds);
  if (lower != COST_INFINITE) {
    fprintf(stderr, ": %s bound %s", scale_bound_word(scale), scale_text(scale, lower).text);
  }
  if (upper != COST_INFINITE && upper > 0) {
    fprintf(stderr, ", best %s", scale_text(scale, upper).text);
    show_gap(scale, lower, upper);
    fputs("; Ctrl-C takes it", stderr);
  }
}

// This is what keeps the time limit hard: the process ends, and with it a library that will not.
static _Noreturn void exit_at_once(ExitCode code, const char *message) {
  if (message) {
    fprintf(stderr, "gridc: %s\n", message);
  }
  _exit((int)code);
}

static const char proof_is_late[] = "no proof written: time ran out";

static void exit_without_proof(void) {
  exit_at_once(EXIT_UNPROVEN, proof_is_late);
}

// Returns `code`, unless the proof makes it worse.
static ExitCode prove(const Request *request, const Puzzle *puzzle, const Result *result,
                      const Deadline *deadline, ExitCode code, Error *error) {
  const char *folder = arguments_text(request->arguments, &option_proof);
  if (!folder || code == EXIT_FAILED) {
    return code;
  }
  if (result->status == STATUS_FEASIBLE || result->status == STATUS_UNKNOWN) {
    fprintf(stderr, "gridc: no proof written: %s\n",
            code == EXIT_OK ? "this result does not claim that nothing better exists"
                            : "the solve was stopped first");
    return code;
  }
  bool timed_out = false;
  if (proof_write(folder, puzzle, &request->settings, result, deadline, exit_without_proof,
                  &timed_out, error) &&
      !timed_out) {
    if (!request->reader.quiet) {
      fprintf(stderr, "The proof is in %s.\n", folder);
    }
    return code;
  }
  if (timed_out) {
    error_set(error, ERROR_FAILURE, "%s", proof_is_late);
  }
  return timed_out ? EXIT_UNPROVEN : exit_for(error);
}

static void deliver(Delivery *delivery, const Result *result) {
  if (delivery->shows_progress) {
    fputs(CLEAR_LINE, stderr);
  }
  const Request *request = delivery->request;
  const ExitCode code = show_result(request->arguments, delivery->puzzle, result, delivery->error);
  delivery->code =
      prove(request, delivery->puzzle, result, &delivery->deadline, code, delivery->error);
  delivery->delivered = true;
}

static void deliver_early(Watcher *watcher, const Result *result) {
  Delivery *delivery = CONTAINER_OF(watcher, Delivery, watcher);
  deliver(delivery, result);
  if (!delivery->request->more_follows) {
    const Error *error = delivery->error;
    exit_at_once(delivery->code, error->kind == ERROR_NONE ? NULL : error->message);
  }
}

static bool read_initial(const Request *request, const Puzzle *puzzle, AnswerFile *file,
                         Error *error) {
  const char *path = arguments_text(request->arguments, &option_initial);
  Source source = {0};
  const bool read =
      !path || (input_read(&source, path, error) &&
                input_parse_answer(request->arguments, puzzle, &source, file, error) &&
                answer_file_check(file, puzzle, source.name, error));
  source_free(&source);
  error->kind = error->kind == ERROR_INVALID ? ERROR_INPUT : error->kind;
  return read;
}

static ExitCode solve_source(Request *request, Source *source, Error *error) {
  const double begun = clock_seconds(), limit = request->settings.time_limit;
  Puzzle *puzzle = puzzle_reader_parse(&request->reader, source, error);
  source_free(source);
  AnswerFile initial = {.kind = ANSWER_NONE_EXISTS};
  if (!puzzle || !files_check_update(request->arguments, puzzle, error) ||
      !read_initial(request, puzzle, &initial, error)) {
    vec_free(&initial.answer);
    puzzle_free(puzzle);
    return exit_for(error);
  }
  // Stopping, checking and printing take a huge puzzle about five times as long as parsing it.
  const double reserve = MIN(5 * (clock_seconds() - begun), limit / 4);
  const bool watched = isatty(STDERR_FILENO) && !request->reader.quiet;
  Delivery delivery = {
      .watcher = {watched ? show_progress : NULL, deliver_early},
      .request = request,
      .puzzle = puzzle,
      .deadline = {.at = limit == 0 ? 0 : begun + limit - reserve, .parent = interrupt_deadline()},
      .error = error,
  };
  interrupt_catch();
  request->settings.initial = initial.kind == ANSWER_GIVEN ? &initial.answer : NULL;
  Result result;
  if (!solve_puzzle(puzzle, &request->settings, &delivery.deadline, &delivery.watcher, &result,
                    error)) {
    delivery.code = exit_for(error);
  } else if (!delivery.delivered) {
    deliver(&delivery, &result);
  }
  request->settings.initial = NULL;
  vec_free(&initial.answer);
  result_free(&result);
  puzzle_free(puzzle);
  return delivery.code;
}

static ExitCode solve_blocks(Request *request, Error *error) {
  BlockReader blocks = {0};
  ExitCode worst = EXIT_OK;
  Source source;
  while (error->kind == ERROR_NONE && !interrupt_received() &&
         blocks_next(&blocks, &source, error)) {
    request->more_follows = !blocks.ended;
    const ExitCode code = solve_source(request, &source, error);
    worst = MAX(worst, code);
  }
  blocks_free(&blocks);
  return error->kind == ERROR_NONE ? worst : exit_for(error);
}

static ExitCode solve(const Arguments *arguments, Error *error) {
  Request request = {.arguments = arguments};
  const char *solutions = arguments_text(arguments, &option_solutions);
  if (!settings_from_arguments(arguments, &request.settings, error) ||
      (solutions && !settings_set_solutions(&request.settings, solutions, error)) ||
      !puzzle_reader_init(&request.reader, arguments, error)) {
    return exit_for(error);
  }
  request.settings.count = arguments_has(arguments, &option_count);
  const char *path = arguments_operand(arguments, 0);
  const bool in_pipe = strcmp(path, "-") == 0 && !isatty(STDIN_FILENO) &&
                       !arguments_has(arguments, &option_output) &&
                       !arguments_has(arguments, &option_proof);
  Source source;
  const ExitCode code = in_pipe                            ? solve_blocks(&request, error)
                        : input_read(&source, path, error) ? solve_source(&request, &source, error)
                                                           : exit_for(error);
  puzzle_reader_free(&request.reader);
  return code;
}

static ExitCode run(const Arguments *arguments, Error *error) {
  return run_within_memory_limit(solve, arguments, ALLOWANCE_FOR_THE_ANSWER, error);
}

const Command solve_command = {
    .name = "solve",
    .operands = "[FILE]",
    .most_operands = 1,
    .output_use = OUTPUT_MAY_UPDATE,
    .summary = "solve a puzzle and print the answer in its own notation",
    .details =
        "Without FILE it reads standard input. At the time limit, or on Ctrl-C, it prints the "
        "best answer so far. The exit code is 0 for an answer, 1 if there is none, 3 for one "
        "that is not proven best, and 4 if it was stopped without one.",
    .example = "gridc solve map.txt --backend picosat --time-limit 10",
    .option_groups = OPTION_GROUPS(
        OPTIONS(&option_backend, &option_solver, &option_format, &option_search), model_options,
        OPTIONS(&option_solutions, &option_count, &option_initial),
        OPTIONS(&option_at_most, &option_at_least, &option_gap, &option_time_limit,
                &option_memory_limit, &option_threads, &option_seed, &option_proof, &option_output),
        report_options, puzzle_options),
    .run = run,
};
