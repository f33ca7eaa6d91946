#include "driver/result.h"

#include "base/deadline.h"

#include <math.h>

const char *status_name(Status status) {
  static const char *const names[] = {
      [STATUS_UNKNOWN] = "unknown", [STATUS_FEASIBLE] = "feasible",
      [STATUS_OPTIMAL] = "optimal", [STATUS_INFEASIBLE] = "infeasible",
      [STATUS_REFUTED] = "refuted",
  };
  return names[status];
}

bool result_has_answer(const Result *result) {
  return result->status == STATUS_FEASIBLE || result->status == STATUS_OPTIMAL;
}

static bool take_solution(Result *result, const Puzzle *puzzle, const Problem *problem,
                          const Solution *solution, Error *error) {
  puzzle->frontend->raise(puzzle, problem, &solution->items, &result->answer);
  if (!puzzle->frontend->check(puzzle, &result->answer, error)) {
    return FAIL(error, ERROR_INVALID, "the solver's answer breaks the rules: %s", error->message);
  }
  result->objective = puzzle_objective(puzzle, &result->answer);
  if (result->objective > solution->cost && !problem->any_will_do) {
    return FAIL(error, ERROR_INVALID, "the solver's answer costs more than the solver says");
  }
  return result->lower_bound <= MIN(solution->cost, result->objective) ||
         FAIL(error, ERROR_INVALID,
              "solvers contradict each other: one found an answer of %s, which another ruled out",
              scale_text(&puzzle->scale, result->objective).text);
}

void result_from_incumbent(Result *result, const Puzzle *puzzle, Incumbent *incumbent) {
  const Problem *problem = incumbent->problem;
  const Goal *goal = &incumbent->goal;
  const Cost lower = result->lower_bound = incumbent->lower;
  result->statistics = incumbent_statistics(incumbent);
  Solution solution;
  if (!incumbent_best(incumbent, &solution)) {
    if (lower == COST_INFINITE || lower > problem->limit) {
      result->status = STATUS_INFEASIBLE;
      result->lower_bound = COST_INFINITE;
    } else if (lower > result->at_most) {
      result->status = STATUS_REFUTED;
      result->lower_bound = result->at_most + 1;
    }
    return;
  }
  const double begun = clock_seconds();
  if (take_solution(result, puzzle, problem, &solution, &result->failure)) {
    const Cost open = result->objective - lower;
    result->status = open == 0 && !goal->any_will_do ? STATUS_OPTIMAL : STATUS_FEASIBLE;
    result->cut_short = !goal->any_will_do &&
                        (double)open > goal->gap * (double)llabs(result->objective - goal->zero);
    // Where the answer's size is fixed, a bound on shorter ones says nothing about it.
    result->lower_bound = problem->any_will_do ? COST_INFINITE : lower;
  } else {
    result->lower_bound = COST_INFINITE;
    vec_free(&result->answer);
  }
  figures_add(&result->statistics.stages, "check", clock_seconds() - begun);
  vec_free(&solution.items);
}

json_t *result_cost_json(const Scale *scale, Cost cost) {
  if (cost == COST_INFINITE) {
    return json_null();
  }
  const Decimal objective = scale_objective(scale, cost);
  return decimal_places(objective) == 0 ? json_integer(decimal_floor(objective, 0))
                                        : json_real(decimal_to_double(objective));
}

// A maximised objective has its figure under the second key, and null under the first.
static void set_sided(json_t *object, const char *minimised, const char *maximised,
                      const Scale *scale, Cost cost) {
  json_object_set_new(object, minimised, json_null());
  json_object_set_new(object, scale->maximises ? maximised : minimised,
                      result_cost_json(scale, cost));
}

static json_t *seconds_json(double seconds) {
  return json_real(round(seconds * 1e6) / 1e6);
}

static json_t *count_json(double count) {
  return json_integer((json_int_t)count);
}

static json_t *figures_json(const Figures *figures, json_t *(*value_json)(double)) {
  json_t *object = json_object();
  for (int32_t i = 0; i < figures->count; i++) {
    json_object_set_new(object, figures->entries[i].name, value_json(figures->entries[i].value));
  }
  return object;
}

static json_t *model_json(const Statistics *statistics) {
  const ModelSize *size = &statistics->model;
  return statistics->has_model
             ? json_pack("{sIsIsI}", "variables", (json_int_t)size->variables, "constraints",
                         (json_int_t)size->constraints, "literals", (json_int_t)size->literals)
             : json_null();
}

json_t *result_text_json(const char *text) {
  json_t *string = json_string(text);
  return string ? string : json_string(span_quote(span_of(text)).text);
}

