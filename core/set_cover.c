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
  memory_free(cover->sides.demands);
  memory_free(cover->sides.kinds);
  memory_free(cover->sides.values);
  *cover = (SetCover){0};
}

static bool shares_site_with_next(const SetCover *cover, int32_t column) {
  const int32_t *kinds = cover->sides.kinds;
  const Point *at = cover->column_at;
  return kinds && column + 1 < cover->column_count && kinds[column] != NO_SITE &&
         at[column].x == at[column + 1].x && at[column].y == at[column + 1].y;
}

int32_t set_cover_site(const SetCover *cover, int32_t column) {
  while (column > 0 && shares_site_with_next(cover, column - 1)) {
    column--;
  }
  return column;
}

int32_t set_cover_site_end(const SetCover *cover, int32_t column) {
  while (shares_site_with_next(cover, column)) {
    column++;
  }
  return column + 1;
}

int32_t *set_cover_hits(const SetCover *cover, const IntVec *items) {
  const Lists *rows = &cover->rows_of_column;
  int32_t *hits = NEW(int32_t, cover->row_count);
  for (int32_t i = 0; i < items->count; i++) {
    const int32_t item = items->at[i];
    for (int32_t k = 0; item < cover->column_count && k < lists_size(rows, item); k++) {
      hits[lists_begin(rows, item)[k]]++;
    }
  }
  return hits;
}

IntVec set_cover_complete(const SetCover *cover, const IntVec *items) {
  IntVec solution = {0};
  for (int32_t i = 0; i < items->count; i++) {
    if (items->at[i] < cover->column_count) {
      vec_push(&solution, items->at[i]);
    }
  }
  if (cover->sides.values) {
    int32_t *hits = set_cover_hits(cover, items);
    for (int32_t row = 0; row < cover->row_count; row++) {
      if (hits[row] < set_cover_demand(cover, row)) {
        vec_push(&solution, cover->column_count + row);
      }
    }
    memory_free(hits);
  }
  return solution;
}

static int32_t item_count(const Problem *problem) {
  return set_cover_item_count(&problem->cover);
}

static Name item_name(const Problem *problem, int32_t item) {
  const SetCover *cover = &problem->cover;
  if (item >= cover->column_count) {
    Name name = set_cover_row_name(cover, item - cover->column_count);
    name.prefix = "missed";
    return name;
  }
  if (!cover->column_at) {
    return NAME(cover->column_prefix, item + 1);
  }
  const Point at = cover->column_at[item];
  return cover->sides.kinds ? NAME(cover->column_prefix, at.x, at.y, cover->sides.kinds[item])
                            : NAME(cover->column_prefix, at.x, at.y);
}

static Cost item_cost(const Problem *problem, int32_t item) {
  return set_cover_item_cost(&problem->cover, item);
}

// A model may call a row missed that is not.
static bool interpret(const Problem *problem, const IntVec *true_items, IntVec *solution) {
  *solution = set_cover_complete(&problem->cover, true_items);
  return true;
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

const ProblemType side_cover_type = {
    .name = "set cover with side rules",
    .item_count = item_count,
    .item_name = item_name,
    .item_cost = item_cost,
    .interpret = interpret,
    .release = release,
};

Problem cover_as_problem(const SetCover *cover) {
  return (Problem){.type = set_cover_has_sides(cover) ? &side_cover_type : &set_cover_type,
                   .limit = COST_INFINITE,
                   .cover = *cover};
}
