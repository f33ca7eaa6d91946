// Set cover, directly.
//   Variables:   x[c] for each column c: c is chosen.
//   Constraints: for each row, the sum of x[c] over its columns is at least 1.
//   Objective:   the sum of all x[c], each times its cost.
// Side rules are as set_cover_program() states them.
#include "encoders/cover/encoding.h"

#include "encoders/pb/program_cnf.h"

static const char covering[] = "each row is covered by at least one chosen column";

static void to_program(const Problem *problem, const EncodeOptions *options, Program *program) {
  (void)options;
  *program = set_cover_program(&problem->cover);
}

static void to_cnf(const Problem *problem, const EncodeOptions *options, Formula *formula) {
  const SetCover *cover = &problem->cover;
  if (set_cover_has_sides(cover)) {
    program_model_to_cnf(to_program, problem, options, formula);
    return;
  }
  for (int32_t column = 0; column < cover->column_count; column++) {
    formula_cost(formula, formula_decision(formula, column), set_cover_cost(cover, column));
  }
  formula->cost_groups = &cover->columns_of_row;
  formula->is_plain_cover = !formula->weights;
  if (cover->column_at) {
    formula->cost_at = CLONE(Point, cover->column_at, cover->column_count);
  }

  sink_family(formula->sink,
              options->for_readers && cover->row_meaning ? cover->row_meaning : covering);
  IntVec clause = {0};
  for (int32_t row = 0; row < cover->row_count && !formula->sink->stopped; row++) {
    const int32_t *columns = lists_begin(&cover->columns_of_row, row);
    clause.count = 0;
    for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
      vec_push(&clause, formula->costs.at[columns[i]]);
    }
    sink_clause(formula->sink, clause.at, clause.count);
  }
  vec_free(&clause);
}

const Encoding cover_direct_encoding = {
    .name = "direct",
    .description = "a variable for each column and a covering constraint for each row",
    .to_cnf = to_cnf,
    .to_program = to_program,
};
