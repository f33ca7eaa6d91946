// Holds an answer against the model file: the same variables, whole values, every constraint met.
#include "formats/answer/dialect.h"

#include "base/memory.h"
#include "base/output.h"

#include <math.h>

// Wider than the tolerance of any solver here, which is 1e-5 at most.
#define INTEGER_TOLERANCE 1e-4

#define MISFIT(answer, at, error, ...)                                                             \
  (source_error((answer)->source, at, error, ERROR_INVALID, __VA_ARGS__), false)

static int32_t variable_of(const GivenValue *given, const Scan *scan) {
  if (given->name_size > 0) {
    return scan_find(scan, (Span){given->at, given->at + given->name_size});
  }
  return given->number <= scan->variable_count ? given->number - 1 : NO_WORD;
}

static bool refuse_stranger(const SolverAnswer *answer, const GivenValue *given, const Scan *scan,
                            Error *error) {
  if (given->name_size > 0) {
    return MISFIT(answer, given->at, error, "%s has no variable %s", scan->source->name,
                  span_quote((Span){given->at, given->at + given->name_size}).text);
  }
  return MISFIT(answer, given->at, error, "%s has no variable %d, only %d", scan->source->name,
                given->number, scan->variable_count);
}

// Bits do not show where a solution ends, but each has one for every variable and starts a line.
static size_t last_solution(const SolverAnswer *answer, const Scan *scan) {
  const size_t size = (size_t)scan->variable_count;
  if (!answer->is_bits || size == 0 || answer->value_count <= size ||
      answer->value_count % size != 0) {
    return 0;
  }
  const size_t first = answer->value_count - size;
  return span_find((Span){answer->values[first - 1].at, answer->values[first].at}, "\n") ? first
                                                                                         : 0;
}

// Values that are not given are left NAN.
static bool place_values(const SolverAnswer *answer, const Scan *scan, bool edited, double *values,
                         Error *error) {
  for (int32_t variable = 0; variable < scan->variable_count; variable++) {
    values[variable] = NAN;
  }
  const size_t first = last_solution(answer, scan);
  for (size_t i = first; i < answer->value_count; i++) {
    const GivenValue *given = &answer->values[i];
    const int32_t variable = first > 0 ? (int32_t)(i - first) : variable_of(given, scan);
    if (variable == NO_WORD) {
      return refuse_stranger(answer, given, scan, error);
    }
    const double whole = round(given->value);
    const double value = fabs(given->value - whole) <= INTEGER_TOLERANCE ? whole : given->value;
    if (!edited && value != 0 && value != 1) {
      return MISFIT(answer, given->at, error, "variable %s is %s, not 0 or 1",
                    scan_label(scan, variable).text, real_text(value).text);
    }
    if (!isnan(values[variable]) && values[variable] != value) {
      return MISFIT(answer, given->at, error, "variable %s has two values",
                    scan_label(scan, variable).text);
    }
    values[variable] = value;
  }
  return true;
}

static bool complete_values(const SolverAnswer *answer, const Scan *scan, double *values,
                            Error *error) {
  for (int32_t variable = 0; variable < scan->variable_count; variable++) {
    if (!isnan(values[variable])) {
      continue;
    }
    if (!answer->omits_zeros) {
      char *what = text_format("the value of variable %s", scan_label(scan, variable).text);
      answer_cut_short(answer, what, error);
      memory_free(what);
      return false;
    }
    values[variable] = 0;
  }
  return true;
}

static bool test_values(const SolverAnswer *answer, const Scan *scan, bool edited, Error *error) {
  if (!edited && answer->states_objective && fabs(answer->objective - scan->objective) > 0.5) {
    return FAIL(error, ERROR_INVALID,
                "%s states an objective of %s, but its values give %s: it is cut short, or answers "
                "another model",
                answer->source->name, real_text(answer->objective).text,
                real_text(scan->objective).text);
  }
  if (scan->broken) {
    Span rest = {scan->broken, source_span(scan->source).end}, line = rest;
    span_take_line(&rest, &line);
    source_error(scan->source, scan->broken, error, ERROR_INVALID,
                 "the values in %s break the constraint %s", answer->source->name,
                 span_quote(line).text);
  }
  return !scan->broken;
}

bool answer_fit(const SolverAnswer *answer, Scan *scan, bool edited, double **values,
                Error *error) {
  *values = NULL;
  if (answer->variable_count != NOT_STATED && answer->variable_count != scan->variable_count) {
    return FAIL(error, ERROR_INVALID, "%s answers a model of %lld variables, but %s has %d",
                answer->source->name, (long long)answer->variable_count, scan->source->name,
                scan->variable_count);
  }
  if (!answer_has_solution(answer)) {
    return true;
  }
  *values = NEW(double, scan->variable_count);
  if (!place_values(answer, scan, edited, *values, error) ||
      !complete_values(answer, scan, *values, error)) {
    return false;
  }
  scan_evaluate(scan, *values);
  return scan->stopped || test_values(answer, scan, edited, error);
}
