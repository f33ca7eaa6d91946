// Reads what gridc prints, and whatever `decode` takes from a solver that ran on the user's file.
// The user's own names are tried first, as any of them may look like a mark of some dialect.
#include "formats/answer/answer.h"
#include "frontends/model/model.h"

#include <math.h>

static void add_value(SolverAnswer *given, Span name, double value) {
  answer_add(given, (GivenValue){name.begin, (int32_t)span_size(name), .value = value});
}

static bool read_named_values(const Model *model, SolverAnswer *given) {
  given->omits_zeros = true;
  for (Span rest = source_span(given->source), line, name; span_take_line(&rest, &line);) {
    double value;
    if (!span_take_word(&line, &name)) {
      continue;
    }
    if (reader_find(&model->reader, name) != NO_WORD && span_take_real(&line, &value) &&
        span_size(span_trim(line)) == 0) {
      add_value(given, name, value);
    } else if (*name.begin != '#') {
      return false;
    }
  }
  bool needs_none = true;
  for (int32_t variable = 0; needs_none && variable < model->reader.variable_count; variable++) {
    needs_none = model_kind(model, variable) == VARIABLE_SLACK;
  }
  return given->value_count > 0 || needs_none;
}

static bool read_named_literals(SolverAnswer *given) {
  for (Span rest = source_span(given->source), line, word; span_take_line(&rest, &line);) {
    const bool has_values = span_take_word(&line, &word) && span_equals(word, "v");
    while (has_values && span_take_word(&line, &word)) {
      const bool is_false = span_size(word) > 1 && is_one_of(*word.begin, "-~");
      add_value(given, (Span){word.begin + is_false, word.end}, !is_false);
    }
  }
  return given->value_count > 0;
}

static bool read_text(const Model *model, SolverAnswer *given, Error *error) {
  const Source *source = given->source;
  if (model->reader.has_named_opb
          ? read_named_literals(given)
          : format_has_domains(model->reader.format) && read_named_values(model, given)) {
    return true;
  }
  answer_free(given);
  return answer_read(given, source, error) &&
         (answer_has_solution(given) ||
          FAIL_AT(source, source->bytes, error, "this holds no values%s",
                  given->verdict == VERDICT_NO_SOLUTION
                      ? "; to check that there is no solution, give the answer null"
                      : ""));
}

// A fixed variable may be left out, and a slack's value follows from its row.
static bool take_value(const Model *model, const SolverAnswer *given, int32_t variable,
                       double value, Answer *answer, Error *error) {
  const char *const file = given->source->name;
  if (model_kind(model, variable) == VARIABLE_FIXED) {
    const Decimal fixed = model->domains[variable].lower;
    return isnan(value) || fabs(value - decimal_to_double(fixed)) <= 1e-6 * (1 + fabs(value)) ||
           FAIL(error, ERROR_INVALID, "%s: variable %s is %s, but it is fixed at %s", file,
                reader_label(&model->reader, variable).text, real_text(value).text,
                decimal_text(fixed).text);
  }
  if (model_kind(model, variable) == VARIABLE_SLACK || value == 0) {
    return true;
  }
  if (isnan(value)) {
    return given->omits_zeros ||
           FAIL(error, ERROR_INPUT, "%s is cut short: it lacks the value of variable %s", file,
                reader_label(&model->reader, variable).text);
  }
  vec_push(answer, variable);
  return value == 1 || FAIL(error, ERROR_INVALID, "%s: variable %s is %s, not 0 or 1", file,
                            reader_label(&model->reader, variable).text, real_text(value).text);
}

// The JSON list of the variables that are 1.
static bool place_list(const Model *model, const json_t *list, double *values, Error *error) {
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    values[variable] = NAN;
  }
  for (size_t i = 0; i < json_array_size(list); i++) {
    const char *name = json_string_value(json_array_get(list, i));
    if (!name) {
      return FAIL(error, ERROR_INPUT, "entry %zu of the list is not a name", i + 1);
    }
    const int32_t variable = reader_find(&model->reader, span_of(name));
    if (variable == NO_WORD) {
      return FAIL(error, ERROR_INVALID, "%s has no variable %s", model->source.name,
                  span_quote(span_of(name)).text);
    }
    values[variable] = 1;
  }
  return true;
}

bool model_read_answer(const Puzzle *puzzle, const Source *source, Answer *answer, Notes *notes,
                       Error *error) {
  const Model *model = model_of(puzzle);
  notes_skip_unfenced(notes, source);
  json_t *list = json_loadb(source->bytes, source->size, 0, NULL);
  SolverAnswer given = {.source = source, .omits_zeros = json_is_array(list)};
  double *values = NEW(double, model->reader.variable_count);
  bool read = json_is_array(list)
                  ? place_list(model, list, values, error)
                  : read_text(model, &given, error) &&
                        answer_place_values(&given, &model->reader, true, values, error);
  json_decref(list);
  for (int32_t variable = 0; read && variable < model->reader.variable_count; variable++) {
    read = take_value(model, &given, variable, values[variable], answer, error);
  }
  if (!read) {
    vec_free(answer);
  }
  memory_free(values);
  answer_free(&given);
  return read;
}
