// A set cover as a 0-1 program.
//   Variables:   x[c] for each column c: c is chosen. Under a budget, m[r] for each row: r is
//   missed. Constraints: for each row r, the sum of its x[c], plus demand[r] m[r], is at least
//   demand[r].
//                For each site, the sum of its x[c] is at most 1.
//                The sum of all x[c], each times its cost, is at most the budget.
//   Objective:   that last sum or, under a budget, the sum of all m[r], each times its value.
#include "core/set_cover.h"

static void add_demands(const SetCover *cover, Program *program) {
  program_family(program, cover->sides.values ? "each row gets its chosen columns, or is missed"
                          : cover->sides.demands
                              ? "each row gets as many chosen columns as it asks"
                              : "each row is covered by at least one chosen column");
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t *columns = lists_begin(&cover->columns_of_row, row);
    for (int32_t i = 0; i < lists_size(&cover->columns_of_row, row); i++) {
      program_term(program, columns[i], 1);
    }
    if (cover->sides.values) {
      program_term(program, cover->column_count + row, set_cover_demand(cover, row));
    }
    program_row(program, set_cover_row_name(cover, row), AT_LEAST, set_cover_demand(cover, row));
  }
}

static void add_sites(const SetCover *cover, Program *program) {
  program_family(program, "at most one column of each site is chosen");
  for (int32_t first = 0, end = 0; first < cover->column_count; first = end) {
    end = set_cover_site_end(cover, first);
    if (end - first > 1) {
      for (int32_t column = first; column < end; column++) {
        program_term(program, column, 1);
      }
      const Point at = cover->column_at[first];
      program_row(program, NAME("site", at.x, at.y), AT_MOST, 1);
    }
  }
}

static void add_budget(const SetCover *cover, Program *program) {
  program_family(program, "the chosen columns cost at most the budget");
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (set_cover_cost(cover, column) > 0) {
      program_term(program, column, set_cover_cost(cover, column));
    }
  }
  program_row(program, (Name){.prefix = "budget"}, AT_MOST, cover->sides.budget);
}

Program set_cover_program(const SetCover *cover) {
  Program program = {0};
  for (int32_t item = 0; item < set_cover_item_count(cover); item++) {
    program_column(&program, (Column){.item = item, .cost = set_cover_item_cost(cover, item)});
  }
  add_demands(cover, &program);
  if (cover->sides.kinds) {
    add_sites(cover, &program);
  }
  if (cover->sides.values) {
    add_budget(cover, &program);
  }
  return program;
}
