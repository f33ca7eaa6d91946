#include "driver/solve.h"
#include "base/interrupt.h"
#include "cli/blocks.h"
#include "cli/files.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"

#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
// A solve that has used up the memory limit must still check and print its best answer.
#define ALLOWANCE_FOR_THE_ANSWER 1.25

typedef struct {
  const Arguments *arguments;
  PuzzleReader reader;
  bool more_follows; // perhaps, in a pipe
} SolveCommand;

// One puzzle on its way from the solver to the user.
typedef struct {
  Watcher watcher;
  const SolveCommand *request;
  SolveRequest solving;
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
  const Scale *scale = &delivery->solving.puzzle->scale;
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

static void exit_without_proof(void) {
  exit_at_once(EXIT_UNPROVEN, PROOF_IS_LATE);
}

static void deliver(Delivery *delivery, const Result *result) {
  if (delivery->shows_progress) {
    fputs(CLEAR_LINE, stderr);
  }
  const Arguments *arguments = delivery->request->arguments;
  const SolveRequest *solving = &delivery->solving;
  const ExitCode code = show_result(arguments, solving->puzzle, result, delivery->error);
  delivery->code = solve_request_prove(solving, result, &delivery->deadline, exit_without_proof,
                                       code, delivery->error);
  delivery->delivered = true;
  if (!solving->proof_folder || delivery->error->kind != ERROR_NONE) {
    return;
  }
  if (!solve_request_has_claim(solving, result)) {
    fprintf(stderr, "gridc: no proof written: %s\n",
            code == EXIT_OK ? "this result does not claim that nothing better exists"
                            : "the solve was stopped first");
  } else if (!arguments_has(arguments, &option_quiet)) {
    fprintf(stderr, "The proof is in %s.\n", solving->proof_folder);
  }
}

static void deliver_early(Watcher *watcher, const Result *result) {
  Delivery *delivery = CONTAINER_OF(watcher, Delivery, watcher);
  deliver(delivery, result);
  if (!delivery->request->more_follows) {
    const Error *error = delivery->error;
    exit_at_once(delivery->code, error->kind == ERROR_NONE ? NULL : error->message);
  }
}

static ExitCode solve_source(SolveCommand *request, Source *source, Error *error) {
  const Arguments *arguments = request->arguments;
  const double begun = clock_seconds();
  Puzzle *puzzle = input_parse_puzzle(arguments, &request->reader, source, error);
  source_free(source);
  const bool watched = isatty(STDERR_FILENO) && !arguments_has(arguments, &option_quiet);
  Delivery delivery = {{watched ? show_progress : NULL, deliver_early}, request, .error = error};
  if (!puzzle || !files_check_update(arguments, puzzle, error) ||
      !solve_request_init(&delivery.solving, &arguments->given, puzzle, error)) {
    puzzle_free(puzzle);
    return exit_for(error);
  }
  input_print_notes(arguments, &delivery.solving.initial.notes);
  // Stopping, checking and printing take a huge puzzle about five times as long as parsing it.
  const double limit = delivery.solving.settings.time_limit;
  const double reserve = MIN(5 * (clock_seconds() - begun), limit / 4);
  delivery.deadline.at = limit == 0 ? 0 : begun + limit - reserve;
  delivery.deadline.parent = interrupt_deadline();
  interrupt_catch();
  Result result;
  if (!solve_puzzle(puzzle, &delivery.solving.settings, &delivery.deadline, &delivery.watcher,
                    &result, error)) {
    delivery.code = exit_for(error);
  } else if (!delivery.delivered) {
    deliver(&delivery, &result);
  }
  result_free(&result);
  solve_request_free(&delivery.solving);
  puzzle_free(puzzle);
  return delivery.code;
}

static ExitCode solve_blocks(SolveCommand *request, Error *error) {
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
  SolveCommand request = {.arguments = arguments};
  // A bad option is refused before the input is waited for.
  if (!settings_from_options(&arguments->given, &(Settings){0}, error) ||
      !input_reader_init(&request.reader, arguments, error)) {
    return exit_for(error);
  }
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
    .option_groups =
        OPTION_GROUPS(solve_options, OPTIONS(&option_output), report_options, puzzle_options),
    .run = run,
};
