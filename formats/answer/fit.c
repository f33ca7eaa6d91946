// Holds an answer against the model file: the same variables, whole values, every constraint met.
#include "formats/answer/dialect.h"

#include "base/memory.h"
#include "base/output.h"

#include <math.h>

// Wider than the tolerance of any solver here, which is 1e-5 at most.
#define INTEGER_TOLERANCE 1e-4

#define MISFIT(answer, at, error, ...)                                                             \
  (source_error((answer)->source, at, error, ERROR_INVALID, __VA_ARGS__), false)

static int32_t variable_of(const GivenValue *given, const ModelReader *model) {
  if (given->name_size > 0) {
    return reader_find(model, (Span){given->at, given->at + given->name_size});
  }
  return given->number <= model->variable_count ? given->number - 1 : NO_WORD;
}

static bool refuse_stranger(const SolverAnswer *answer, const GivenValue *given,
                            const ModelReader *model, Error *error) {
  if (given->name_size > 0) {
    return MISFIT(answer, given->at, error, "%s has no variable %s", model->source->name,
                  span_quote((Span){given->at, given->at + given->name_size}).text);
  }
  return MISFIT(answer, given->at, error, "%s has no variable %d, only %d", model->source->name,
                given->number, model->variable_count);
}

// Bits do not show where a solution ends, but each has one for every variable and starts a line.
static size_t last_solution(const SolverAnswer *answer, const ModelReader *model) {
  const size_t size = (size_t)model->variable_count;
  if (!answer->is_bits || size == 0 || answer->value_count <= size ||
      answer->value_count % size != 0) {
    return 0;
  }
  const size_t first = answer->value_count - size;
  return span_find((Span){answer->values[first - 1].at, answer->values[first].at}, "\n") ? first
                                                                                         : 0;
}

bool answer_place_values(const SolverAnswer *answer, const ModelReader *model, bool allows_any,
                         double *values, Error *error) {
  for (int32_t variable = 0; variable < model->variable_count; variable++) {
    values[variable] = NAN;
  }
  const size_t first = last_solution(answer, model);
  for (size_t i = first; i < answer->value_count; i++) {
    const GivenValue *given = &answer->values[i];
    const int32_t variable = first > 0 ? (int32_t)(i - first) : variable_of(given, model);
    if (variable == NO_WORD) {
      return refuse_stranger(answer, given, model, error);
    }
    const double whole = round(given->value);
    const double value = fabs(given->value - whole) <= INTEGER_TOLERANCE ? whole : given->value;
    if (!allows_any && value != 0 && value != 1) {
      return MISFIT(answer, given->at, error, "variable %s is %s, not 0 or 1",
                    reader_label(model, variable).text, real_text(value).text);
    }
    if (!isnan(values[variable]) && values[variable] != value) {
      return MISFIT(answer, given->at, error, "variable %s has two values",
                    reader_label(model, variable).text);
    }
    values[variable] = value;
  }
  return true;
}

static bool complete_values(const SolverAnswer *answer, const ModelReader *model, double *values,
                            Error *error) {
  for (int32_t variable = 0; variable < model->variable_count; variable++) {
    if (!isnan(values[variable])) {
      continue;
    }
    if (!answer->omits_zeros) {
      char *what = text_format("the value of variable %s", reader_label(model, variable).text);
      answer_cut_short(answer, what, error);
      memory_free(what);
      return false;
    }
    values[variable] = 0;
  }
  return true;
}

static bool test_values(const SolverAnswer *answer, const Scan *scan, bool edited, Error *error) {
  if (!edited && answer->states_objective &&
      fabs(answer->objective - scan->objective) > fmax(0.5, 1e-7 * fabs(scan->objective))) {
    return FAIL(error, ERROR_INVALID,
                "%s states an objective of %s, but its values give %s: it is cut short, or answers "
                "another model",
                answer->source->name, real_text(answer->objective).text,
                real_text(scan->objective).text);
  }
  if (scan->broken) {
    Span rest = {scan->broken, source_span(scan->reader.source).end}, line = rest;
    span_take_line(&rest, &line);
    source_error(scan->reader.source, scan->broken, error, ERROR_INVALID,
                 "the values in %s break the constraint %s", answer->source->name,
                 span_quote(line).text);
  }
  return !scan->broken;
}

bool answer_fit(const SolverAnswer *answer, Scan *scan, bool edited, double **values,
                Error *error) {
  *values = NULL;
  if (answer->variable_count != NOT_STATED &&
      answer->variable_count != scan->reader.variable_count) {
    return FAIL(error, ERROR_INVALID, "%s answers a model of %lld variables, but %s has %d",
                answer->source->name, (long long)answer->variable_count, scan->reader.source->name,
                scan->reader.variable_count);
  }
  if (!answer_has_solution(answer)) {
    return true;
  }
  *values = NEW(double, scan->reader.variable_count);
  if (!answer_place_values(answer, &scan->reader, edited, *values, error) ||
      !complete_values(answer, &scan->reader, *values, error)) {
    return false;
  }
  scan_evaluate(scan, *values);
  return scan->reader.stopped || test_values(answer, scan, edited, error);
}
