// The search holds one column fewer than its best cover. Each step drops the chosen column whose
// loss is least, then takes the best column of a random uncovered row; ties go to the column that
// has rested longest. Rows that stay uncovered gain weight, until covering them is worth any loss.
#include "backends/cover/local_search.h"

#include "backends/cover/relaxation.h"
#include "base/random.h"

#include <string.h>

// With more chosen columns than this, the one to drop is the best of a sample.
#define FULL_SCAN_LIMIT 160
#define SAMPLE_SIZE 50
// The matrix entries that one step may visit before it counts as two.
#define ENTRIES_PER_STEP 256
#define WORK_PER_STEP 150
#define WORK_PER_ENTRY 2
// A guided row starts from this weight, and three times as much if its dual is a whole column.
#define GUIDED_WEIGHT 100

typedef struct {
  int32_t weight;
  int32_t times_covered;
  int32_t slots; // the exclusive or of its chosen columns' slots, so the slot of an only one
  int32_t place; // in `uncovered`
} RowState;

// A key orders columns by a score in its high half, and then by the step of their last move.
#define KEY_SHIFT 32
#define KEY_UNIT ((int64_t)1 << KEY_SHIFT)
#define KEY_TABU ((int64_t)1 << 62)
#define WEIGHT_PER_ERA (1 << 28)

struct LocalSearch {
  const SetCover *cover;
  const int32_t *duals; // or NULL
  Random random;
  RowState *rows;
  int32_t *uncovered;
  int32_t uncovered_count;
  int64_t *take_key; // by column: less the weight of its uncovered rows
  int32_t *chosen;   // by slot
  int64_t *drop_key; // by slot: the weight of the rows that it alone covers
  int32_t chosen_count;
  int32_t step;
  int32_t weight_added; // in this era
  int32_t newest_slot;
  int64_t entries; // visited so far
  IntVec best;
};

static inline void add_to_columns(LocalSearch *search, int32_t row, int64_t amount) {
  const Lists *columns = &search->cover->columns_of_row;
  const int32_t *begin = lists_begin(columns, row);
  const int32_t *end = lists_end(columns, row);
  int64_t *keys = search->take_key;
  for (const int32_t *column = begin; column < end; column++) {
    keys[*column] += amount;
  }
  search->entries += end - begin;
}

static void fill_slot(LocalSearch *search, int32_t slot, int32_t column) {
  const Lists *rows = &search->cover->rows_of_column;
  const int32_t *end = lists_end(rows, column);
  int64_t key = search->step;
  for (const int32_t *row = lists_begin(rows, column); row < end; row++) {
    RowState *state = &search->rows[*row];
    const int64_t weight = state->weight * KEY_UNIT;
    if (state->times_covered == 0) {
      const int32_t last = search->uncovered[--search->uncovered_count];
      search->uncovered[state->place] = last;
      search->rows[last].place = state->place;
      add_to_columns(search, *row, weight);
      key += weight;
    } else if (state->times_covered == 1) {
      search->drop_key[state->slots] -= weight;
    }
    state->times_covered++;
    state->slots ^= slot;
  }
  search->chosen[slot] = column;
  search->drop_key[slot] = key;
  search->entries += lists_size(rows, column);
}

static void empty_slot(LocalSearch *search, int32_t slot) {
  const Lists *rows = &search->cover->rows_of_column;
  const int32_t column = search->chosen[slot];
  const int32_t *end = lists_end(rows, column);
  search->take_key[column] = search->step;
  for (const int32_t *row = lists_begin(rows, column); row < end; row++) {
    RowState *state = &search->rows[*row];
    const int64_t weight = state->weight * KEY_UNIT;
    state->times_covered--;
    state->slots ^= slot;
    if (state->times_covered == 0) {
      state->place = search->uncovered_count;
      search->uncovered[search->uncovered_count++] = *row;
      add_to_columns(search, *row, -weight);
    } else if (state->times_covered == 1) {
      search->drop_key[state->slots] += weight;
    }
  }
}

static int32_t cheapest_slot(LocalSearch *search) {
  const int64_t *keys = search->drop_key;
  const bool sampled = search->chosen_count > FULL_SCAN_LIMIT;
  int32_t best = 0;
  int64_t best_key = keys[0];
  for (int32_t i = 1; i < (sampled ? SAMPLE_SIZE : search->chosen_count); i++) {
    const int32_t slot = sampled ? random_below(&search->random, search->chosen_count) : i;
    best = keys[slot] < best_key ? slot : best;
    best_key = MIN(keys[slot], best_key);
  }
  return best;
}

