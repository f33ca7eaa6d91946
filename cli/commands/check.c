#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"
#include "driver/proof/proof.h"
#include "driver/solve.h"

// Each of these fails with ERROR_INVALID if the claim is false. `null` has the objective UNBOUNDED.

static bool check_null(const Arguments *arguments, Puzzle *puzzle, Error *error) {
  Settings settings;
  Result result;
  if (!settings_from_arguments(arguments, &settings, error)) {
    return false;
  }
  settings.gap = 1; // any answer settles it
  if (!solve_puzzle(puzzle, &settings, NULL, NULL, &result, error)) {
    return false;
  }
  if (result_has_answer(&result)) {
    error_set(error, ERROR_INVALID, "the answer is null, but there is one of %d",
              result.answer.count);
  } else if (result.failure.kind != ERROR_NONE) {
    *error = result.failure;
  } else if (result.status == STATUS_UNKNOWN) {
    error_set(error, ERROR_FAILURE, "time ran out before null could be decided");
  }
  result_free(&result);
  return result.status == STATUS_INFEASIBLE;
}

static bool check_proof(const char *folder, const Puzzle *puzzle, int32_t objective, Error *error) {
  int32_t lower = 0;
  return proof_check(folder, puzzle, &lower, error) &&
         (lower >= objective ||
          FAIL(error, ERROR_INVALID, "the proof shows only that an answer needs at least %d",
               lower));
}

static bool check_claim(const Arguments *arguments, Puzzle *puzzle, const Source *source,
                        int32_t *objective, Error *error) {
  const char *folder = arguments_text(arguments, &option_proof);
  if (input_is_null(source)) {
    return folder ? check_proof(folder, puzzle, UNBOUNDED, error)
                  : check_null(arguments, puzzle, error);
  }
  Answer answer = {0};
  const bool valid = puzzle->frontend->read_answer(puzzle, source, &answer, error) &&
                     puzzle->frontend->check(puzzle, &answer, error);
  *objective = valid ? answer.count : UNBOUNDED;
  vec_free(&answer);
  return valid && (!folder || check_proof(folder, puzzle, *objective, error));
}

// `fault` is NULL for a valid claim.
static void print_verdict(const Arguments *arguments, const Puzzle *puzzle, int32_t objective,
                          const char *fault) {
  const bool proven = !fault && arguments_has(arguments, &option_proof);
  if (arguments_has(arguments, &option_json)) {
    show_json(json_pack("{sssbsosbso}", "puzzle", puzzle->frontend->name, "valid", !fault,
                        "objective", objective == UNBOUNDED ? json_null() : json_integer(objective),
                        "proven", proven, "reason", fault ? result_text_json(fault) : json_null()),
              stdout);
  } else if (fault) {
    printf("invalid: %s\n", fault);
  } else if (objective == UNBOUNDED) {
    printf("valid: there is no answer%s\n", proven ? ", as the proof shows" : "");
  } else {
    printf("valid: objective %d%s\n", objective, proven ? ", proven optimal" : "");
  }
}

static ExitCode run(const Arguments *arguments, Error *error) {
  Puzzle *puzzle = input_load_puzzle(arguments, error);
  Source source = {0};
  int32_t objective = UNBOUNDED;
  const bool valid = puzzle && input_read(&source, arguments->operands[1], error) &&
                     check_claim(arguments, puzzle, &source, &objective, error);
  ExitCode code = valid ? EXIT_OK : exit_for(error);
  if (puzzle && (valid || error->kind == ERROR_INVALID)) {
    print_verdict(arguments, puzzle, objective, valid ? NULL : error->message);
    error->kind = ERROR_NONE;
    code = valid ? EXIT_OK : EXIT_NO;
  }
  source_free(&source);
  puzzle_release(puzzle);
  return code;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE ANSWER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "say whether an answer obeys the rules",
    .details =
        "It prints the objective, or the first place where the answer fails and exits with 1. "
        "An answer of null is decided by solving. With --proof it also verifies that nothing "
        "better exists.",
    .example = "gridc check map.txt answer.txt",
    .option_groups = OPTION_GROUPS(
        OPTIONS(&option_proof, &option_time_limit, &option_json, &option_quiet), puzzle_options),
    .run = run,
};
