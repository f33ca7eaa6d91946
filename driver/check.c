#include "driver/check.h"

#include "driver/proof/proof.h"
#include "driver/solve.h"
#include "frontends/answer.h"

// Each of these fails with ERROR_INVALID if the claim is false.

static bool check_by_solving(const Puzzle *puzzle, Settings settings, Cost least, Error *error) {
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

static bool check_answer(const Puzzle *puzzle, Answer *answer, Cost at_most, AnswerVerdict *claim,
                         Error *error) {
  const bool valid = puzzle->frontend->check(puzzle, answer, error);
  claim->least = claim->objective = valid ? puzzle_objective(puzzle, answer) : COST_INFINITE;
  vec_free(answer);
  return valid && (claim->objective <= at_most ||
                   FAIL(error, ERROR_INVALID, "its objective is %s, not at %s",
                        scale_text(&puzzle->scale, claim->objective).text,
                        scale_limit_text(&puzzle->scale, at_most).text));
}

static bool check_claim(const Puzzle *puzzle, Settings settings, const Source *source,
                        const char *folder, AnswerVerdict *claim, Error *error) {
  const Cost at_most = settings_at_most(&settings);
  AnswerFile file = {.kind = ANSWER_NONE_WITHIN_BOUND}; // a refuted solve prints nothing
  const bool read = (at_most != COST_INFINITE && source->size == 0) ||
                    answer_file_read(&file, puzzle, source, error);
  claim->notes = file.notes;
  if (!read) {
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

bool check_answer_file(const Puzzle *puzzle, Settings settings, const Source *source,
                       const char *proof_folder, AnswerVerdict *verdict, Error *error) {
  *verdict = (AnswerVerdict){.objective = COST_INFINITE, .least = COST_INFINITE};
  Error fault;
  if (solve_resolve_question(puzzle, &settings, NULL, &fault) &&
      check_claim(puzzle, settings, source, proof_folder, verdict, &fault)) {
    verdict->proven = proof_folder;
    return true;
  }
  *(fault.kind == ERROR_INVALID ? &verdict->fault : error) = fault;
  return fault.kind == ERROR_INVALID;
}

void verdict_write_json(const AnswerVerdict *verdict, const Puzzle *puzzle, FILE *out) {
  const bool valid = verdict->fault.kind == ERROR_NONE;
  json_t *object =
      json_pack("{sssbsosbso}", "puzzle", puzzle->frontend->name, "valid", valid, "objective",
                result_cost_json(&puzzle->scale, verdict->objective), "proven", verdict->proven,
                "reason", valid ? json_null() : result_text_json(verdict->fault.message));
  json_dumpf(object, out, RESULT_PRECISION);
  json_decref(object);
}
