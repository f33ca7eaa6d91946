#include "core/problem.h"

void set_cover_index(SetCover *cover) {
  cover->row_count = cover->columns_of_row.count;
  cover->rows_of_column = lists_transpose(&cover->columns_of_row, cover->column_count);
}

Name set_cover_row_name(const SetCover *cover, int32_t row) {
  if (cover->row_at) {
    return NAME(cover->row_prefix, cover->row_at[row].x, cover->row_at[row].y);
  }
  return NAME(cover->row_prefix, cover->row_number ? cover->row_number[row] : row + 1);
}

void set_cover_free(SetCover *cover) {
  lists_free(&cover->columns_of_row);
  lists_free(&cover->rows_of_column);
  memory_free(cover->costs);
  memory_free(cover->row_at);
  memory_free(cover->column_at);
  memory_free(cover->row_number);
  *cover = (SetCover){0};
}

static int32_t item_count(const Problem *problem) {
  return problem->cover.column_count;
}

static Name item_name(const Problem *problem, int32_t column) {
  const SetCover *cover = &problem->cover;
  if (cover->column_at) {
    return NAME(cover->column_prefix, cover->column_at[column].x, cover->column_at[column].y);
  }
  return NAME(cover->column_prefix, column + 1);
}

static Cost item_cost(const Problem *problem, int32_t column) {
  return set_cover_cost(&problem->cover, column);
}

static void release(Problem *problem) {
  set_cover_free(&problem->cover);
}

const ProblemType set_cover_type = {
    .name = "set cover",
    .item_count = item_count,
    .item_name = item_name,
    .item_cost = item_cost,
    .release = release,
};
