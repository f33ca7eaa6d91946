// The energy is the number of chosen columns plus the number of uncovered rows, so a state is as
// good as a cover of that size. A chosen column may leave; any other may enter, alone or in place
// of the neighbour that it replaces best.
#include "backends/cover/anneal.h"

#include "base/random.h"

#include <math.h>

#define COLDEST 0.08
#define HOTTEST 0.2
#define WORK_PER_COLUMN 10
#define WORK_PER_ENTRY 3
#define NEVER_REPLACED (INT32_MAX / 2)

struct Annealer {
  const SetCover *cover;
  Random random;
  bool *chosen;
  int32_t *loss;          // by column: the rows that it alone covers. Then one for `nobody`
  int32_t *times_covered; // by row
  int32_t *coverers;      // by row: the exclusive or of its chosen columns
  int32_t energy;
};

static void flip(Annealer *annealer, int32_t column) {
  const Lists *rows = &annealer->cover->rows_of_column;
  const bool enters = annealer->chosen[column] = !annealer->chosen[column];
  const int32_t sign = enters ? 1 : -1;
  annealer->energy += sign;
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    const int32_t others = annealer->times_covered[*row] - !enters;
    if (others == 0) {
      annealer->loss[column] += sign;
      annealer->energy -= sign;
    } else if (others == 1) {
      annealer->loss[annealer->coverers[*row] ^ (enters ? 0 : column)] -= sign;
    }
    annealer->times_covered[*row] += sign;
    annealer->coverers[*row] ^= column;
  }
}

Annealer *annealer_new(const SetCover *cover, const IntVec *start, uint64_t seed) {
  Annealer *annealer = NEW(Annealer, 1);
  *annealer = (Annealer){
      .cover = cover,
      .random = {seed},
      .chosen = NEW(bool, cover->column_count),
      .loss = NEW(int32_t, cover->column_count + 1),
      .times_covered = NEW(int32_t, cover->row_count),
      .coverers = NEW(int32_t, cover->row_count),
      .energy = cover->row_count,
  };
  annealer->loss[cover->column_count] = NEVER_REPLACED;
  for (int32_t i = 0; i < start->count; i++) {
    flip(annealer, start->at[i]);
  }
  return annealer;
}

void annealer_free(Annealer *annealer) {
  if (annealer) {
    memory_free(annealer->chosen);
    memory_free(annealer->loss);
    memory_free(annealer->times_covered);
    memory_free(annealer->coverers);
    memory_free(annealer);
  }
}

static inline int32_t only_coverer(const Annealer *annealer, int32_t row, int32_t nobody) {
  const int32_t is_only = -(annealer->times_covered[row] == 1);
  return (annealer->coverers[row] & is_only) | (nobody & ~is_only);
}

// Enters the column if that raises the energy by no more than `allowance`.
static void offer_entry(Annealer *annealer, int32_t column, int32_t allowance) {
  const int32_t *begin = lists_begin(&annealer->cover->rows_of_column, column);
  const int32_t *end = lists_end(&annealer->cover->rows_of_column, column);
  const int32_t nobody = annealer->cover->column_count;
  int32_t *loss = annealer->loss;
  int32_t gain = 0, least = NEVER_REPLACED, replaced = nobody;
  for (const int32_t *row = begin; row < end; row++) {
    const int32_t rival = only_coverer(annealer, *row, nobody);
    const int32_t left = --loss[rival];
    gain += annealer->times_covered[*row] == 0;
    replaced = left < least ? rival : replaced;
    least = MIN(left, least);
  }
  for (const int32_t *row = begin; row < end; row++) {
    loss[only_coverer(annealer, *row, nobody)]++;
  }
  if (MIN(least, 1) - gain <= allowance) {
    flip(annealer, column);
    if (least <= 1) {
      flip(annealer, replaced);
    }
  }
}

int64_t annealer_sweep(Annealer *annealer, double heat) {
  const SetCover *cover = annealer->cover;
  const double coldness = 1 / COLDEST + heat * (1 / HOTTEST - 1 / COLDEST);
  // No move that costs more than 1 is made, and a free one only now and then, or it would be undone
  // in lockstep by the next sweep.
  const uint64_t uphill = (uint64_t)(exp(-coldness) * 0x1p64);
  const uint64_t level = UINT64_MAX / 2;
  for (int32_t column = 0; column < cover->column_count; column++) {
    const uint64_t draw = random_next(&annealer->random);
    const int32_t allowance = (draw < uphill) - (draw > level);
    if (!annealer->chosen[column]) {
      offer_entry(annealer, column, allowance);
    } else if (annealer->loss[column] - 1 <= allowance) {
      flip(annealer, column);
    }
  }
  return (int64_t)WORK_PER_COLUMN * cover->column_count +
         (int64_t)WORK_PER_ENTRY * cover->rows_of_column.items.count;
}

void annealer_offer(const Annealer *annealer, IntVec *solution) {
  if (annealer->energy >= solution->count) {
    return;
  }
  const SetCover *cover = annealer->cover;
  bool *chosen = CLONE(bool, annealer->chosen, cover->column_count);
  for (int32_t row = 0; row < cover->row_count; row++) {
    chosen[*lists_begin(&cover->columns_of_row, row)] |= annealer->times_covered[row] == 0;
  }
  solution->count = 0;
  for (int32_t column = 0; column < cover->column_count; column++) {
    if (chosen[column]) {
      vec_push(solution, column);
    }
  }
  memory_free(chosen);
}