static void fill_result(const Result *result, const Puzzle *puzzle, json_t *object) {
  const Statistics *statistics = &result->statistics;
  const Answer *answer = result_has_answer(result) ? &result->answer : NULL;
  json_t *solved_by = json_array();
  for (int32_t i = 0; i < statistics->credits.count; i++) {
    json_array_append_new(solved_by, result_text_json(statistics->credits.entries[i].name));
  }
  json_object_set_new(object, "puzzle", json_string(puzzle->frontend->name));
  json_object_set_new(object, "status", json_string(status_name(result->status)));
  json_object_set_new(object, "objective",
                      result_cost_json(&puzzle->scale, answer ? result->objective : COST_INFINITE));
  set_sided(object, "lower_bound", "upper_bound", &puzzle->scale, result->lower_bound);
  set_sided(object, "at_most", "at_least", &puzzle->scale, result->at_most);
  json_object_set_new(object, "solved_by", solved_by);
  json_object_set_new(object, "assist", json_string(assist_name(result->assist)));
  json_object_set_new(object, "seconds", seconds_json(result->seconds));
  json_object_set_new(object, "model", model_json(statistics));
  json_object_set_new(object, "stages", figures_json(&statistics->stages, seconds_json));
  json_object_set_new(object, "counters", figures_json(&statistics->counters, count_json));
  json_object_set_new(object, "version", json_string(GRIDC_VERSION));
  if (result->edited) {
    json_object_set_new(object, "edited", json_true());
  }
  if (statistics->trusts_outside) {
    json_object_set_new(object, "trusted", json_string("external"));
  }
  if (result->failure.kind != ERROR_NONE) {
    json_object_set_new(object, "error", result_text_json(result->failure.message));
    const ErrorKind kind = result->failure.kind;
    json_object_set_new(object, "error_kind",
                        json_string(kind == ERROR_MEMORY    ? "memory"
                                    : kind == ERROR_INVALID ? "invalid"
                                                            : "failure"));
  }
  puzzle->frontend->to_json(puzzle, answer, object);
  const AnswerList *others = &result->others;
  if (others->wants_count) {
    json_object_set_new(object, "count", others->count ? json_string(others->count) : json_null());
  }
  if (others->wanted > 0) {
    json_object_set_new(object, "complete", json_boolean(others->is_complete));
  }
}

static Answer other_answer(const Result *result, int32_t index) {
  const Lists *answers = &result->others.answers;
  return (Answer){answers->items.at + answers->start.at[index], lists_size(answers, index), 0};
}

// jansson's memory is in no scope, so the object must be dropped if a frontend unwinds.
typedef struct {
  Cleanup cleanup;
  json_t *object;
} HeldObject;

static void drop_object(Cleanup *cleanup) {
  json_decref(CONTAINER_OF(cleanup, HeldObject, cleanup)->object);
}

// Leaves the braces open, and the object empty.
static void write_members(json_t *object, FILE *out) {
  fputc('{', out);
  json_dumpf(object, out, RESULT_PRECISION | JSON_EMBED);
  json_object_clear(object);
}

void result_write_json(const Result *result, const Puzzle *puzzle, FILE *out) {
  HeldObject *held = NEW(HeldObject, 1);
  json_t *const object = json_object();
  *held = (HeldObject){{.run = drop_object}, object};
  memory_add_cleanup(&held->cleanup);
  fill_result(result, puzzle, object);
  write_members(object, out);
  if (result->others.wanted > 0) {
    fputs(", \"solutions\": [", out);
    for (int32_t i = 0; i < result->others.answers.count; i++) {
      const Answer answer = other_answer(result, i);
      puzzle->frontend->to_json(puzzle, &answer, object);
      fputs(i > 0 ? ", " : "", out);
      write_members(object, out);
      fputc('}', out);
    }
    fputc(']', out);
  }
  fputc('}', out);
  memory_withdraw_cleanup(&held->cleanup);
  json_decref(object);
  memory_free(held);
}

static bool has_others(const Result *result) {
  const AnswerList *others = &result->others;
  return (others->count || !others->wants_count) &&
         (others->is_complete || others->answers.count >= others->wanted);
}

static bool print_verdict(const Puzzle *puzzle, SolverVerdict verdict, FILE *out) {
  return puzzle->frontend->print_verdict && puzzle->frontend->print_verdict(puzzle, verdict, out);
}

void result_print(const Result *result, const Puzzle *puzzle, bool colour, FILE *out) {
  if (result_has_answer(result)) {
    print_verdict(puzzle, result->status == STATUS_OPTIMAL ? VERDICT_OPTIMAL : VERDICT_SOLUTION,
                  out);
    puzzle->frontend->print(puzzle, &result->answer, colour, out);
  } else if (result->status == STATUS_INFEASIBLE &&
             !print_verdict(puzzle, VERDICT_NO_SOLUTION, out)) {
    fputs("null\n", out);
  }
  for (int32_t i = 1; i < result->others.answers.count; i++) {
    const Answer other = other_answer(result, i);
    fputc('\n', out);
    puzzle->frontend->print(puzzle, &other, colour, out);
  }
}

ExitCode result_exit_code(const Result *result, Error *error) {
  static const ExitCode codes[] = {
      [STATUS_UNKNOWN] = EXIT_UNKNOWN, [STATUS_FEASIBLE] = EXIT_OK, [STATUS_OPTIMAL] = EXIT_OK,
      [STATUS_INFEASIBLE] = EXIT_NO,   [STATUS_REFUTED] = EXIT_NO,
  };
  if (result->failure.kind != ERROR_NONE) {
    *error = result->failure;
    return EXIT_FAILED;
  }
  const bool lacks_others = result->status == STATUS_OPTIMAL && !has_others(result);
  return result->cut_short || lacks_others ? EXIT_UNPROVEN : codes[result->status];
}

void result_free(Result *result) {
  lists_free(&result->others.answers);
  memory_free(result->others.count);
  result->others.count = NULL;
  vec_free(&result->answer);
}
