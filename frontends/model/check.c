// Works from the model as it was read, and knows nothing of how it is lowered.
#include "frontends/model/model.h"

bool model_row_holds(const Model *model, int32_t row, const bool *ones) {
  const Program *matrix = &model->matrix;
  Cost sum = 0;
  for (int32_t i = matrix->terms.start.at[row]; i < matrix->terms.start.at[row + 1]; i++) {
    sum += ones[matrix->terms.items.at[i]] ? program_coefficient(matrix, i) : 0;
  }
  return sum >= model->rows[row].least && sum <= model->rows[row].most;
}

bool model_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Model *model = model_of(puzzle);
  bool *ones = vec_to_marks(answer, model->reader.variable_count);
  int32_t index = 0;
  while (index < model->matrix.terms.count &&
         (model->rows[index].is_soft || model_row_holds(model, index, ones))) {
    index++;
  }
  memory_free(ones);
  if (index == model->matrix.terms.count) {
    return true;
  }
  const ModelRow *row = &model->rows[index];
  Span rest = {row->at, source_span(&model->source).end}, line = rest;
  span_take_line(&rest, &line);
  source_error(&model->source, row->at, error, ERROR_INVALID, "the constraint %s is broken",
               span_quote(span_size(row->name) > 0 ? row->name : line).text);
  return false;
}

Cost model_objective(const Puzzle *puzzle, const Answer *answer) {
  const Model *model = model_of(puzzle);
  Cost steps = model->constant;
  for (int32_t i = 0; i < answer->count; i++) {
    steps += model->costs[answer->at[i]];
  }
  bool *ones = vec_to_marks(answer, model->reader.variable_count);
  for (int32_t row = 0; row < model->matrix.terms.count; row++) {
    steps += model->rows[row].is_soft && !model_row_holds(model, row, ones)
                 ? model->rows[row].weight
                 : 0;
  }
  memory_free(ones);
  return scale_cost(&puzzle->scale, decimal_of(steps, puzzle->scale.places));
}
