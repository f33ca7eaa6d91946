#include "frontends/model/model.h"

static bool recognise(const Source *source) {
  return format_of_source(source, false) != NULL;
}

static void write_text(const Puzzle *puzzle, FILE *out) {
  const Source *source = &model_of(puzzle)->source;
  fwrite(source->bytes, 1, source->size, out);
}

static void describe(const Puzzle *puzzle, FILE *out) {
  const Model *model = model_of(puzzle);
  int32_t binaries = 0, constraints = 0;
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    binaries += model_kind(model, variable) == VARIABLE_BINARY;
  }
  for (int32_t row = 0; row < model->matrix.terms.count; row++) {
    constraints += !model->rows[row].is_soft;
  }
  fprintf(out, "%s model, %d binary variable%s, %d constraint%s, %s",
          model->reader.format->extension, binaries, PLURAL(binaries), constraints,
          PLURAL(constraints),
          !model->has_objective     ? "no objective"
          : puzzle->scale.maximises ? "maximised"
                                    : "minimised");
}

const Frontend model_frontend = {
    .name = "model",
    .description = "your own linear 0-1 model, as OPB, LP, MPS, WCNF or CNF",
    .legend = "Names are the model's own. One that a solver might misread is respelt, and ends in "
              "'#' and its number. broken_N lets a soft clause be broken.",
    .problem = &program_type,
    .options = OPTIONS(&option_decimals),
    .answer_key = "true_variables",
    .signed_objective = true,
    .recognise = recognise,
    .parse = model_parse,
    .destroy = model_destroy,
    .write = write_text,
    .lower = model_lower,
    .raise = model_raise,
    .lower_answer = model_lower_answer,
    .check = model_check,
    .objective = model_objective,
    .read_answer = model_read_answer,
    .print = model_print,
    .print_verdict = model_print_verdict,
    .to_json = model_to_json,
    .describe = describe,
};
