#include "core/program_as_cover.h"

static bool is_covering(const Program *program, int32_t row) {
  const Cost sign = program->rows[row].sense == AT_MOST ? -1 : 1;
  const Cost need = sign * program->rows[row].bound;
  for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
    if (sign * program_coefficient(program, i) < need) {
      return false;
    }
  }
  return need > 0 && program->rows[row].sense != EQUAL;
}

bool program_as_cover(const Problem *problem, Problem *cover) {
  const Program *program = &problem->program;
  for (int32_t row = 0; row < program->row_count; row++) {
    if (!is_covering(program, row)) {
      return false;
    }
  }
  SetCover sets = {.row_count = program->row_count,
                   .column_count = program->column_count,
                   .rows_of_column = lists_transpose(&program->terms, program->column_count),
                   .row_prefix = "row",
                   .column_prefix = "x"};
  sets.columns_of_row = lists_transpose(&sets.rows_of_column, sets.row_count); // now rising
  bool is_weighted = false;
  for (int32_t column = 0; column < sets.column_count; column++) {
    is_weighted |= program->columns[column].cost != 1;
  }
  sets.costs = is_weighted ? NEW(Cost, sets.column_count) : NULL;
  for (int32_t column = 0; is_weighted && column < sets.column_count; column++) {
    sets.costs[column] = program->columns[column].cost;
  }
  *cover = (Problem){&set_cover_type, problem->limit, problem->any_will_do, .cover = sets};
  return true;
}
