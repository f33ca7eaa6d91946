// The column's rows are the bits of a word. A depth-first search covers the dearest row
// first, and gives up after some steps.
#include "encoders/cover/presolve_replace.h"

#define MAX_ROWS 64
#define MAX_STEPS 300

typedef struct {
  const Replacer *replacer;
  int32_t start[MAX_ROWS + 1]; // of each row's rivals
  Cost cheapest[MAX_ROWS];     // of them
  int32_t steps;
} Attempt;

Replacer replacer_new(const SetCover *cover, const MatrixSide *rows, const MatrixSide *columns) {
  Replacer replacer = {rows, columns, NEW(uint64_t, cover->column_count), {0}, COST_MOST};
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (!columns->gone[column] && columns->size[column] > 0) {
      replacer.least_cost = MIN(replacer.least_cost, cover->costs[column]);
    }
  }
  return replacer;
}

void replacer_free(Replacer *replacer) {
  memory_free(replacer->shared);
  vec_free(&replacer->rivals);
}

// Lists the rivals of the column's rows; false as soon as a row has none.
static bool list_rivals(Replacer *replacer, int32_t column, Attempt *attempt, int64_t *work) {
  const MatrixSide *rows = replacer->rows, *columns = replacer->columns;
  const MatrixLine own = columns->lines[column];
  const Cost most = columns->costs[column] - replacer->least_cost;
  IntVec *rivals = &replacer->rivals;
  for (int32_t i = 0; i < own.length; i++) {
    const MatrixLine row = rows->lines[columns->members[own.start + i]];
    RESERVE(int32_t, rivals->at, rivals->capacity, rivals->count + row.length);
    Cost cheapest = COST_INFINITE;
    for (int32_t k = 0; k < row.length; k++) {
      const int32_t other = rows->members[row.start + k];
      if (!columns->gone[other] && columns->costs[other] <= most && other != column) {
        replacer->shared[other] |= (uint64_t)1 << i;
        rivals->at[rivals->count++] = other;
        cheapest = MIN(cheapest, columns->costs[other]);
      }
    }
    attempt->start[i + 1] = rivals->count;
    attempt->cheapest[i] = cheapest;
    *work += row.length;
    if (cheapest == COST_INFINITE) {
      return false;
    }
  }
  return true;
}

static bool can_cover(Attempt *attempt, uint64_t rows, Cost budget) {
  if (!rows) {
    return true;
  }
  int32_t dearest = __builtin_ctzll(rows);
  for (uint64_t rest = rows; rest; rest &= rest - 1) {
    const int32_t row = __builtin_ctzll(rest);
    dearest = attempt->cheapest[row] > attempt->cheapest[dearest] ? row : dearest;
  }
  const Replacer *replacer = attempt->replacer;
  for (int32_t i = attempt->start[dearest];
       i < attempt->start[dearest + 1] && attempt->steps++ < MAX_STEPS; i++) {
    const int32_t rival = replacer->rivals.at[i];
    const uint64_t rest = rows & ~replacer->shared[rival];
    const Cost left = budget - replacer->columns->costs[rival];
    if (left >= (rest ? replacer->least_cost : 0) && can_cover(attempt, rest, left)) {
      return true;
    }
  }
  return false;
}

bool replacer_succeeds(Replacer *replacer, int32_t column, int64_t *work) {
  const int32_t size = replacer->columns->lines[column].length;
  const Cost cost = replacer->columns->costs[column];
  if (size > MAX_ROWS || cost < 2 * replacer->least_cost) {
    return false;
  }
  Attempt attempt;
  attempt.replacer = replacer;
  attempt.start[0] = attempt.steps = 0;
  const bool succeeds = list_rivals(replacer, column, &attempt, work) &&
                        can_cover(&attempt, UINT64_MAX >> (MAX_ROWS - size), cost);
  for (int32_t i = 0; i < replacer->rivals.count; i++) {
    replacer->shared[replacer->rivals.at[i]] = 0;
  }
  replacer->rivals.count = 0;
  *work += attempt.steps;
  return succeeds;
}
