// One sweep over the rows: a row that is still uncovered takes its column with the most uncovered
// rows for its cost. On a map the sweep packs columns tightly behind its front, which beats always
// taking the globally best column, and it reads memory in order.
#include "backends/cover/greedy.h"

#include "backends/cover/duals.h"

#define LONG_COLUMN 32 // rows

static void take_column(const SetCover *cover, int32_t column, int32_t *times_covered,
                        int32_t *rows_lost) {
  const Lists *rows = &cover->rows_of_column;
  const Lists *columns = &cover->columns_of_row;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    if (times_covered[*row]++ == 0) {
      const int32_t *end = lists_end(columns, *row);
      for (const int32_t *other = lists_begin(columns, *row); other < end; other++) {
        rows_lost[*other]++;
      }
    }
  }
}

static int32_t best_column(const SetCover *cover, int32_t row, const int32_t *rows_lost) {
  const Lists *columns = &cover->columns_of_row;
  int32_t best = NO_ITEM;
  double best_gain = 0, best_cost = 1;
  for (const int32_t *column = lists_begin(columns, row); column < lists_end(columns, row);
       column++) {
    const double gain = lists_size(&cover->rows_of_column, *column) - rows_lost[*column];
    const double cost = (double)set_cover_cost(cover, *column);
    if (gain * best_cost >= best_gain * cost) {
      best = *column;
      best_gain = gain;
      best_cost = cost;
    }
  }
  return best;
}

static void drop_needless(const SetCover *cover, int32_t *times_covered, IntVec *solution) {
  int32_t kept = 0;
  for (int32_t i = 0; i < solution->count; i++) {
    const int32_t *begin = lists_begin(&cover->rows_of_column, solution->at[i]);
    const int32_t *end = lists_end(&cover->rows_of_column, solution->at[i]);
    const int32_t *row = begin;
    while (row < end && times_covered[*row] > 1) {
      row++;
    }
    if (row < end) {
      solution->at[kept++] = solution->at[i];
      continue;
    }
    for (row = begin; row < end; row++) {
      times_covered[*row]--;
    }
  }
  solution->count = kept;
}

bool cover_greedy(const SetCover *cover, IntVec *solution) {
  solution->count = 0;
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (lists_size(&cover->columns_of_row, row) == 0) {
      return false;
    }
  }
  int32_t *times_covered = NEW(int32_t, cover->row_count);
  int32_t *rows_lost = NEW(int32_t, cover->column_count); // to columns already taken
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (times_covered[row] == 0) {
      const int32_t column = best_column(cover, row, rows_lost);
      take_column(cover, column, times_covered, rows_lost);
      vec_push(solution, column);
    }
  }
  drop_needless(cover, times_covered, solution);
  memory_free(times_covered);
  memory_free(rows_lost);
  return true;
}

bool cover_first_solution(const Problem *problem, IntVec *solution) {
  *solution = (IntVec){0};
  return cover_greedy(&problem->cover, solution);
}

Cost cover_first_bound(const Problem *problem) {
  const SetCover *cover = &problem->cover;
  if (cover->columns_of_row.items.count / LONG_COLUMN <= cover->column_count) {
    return 0;
  }
  Duals duals = duals_new(cover);
  duals_set_greedily(&duals, cover);
  const Cost bound = duals_round_up(&duals, duals.total);
  duals_free(&duals);
  return bound;
}
