#include "encoders/pb/program_cnf.h"

#include "encoders/card/amo.h"
#include "encoders/card/card.h"

// Asserts that `sign` times the row is at most `sign` times its bound.
static void encode_side(const Program *program, int32_t row, int32_t sign,
                        const EncodeOptions *options, ClauseSink *sink) {
  const int32_t count = lists_size(&program->terms, row);
  Literal *literals = NEW(Literal, count);
  Cost *weights = NEW(Cost, count);
  Cost bound = sign * program->rows[row].bound, total = 0, least = COST_INFINITE;
  for (int32_t i = 0; i < count; i++) {
    const int32_t term = program->terms.start.at[row] + i;
    const Cost coefficient = sign * program_coefficient(program, term);
    literals[i] = (program->terms.items.at[term] + 1) * (coefficient < 0 ? -1 : 1);
    total += weights[i] = llabs(coefficient);
    least = MIN(least, weights[i]);
    bound -= MIN(coefficient, 0);
  }
  if (bound >= 0 && bound < total && total - least <= bound) {
    for (int32_t i = 0; i < count; i++) {
      literals[i] = -literals[i];
    }
    sink_clause(sink, literals, count);
  } else {
    const CardInput input = {.literals = literals, .weights = weights, .count = count};
    Bounder *counter = card_counter(options->card, sink, &input, bound);
    if (counter) {
      counter->destroy(counter);
    }
  }
  memory_free(weights);
  memory_free(literals);
}

void program_to_cnf(const Program *program, const EncodeOptions *options, Formula *formula) {
  for (int32_t column = 0; column < program->column_count; column++) {
    formula_cost(formula, formula_decision(formula, program->columns[column].item),
                 program->columns[column].cost);
  }
  for (int32_t row = 0; row < program->row_count && !formula->sink->stopped; row++) {
    if (program->rows[row].sense != AT_LEAST) {
      encode_side(program, row, 1, options, formula->sink);
    }
    if (program->rows[row].sense != AT_MOST) {
      encode_side(program, row, -1, options, formula->sink);
    }
  }
}

void program_model_to_cnf(ProgramEncoder *to_program, const Problem *problem,
                          const EncodeOptions *options, Formula *formula) {
  Program program = {0};
  to_program(problem, options, &program);
  program_to_cnf(&program, options, formula);
  program_free(&program);
}
