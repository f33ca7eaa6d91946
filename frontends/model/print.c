// An answer is lines of NAME VALUE for LP and MPS, and otherwise as the format's competition has
// it.
#include "frontends/model/model.h"

#include "formats/model/integer_text.h"

Span model_name(const Model *model, int32_t variable, DecimalText *spare) {
  if (model->reader.names.count > 0) {
    return model->reader.names.words[variable];
  }
  spare->text[0] = 'x';
  return (Span){spare->text, integer_text(spare->text + 1, variable + 1)};
}

static bool is_competitions(const Model *model) {
  return !format_has_domains(model->reader.format);
}

bool model_print_verdict(const Puzzle *puzzle, SolverVerdict verdict, FILE *out) {
  const Model *model = model_of(puzzle);
  if (is_competitions(model)) {
    fputs(verdict == VERDICT_NO_SOLUTION                       ? "s UNSATISFIABLE\n"
          : verdict == VERDICT_OPTIMAL && model->has_objective ? "s OPTIMUM FOUND\n"
                                                               : "s SATISFIABLE\n",
          out);
  }
  return is_competitions(model);
}

static void print_values(const Model *model, const bool *ones, FILE *out) {
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    const Span name = model->reader.names.words[variable];
    if (model_kind(model, variable) == VARIABLE_BINARY) {
      fprintf(out, "%.*s %d\n", (int)span_size(name), name.begin, ones[variable]);
    } else if (model_kind(model, variable) == VARIABLE_FIXED) {
      fprintf(out, "%.*s %s\n", (int)span_size(name), name.begin,
              decimal_text(model->domains[variable].lower).text);
    }
  }
}

static void print_literals(const Model *model, const bool *ones, FILE *out) {
  enum { WIDTH = 72 };
  const bool is_dimacs = model->reader.format->model == MODEL_CNF;
  int width = fprintf(out, "v");
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    DecimalText spare;
    Span name = model_name(model, variable, &spare);
    name.begin += is_dimacs;
    width = width > WIDTH ? fprintf(out, "\nv") : width;
    width += fprintf(out, " %s%.*s", ones[variable] ? "" : "-", (int)span_size(name), name.begin);
  }
  fputs(is_dimacs ? " 0\n" : "\n", out);
}

static void print_bits(const Model *model, const bool *ones, FILE *out) {
  fputs("v ", out);
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    fputc('0' + ones[variable], out);
  }
  fputc('\n', out);
}

void model_print(const Puzzle *puzzle, const Answer *answer, bool colour, FILE *out) {
  (void)colour;
  const Model *model = model_of(puzzle);
  bool *ones = vec_to_marks(answer, model->reader.variable_count);
  if (is_competitions(model) && model->has_objective) {
    fprintf(out, "o %s\n", scale_text(&puzzle->scale, model_objective(puzzle, answer)).text);
  }
  if (!is_competitions(model)) {
    print_values(model, ones, out);
  } else if (model->reader.format == format_named("wcnf")) {
    print_bits(model, ones, out);
  } else {
    print_literals(model, ones, out);
  }
  memory_free(ones);
}

void model_to_json(const Puzzle *puzzle, const Answer *answer, json_t *result) {
  const Model *model = model_of(puzzle);
  bool *ones = answer ? vec_to_marks(answer, model->reader.variable_count) : NULL;
  json_t *names = answer ? json_array() : json_null();
  for (int32_t variable = 0; ones && variable < model->reader.variable_count; variable++) {
    if (ones[variable] || (model_kind(model, variable) == VARIABLE_FIXED &&
                           decimal_compare(model->domains[variable].lower, DECIMAL_ONE) == 0)) {
      DecimalText spare;
      const Span name = model_name(model, variable, &spare);
      json_array_append_new(names, json_stringn(name.begin, span_size(name)));
    }
  }
  memory_free(ones);
  json_object_set_new(result, puzzle->frontend->answer_key, names);
}
