// Without a budget, one sweep gives each short row its columns with the most gain for their cost.
// Under a budget, columns leave and then enter in passes, those nearest the best ratio first.
#include "backends/sides/repair.h"

#include "backends/sides/selection.h"

#include <math.h>

#define NEARLY 0.9 // as good as the best ratio

typedef struct {
  const SetCover *cover;
  Selection chosen;
  double *gain; // by column: the worth of a hit on each of its short rows
} Repair;

static double worth(const SetCover *cover, int32_t row) {
  return cover->sides.values ? (double)cover->sides.values[row] : 1;
}

static void add_gain(Repair *repair, int32_t row, int32_t sign) {
  const SetCover *cover = repair->cover;
  const double gain =
      sign * worth(cover, row) / (cover->sides.values ? set_cover_demand(cover, row) : 1);
  const int32_t *end = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row); column < end; column++) {
    repair->gain[*column] += gain;
  }
}

static void flip(Repair *repair, int32_t column) {
  const Lists *rows = &repair->cover->rows_of_column;
  const bool leaves = repair->chosen.is_chosen[column];
  selection_flip(&repair->chosen, column);
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    if (repair->chosen.need[*row] == leaves) {
      add_gain(repair, *row, leaves ? 1 : -1);
    }
  }
}

static Cost money_left(const Repair *repair) {
  return repair->cover->sides.budget - repair->chosen.spent;
}

// The worth of the rows that would fall short without a chosen column.
static double loss(const Repair *repair, int32_t column) {
  const Lists *rows = &repair->cover->rows_of_column;
  double sum = 0;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    sum += repair->chosen.need[*row] == 0 ? worth(repair->cover, *row) : 0;
  }
  return sum;
}

static double per_cost(const Repair *repair, int32_t column, double amount) {
  return amount / MAX((double)set_cover_cost(repair->cover, column), 1e-3);
}

static bool meet_row(Repair *repair, int32_t row) {
  const Lists *columns = &repair->cover->columns_of_row;
  while (repair->chosen.need[row] > 0) {
    int32_t best = NO_ITEM;
    double most = 0;
    for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
      const double ratio = per_cost(repair, *at, repair->gain[*at]);
      if (!repair->chosen.is_shut[*at] && ratio >= most) {
        best = *at;
        most = ratio;
      }
    }
    if (best == NO_ITEM) {
      return false;
    }
    flip(repair, best);
  }
  return true;
}

static bool meet_rows(Repair *repair) {
  bool are_met = true;
  for (int32_t row = 0; row < repair->cover->row_count; row++) {
    are_met &= meet_row(repair, row);
  }
  for (int32_t column = 0; are_met && column < repair->cover->column_count; column++) {
    if (repair->chosen.is_chosen[column] && loss(repair, column) == 0) {
      flip(repair, column);
    }
  }
  return are_met;
}

static void save_money(Repair *repair) {
  const SetCover *cover = repair->cover;
  for (double threshold = 0; money_left(repair) < 0;) {
    double least = INFINITY;
    for (int32_t column = 0; column < cover->column_count && money_left(repair) < 0; column++) {
      if (repair->chosen.is_chosen[column] && set_cover_cost(cover, column) > 0) {
        const double ratio = per_cost(repair, column, loss(repair, column));
        least = ratio > threshold ? MIN(least, ratio) : least;
        if (ratio <= threshold) {
          flip(repair, column);
        }
      }
    }
    threshold = least / NEARLY;
  }
}

static void spend_money(Repair *repair) {
  const SetCover *cover = repair->cover;
  for (double threshold = INFINITY; threshold > 0;) {
    double most = 0;
    for (int32_t column = 0; column < cover->column_count; column++) {
      if (!repair->chosen.is_shut[column] && set_cover_cost(cover, column) <= money_left(repair) &&
          repair->gain[column] > 1e-6) {
        const double ratio = per_cost(repair, column, repair->gain[column]);
        most = ratio < threshold ? MAX(most, ratio) : most;
        if (ratio >= threshold) {
          flip(repair, column);
        }
      }
    }
    threshold = most * NEARLY;
  }
}

bool side_repair(const SetCover *cover, const IntVec *start, IntVec *solution) {
  Repair repair = {cover, selection_new(cover, start), NEW(double, cover->column_count)};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (repair.chosen.need[row] > 0) {
      add_gain(&repair, row, 1);
    }
  }
  const bool solves = cover->sides.values || meet_rows(&repair);
  if (cover->sides.values) {
    save_money(&repair);
    spend_money(&repair);
  }
  IntVec columns = vec_from_marks(repair.chosen.is_chosen, cover->column_count);
  *solution = set_cover_complete(cover, &columns);
  vec_free(&columns);
  selection_free(&repair.chosen);
  memory_free(repair.gain);
  return solves;
}