static int32_t best_column(const LocalSearch *search, int32_t row, int32_t tabu) {
  const Lists *columns = &search->cover->columns_of_row;
  const int32_t *end = lists_end(columns, row);
  int32_t best = tabu;
  int64_t best_key = INT64_MAX;
  for (const int32_t *column = lists_begin(columns, row); column < end; column++) {
    const int64_t key = *column == tabu ? INT64_MAX : search->take_key[*column];
    best = key < best_key ? *column : best;
    best_key = MIN(key, best_key);
  }
  return best;
}

// Starts over from the best cover with fresh weights, which also keeps the keys from overflowing.
static void begin_era(LocalSearch *search) {
  const SetCover *cover = search->cover;
  search->step = search->weight_added = 0;
  search->newest_slot = 0;
  search->uncovered_count = cover->row_count;
  memset(search->take_key, 0, (size_t)cover->column_count * sizeof *search->take_key);
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t weight =
        search->duals ? GUIDED_WEIGHT + 2 * GUIDED_WEIGHT * search->duals[row] / COVER_UNIT : 1;
    search->rows[row] = (RowState){.weight = weight, .place = row};
    search->uncovered[row] = row;
    add_to_columns(search, row, -weight * KEY_UNIT);
  }
  search->chosen_count = search->best.count;
  for (int32_t slot = 0; slot < search->chosen_count; slot++) {
    fill_slot(search, slot, search->best.at[slot]);
  }
}

static void keep_as_best(LocalSearch *search) {
  search->best.count = 0;
  vec_append(&search->best, search->chosen, search->chosen_count);
  search->entries += search->chosen_count / 16;
}

// Drops a column for good, and moves the last one into its slot.
static void shrink(LocalSearch *search) {
  const int32_t slot = cheapest_slot(search);
  const int32_t last = --search->chosen_count;
  empty_slot(search, slot);
  if (slot != last) {
    empty_slot(search, last);
    fill_slot(search, slot, search->chosen[last]);
  }
  search->newest_slot = slot == last ? 0 : slot;
}

static void swap(LocalSearch *search) {
  search->step++;
  search->drop_key[search->newest_slot] += KEY_TABU;
  const int32_t slot = cheapest_slot(search);
  search->drop_key[search->newest_slot] -= KEY_TABU;
  const int32_t dropped = search->chosen[slot];
  empty_slot(search, slot);
  const int32_t row = search->uncovered[random_below(&search->random, search->uncovered_count)];
  fill_slot(search, slot, best_column(search, row, dropped));
  search->newest_slot = slot;
  search->weight_added += search->uncovered_count;
  for (int32_t i = 0; i < search->uncovered_count; i++) {
    search->rows[search->uncovered[i]].weight++;
    add_to_columns(search, search->uncovered[i], -KEY_UNIT);
  }
}

// One more column makes a cover as small as the best. Keeping that one lets a series of short
// searches drift across a plateau.
static void drift(LocalSearch *search) {
  if (search->uncovered_count == 1 && search->chosen_count <= FULL_SCAN_LIMIT) {
    keep_as_best(search);
    vec_push(&search->best, best_column(search, search->uncovered[0], NO_ITEM));
  }
}

int64_t local_search_run(LocalSearch *search, int64_t steps, Cost floor) {
  int64_t done = 0;
  search->entries = 0;
  while (search->best.count > MAX(floor, 1)) {
    if (search->uncovered_count == 0) {
      keep_as_best(search);
      shrink(search);
    } else if (MAX(done, search->entries / ENTRIES_PER_STEP) >= steps) {
      break;
    } else if (search->weight_added >= WEIGHT_PER_ERA) {
      begin_era(search);
    } else {
      swap(search);
      drift(search);
      done++;
    }
  }
  return done * WORK_PER_STEP + search->entries * WORK_PER_ENTRY;
}

void local_search_guide(LocalSearch *search, const int32_t *duals) {
  search->duals = duals;
  begin_era(search);
}

LocalSearch *local_search_new(const SetCover *cover, const IntVec *start, uint64_t seed) {
  LocalSearch *search = NEW(LocalSearch, 1);
  *search = (LocalSearch){
      .cover = cover,
      .random = {seed},
      .rows = NEW(RowState, cover->row_count),
      .uncovered = NEW(int32_t, cover->row_count),
      .take_key = NEW(int64_t, cover->column_count),
      .chosen = NEW(int32_t, start->count),
      .drop_key = NEW(int64_t, start->count),
      .best = vec_clone(start),
  };
  begin_era(search);
  return search;
}

void local_search_free(LocalSearch *search) {
  if (search == NULL) {
    return;
  }
  memory_free(search->rows);
  memory_free(search->uncovered);
  memory_free(search->take_key);
  memory_free(search->chosen);
  memory_free(search->drop_key);
  vec_free(&search->best);
  memory_free(search);
}

const IntVec *local_search_best(const LocalSearch *search) {
  return &search->best;
}
