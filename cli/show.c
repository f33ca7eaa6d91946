#include "cli/show.h"

#include "base/output.h"
#include "cli/files.h"
#include "cli/options.h"

#include <inttypes.h>
#include <string.h>

void show_json(json_t *object, FILE *out) {
  json_dumpf(object, out, RESULT_PRECISION);
  fputc('\n', out);
  json_decref(object);
}

void show_result_json(const Result *result, const Puzzle *puzzle, FILE *out) {
  result_write_json(result, puzzle, out);
  fputc('\n', out);
}

static bool print_answer(const Arguments *arguments, const Puzzle *puzzle, const Result *result,
                         Error *error) {
  const bool json = arguments_has(arguments, &option_json);
  if (!json && result->status == STATUS_UNKNOWN) {
    return true; // and an older file stays, since an empty one would claim a refutation
  }
  const bool spares_puzzle = !result_has_answer(result) && files_output_is_puzzle(arguments);
  Output output;
  if (!output_open(&output, spares_puzzle ? NULL : arguments_text(arguments, &option_output),
                   error)) {
    return false;
  }
  if (json) {
    show_result_json(result, puzzle, output.stream);
  } else {
    result_print(result, puzzle, output_has_colour(output.stream), output.stream);
  }
  return output_close(&output, true, error);
}

void show_gap(const Scale *scale, Cost lower, Cost cost) {
  if (cost != scale_zero(scale)) {
    fprintf(stderr, ", gap %.2f%%", 100 * scale_gap(scale, lower, cost));
  }
}

static void print_outcome(const Scale *scale, const Result *result) {
  const Cost objective = result->objective, lower = result->lower_bound;
  fputs(status_name(result->status), stderr);
  if (result_has_answer(result)) {
    fprintf(stderr, ": %s", scale_text(scale, objective).text);
  } else if (result->status == STATUS_REFUTED) {
    fprintf(stderr, ": no answer of at %s", scale_limit_text(scale, result->at_most).text);
  } else {
    fputs(result->status == STATUS_INFEASIBLE ? ": no answer exists" : ": no answer found", stderr);
  }
  if (result->cut_short) {
    fputs(", not proven best", stderr);
  }
  const bool open = result->status == STATUS_FEASIBLE || result->status == STATUS_UNKNOWN;
  if (open && lower != COST_INFINITE && (lower > 0 || result->cut_short)) {
    fprintf(stderr, ", %s bound %s", scale_bound_word(scale), scale_text(scale, lower).text);
    if (objective > lower) {
      show_gap(scale, lower, objective);
    }
  }
}

static void print_others(const AnswerList *others) {
  const int32_t listed = others->answers.count;
  if (others->count) {
    const bool is_one = strcmp(others->count, "1") == 0;
    fprintf(stderr, "There %s %s optimal answer%s.\n", is_one ? "is" : "are", others->count,
            is_one ? "" : "s");
  } else if (others->wants_count) {
    fputs("The count of optimal answers was not finished.\n", stderr);
  }
  if (others->wanted > 0 && others->is_complete && listed == 1) {
    fputs("This is the only optimal answer.\n", stderr);
  } else if (others->wanted > 0) {
    fprintf(stderr, "%d optimal answer%s listed; %s.\n", MAX(listed, 1),
            listed > 1 ? "s are" : " is",
            others->is_complete       ? "that is all of them"
            : !others->has_more       ? "it is not known whether there are more"
            : listed < others->wanted ? "there are more, but time or memory ran out"
                                      : "there are more");
  }
}

static void print_summary(const Puzzle *puzzle, const Result *result) {
  const Statistics *statistics = &result->statistics;
  puzzle->frontend->describe(puzzle, stderr);
  fputc('\n', stderr);
  print_outcome(&puzzle->scale, result);
  fputs(" (", stderr);
  for (int32_t i = 0; i < statistics->credits.count; i++) {
    fprintf(stderr, "%s, ", statistics->credits.entries[i].name);
  }
  fprintf(stderr, "%.3f s)\n", result->seconds);
  if (result->status == STATUS_OPTIMAL) {
    print_others(&result->others);
  } else if (result->status != STATUS_INFEASIBLE &&
             (result->others.wanted || result->others.wants_count)) {
    fputs("Optimal answers are listed or counted only once the optimum is proven.\n", stderr);
  }
  if (statistics->trusts_outside) {
    fputs("An external program's claim about what does not exist is taken on trust.\n", stderr);
  }
  if (puzzle->frontend->explain && result_has_answer(result)) {
    puzzle->frontend->explain(puzzle, &result->answer, stderr);
  } else if (puzzle->frontend->explain && result->status == STATUS_INFEASIBLE) {
    puzzle->frontend->explain(puzzle, NULL, stderr);
  }
}

static void print_statistics(const Statistics *statistics) {
  if (statistics->has_model) {
    fprintf(stderr,
            "  %-16s %" PRId64 " variables, %" PRId64 " constraints, %" PRId64 " literals\n",
            "model", statistics->model.variables, statistics->model.constraints,
            statistics->model.literals);
  }
  for (int32_t i = 0; i < statistics->stages.count; i++) {
    fprintf(stderr, "  %-16s %.4f s\n", statistics->stages.entries[i].name,
            statistics->stages.entries[i].value);
  }
  const MethodFigures *methods = &statistics->methods;
  for (int32_t i = 0; i < methods->seconds.count; i++) {
    fprintf(stderr, "  method %-16s %8.4f s, saved %.0f, raised the bound by %.0f\n",
            methods->seconds.entries[i].name, methods->seconds.entries[i].value,
            methods->saved.entries[i].value, methods->raised.entries[i].value);
  }
  for (int32_t i = 0; i < statistics->counters.count; i++) {
    fprintf(stderr, "  %-16s %.0f\n", statistics->counters.entries[i].name,
            statistics->counters.entries[i].value);
  }
}

static bool needed_no_solver(const Result *result) {
  return !result->statistics.has_model && result->status != STATUS_UNKNOWN && !result->cut_short;
}

ExitCode show_result(const Arguments *arguments, const Puzzle *puzzle, const Result *result,
                     Error *error) {
  if (!print_answer(arguments, puzzle, result, error)) {
    return EXIT_FAILED;
  }
  if (!arguments_has(arguments, &option_quiet)) {
    print_summary(puzzle, result);
    if (arguments_has(arguments, &option_solver) && needed_no_solver(result)) {
      fputs("The solver was not run: presolve and the starting answer settled the question.\n",
            stderr);
    }
  }
  if (arguments_has(arguments, &option_verbose)) {
    print_statistics(&result->statistics);
  }
  return result_exit_code(result, error);
}
