#include "cli/input.h"
#include "cli/options.h"
#include "cli/show.h"
#include "driver/proof/proof.h"
#include "driver/solve.h"

static const Option option_given_proof = {
    .name = "proof",
    .kind = OPTION_PATH,
    .value_name = "DIR",
    .help = "the folder with the evidence that no better answer exists",
};

// What an answer file says.
typedef struct {
  Cost objective; // COST_INFINITE if it holds no answer
  Cost least;     // no answer is shorter than this, as far as a proof must show; or COST_INFINITE
} AnswerClaim;

// Each of these fails with ERROR_INVALID if the claim is false.

static bool check_by_solving(Puzzle *puzzle, Settings settings, Cost least, Error *error) {
  if (least == COST_INFINITE) {
    settings.question = ASK_BEST;
    Problem problem;
    puzzle->frontend->lower(puzzle, &problem);
    settings.gap = problem.any_will_do ? 0 : (double)COST_MOST; // any answer settles it
    problem_free(&problem);
  }
  Result result;
  if (!solve_puzzle(puzzle, &settings, NULL, NULL, &result, error)) {
    return false;
  }
  if (result_has_answer(&result)) {
    error_set(error, ERROR_INVALID, "it says that there is no answer, but there is one of %s",
              scale_text(&puzzle->scale, result.objective).text);
  } else if (result.failure.kind != ERROR_NONE) {
    *error = result.failure;
  } else if (result.status == STATUS_UNKNOWN) {
    error_set(error, ERROR_FAILURE, "time ran out before it was known whether there is an answer");
  }
  result_free(&result);
  return result.status == STATUS_INFEASIBLE || result.status == STATUS_REFUTED;
}

static bool check_proof(const char *folder, const Puzzle *puzzle, Cost least, Error *error) {
  Cost lower = 0;
  return proof_check(folder, puzzle, &lower, error) &&
         (lower >= least || FAIL(error, ERROR_INVALID, "the proof shows only that an answer %s %s",
                                 puzzle->scale.maximises ? "reaches at most" : "needs at least",
                                 scale_text(&puzzle->scale, lower).text));
}

static bool check_answer(const Puzzle *puzzle, Answer *answer, Cost at_most, AnswerClaim *claim,
                         Error *error) {
  const bool valid = puzzle->frontend->check(puzzle, answer, error);
  claim->least = claim->objective = valid ? puzzle_objective(puzzle, answer) : COST_INFINITE;
  vec_free(answer);
  return valid && (claim->objective <= at_most ||
                   FAIL(error, ERROR_INVALID, "its objective is %s, not at %s",
                        scale_text(&puzzle->scale, claim->objective).text,
                        scale_limit_text(&puzzle->scale, at_most).text));
}

static bool check_claim(const Arguments *arguments, Puzzle *puzzle, const Source *source,
                        AnswerClaim *claim, Error *error) {
  Settings settings;
  if (!settings_from_arguments(arguments, &settings, error) ||
      !solve_resolve_question(puzzle, &settings, NULL, error)) {
    return false;
  }
  const char *folder = arguments_text(arguments, &option_given_proof);
  const Cost at_most = settings_at_most(&settings);
  AnswerFile file = {.kind = ANSWER_NONE_WITHIN_BOUND}; // a refuted solve prints nothing
  if ((at_most == COST_INFINITE || source->size > 0) &&
      !input_parse_answer(arguments, puzzle, source, &file, error)) {
    return false;
  }
  if (file.kind == ANSWER_NONE_WITHIN_BOUND) {
    if (at_most == COST_INFINITE) {
      return FAIL(error, ERROR_INPUT, "%s refutes a bound; name it with --at-%s", source->name,
                  scale_limit_word(&puzzle->scale));
    }
    claim->least = at_most + 1;
  } else if (file.kind == ANSWER_GIVEN) {
    return check_answer(puzzle, &file.answer, at_most, claim, error) &&
           (!folder || check_proof(folder, puzzle, claim->least, error));
  }
  return folder ? check_proof(folder, puzzle, claim->least, error)
                : check_by_solving(puzzle, settings, claim->least, error);
}

// `fault` is NULL for a valid claim.
static void print_verdict(const Arguments *arguments, const Puzzle *puzzle, AnswerClaim claim,
                          const char *fault) {
  const bool proven = !fault && arguments_has(arguments, &option_given_proof);
  const char *shown = proven ? ", as the proof shows" : "";
  if (arguments_has(arguments, &option_json)) {
    show_json(json_pack("{sssbsosbso}", "puzzle", puzzle->frontend->name, "valid", !fault,
                        "objective", result_cost_json(&puzzle->scale, claim.objective), "proven",
                        proven, "reason", fault ? result_text_json(fault) : json_null()),
              stdout);
  } else if (fault) {
    printf("invalid: %s\n", fault);
  } else if (claim.objective != COST_INFINITE) {
    printf("valid: objective %s%s\n", scale_text(&puzzle->scale, claim.objective).text,
           proven ? ", proven optimal" : "");
  } else if (claim.least != COST_INFINITE) {
    printf("valid: there is no answer of at %s%s\n",
           scale_limit_text(&puzzle->scale, claim.least - 1).text, shown);
  } else {
    printf("valid: there is no answer%s\n", shown);
  }
}

static ExitCode run(const Arguments *arguments, Error *error) {
  Puzzle *puzzle = input_load_puzzle(arguments, error);
  Source source = {0};
  AnswerClaim claim = {COST_INFINITE, COST_INFINITE};
  const bool valid = puzzle && input_read(&source, arguments->operands[1], error) &&
                     check_claim(arguments, puzzle, &source, &claim, error);
  ExitCode code = valid ? EXIT_OK : exit_for(error);
  if (puzzle && (valid || error->kind == ERROR_INVALID)) {
    print_verdict(arguments, puzzle, claim, valid ? NULL : error->message);
    error->kind = ERROR_NONE;
    code = valid ? EXIT_OK : EXIT_NO;
  }
  source_free(&source);
  puzzle_free(puzzle);
  return code;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE ANSWER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "say whether an answer obeys the rules",
    .details = "It prints the objective, or the first place where the answer fails and exits with "
               "1. An answer of null, or an empty one with --at-most, is decided by solving. With "
               "--proof it also verifies that nothing better exists.",
    .example = "gridc check map.txt answer.txt",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_at_most, &option_at_least, &option_given_proof,
                                           &option_time_limit, &option_json, &option_quiet),
                                   puzzle_options),
    .run = run,
};
