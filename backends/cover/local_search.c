// Row-weighting local search (Gao, Yao, Weise and Li, 2015). The search holds columns that cost
// less than its best cover, and exchanges them to cover a random uncovered row. A column's gain is
// the weight of the uncovered rows that it would cover, and its loss that of the rows it alone
// covers; ties go to the column that has rested longest. Rows that stay uncovered gain weight,
// until covering them is worth any loss. Only complete covers are kept, so no choice of move can be
// wrong.
#include "backends/cover/local_search.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

// With more chosen columns than this, the one to drop is the best of a sample.
#define FULL_SCAN_LIMIT 160
#define SAMPLE_SIZE 50
#define LEAST_TENURE 2
#define TENURE_SPREAD 3
// With costs, a random column now and then reaches those whose ratio is never the best.
#define STEPS_PER_WALK 256
// The matrix entries that one step may visit before it counts as two.
#define ENTRIES_PER_STEP 256
#define WORK_PER_STEP 150
#define WORK_PER_ENTRY 2
// Heavier rows change more slowly, which keeps the pair move near a good cover for longer.
#define FIRST_WEIGHT_FOR_PAIRS 16
// A guided row starts from this weight, and three times as much if its dual is a whole column.
#define GUIDED_WEIGHT 100
#define MOST_GUIDED_COLUMNS 10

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
// Stands for 1 over a cost of 0.
#define PER_NO_COST 1e30

struct LocalSearch {
  const SetCover *cover;
  const Duals *duals; // or NULL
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
  Cost cost, best_cost; // of `chosen` and of `best`
  double *per_cost;     // by column: 1 over its cost; NULL where each costs 1
  bool pairs;
  int64_t *relief;   // by slot, for the pair move; all 0 between uses
  int32_t *relieved; // the slots whose relief is not 0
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
  search->cost += set_cover_cost(search->cover, column);
  search->entries += lists_size(rows, column);
}

static void empty_slot(LocalSearch *search, int32_t slot) {
  const Lists *rows = &search->cover->rows_of_column;
  const int32_t column = search->chosen[slot];
  const int32_t *end = lists_end(rows, column);
  search->take_key[column] = search->step;
  search->cost -= set_cover_cost(search->cover, column);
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

// The slot with the least loss for its cost, other than `tabu` unless that is the only one.
static int32_t cheapest_slot_by_cost(LocalSearch *search, int32_t tabu) {
  const bool sampled = search->chosen_count > FULL_SCAN_LIMIT;
  const int32_t count = sampled ? SAMPLE_SIZE : search->chosen_count;
  int32_t best = 0;
  double best_key = INFINITY;
  for (int32_t i = 0; i < count; i++) {
    const int32_t slot = sampled ? random_below(&search->random, search->chosen_count) : i;
    const double key = (double)search->drop_key[slot] * search->per_cost[search->chosen[slot]];
    if (key < best_key && slot != tabu) {
      best = slot;
      best_key = key;
    }
  }
  search->entries += count;
  return best;
}

// The step at which a column last moved.
static inline int32_t moved_at(int64_t key) {
  return (int32_t)(key & (KEY_UNIT - 1));
}

// A column that was dropped at this step or later may not come back yet.
static int32_t tabu_from(LocalSearch *search) {
  const int32_t tenure = LEAST_TENURE + random_below(&search->random, TENURE_SPREAD);
  return MAX(1, search->step - tenure);
}

static int32_t random_column(LocalSearch *search, int32_t row) {
  const Lists *columns = &search->cover->columns_of_row;
  return lists_begin(columns, row)[random_below(&search->random, lists_size(columns, row))];
}

// The row's column with the most gain for its cost, among those that moved before `rested`.
static int32_t best_column_by_cost(LocalSearch *search, int32_t row, int32_t rested) {
  const Lists *columns = &search->cover->columns_of_row;
  const int32_t *end = lists_end(columns, row);
  int32_t best = random_column(search, row);
  double best_key = INFINITY;
  for (const int32_t *column = lists_begin(columns, row); column < end; column++) {
    const double key = (double)search->take_key[*column] * search->per_cost[*column];
    if (key < best_key && moved_at(search->take_key[*column]) < rested) {
      best = *column;
      best_key = key;
    }
  }
  search->entries += lists_size(columns, row);
  return best;
}

static int32_t guided_weight(const Duals *duals, int32_t row, Cost typical) {
  const double columns = (double)duals->of_row[row] / (double)(typical * duals->unit);
  return GUIDED_WEIGHT + (int32_t)(2 * GUIDED_WEIGHT * MIN(columns, MOST_GUIDED_COLUMNS));
}

// Starts over from the best cover with fresh weights, which also keeps the keys from overflowing.
static void begin_era(LocalSearch *search) {
  const SetCover *cover = search->cover;
  const Cost typical = search->duals ? cover_typical_cost(cover) : 1;
  const int32_t first_weight = search->pairs ? FIRST_WEIGHT_FOR_PAIRS : 1;
  search->step = search->weight_added = 0;
  search->cost = 0;
  search->newest_slot = 0;
  search->uncovered_count = cover->row_count;
  memset(search->take_key, 0, (size_t)cover->column_count * sizeof *search->take_key);
  for (int32_t row = 0; row < cover->row_count; row++) {
    const int32_t weight =
        search->duals ? guided_weight(search->duals, row, typical) : first_weight;
    search->rows[row] = (RowState){.weight = weight, .place = row};
    search->uncovered[row] = row;
    add_to_columns(search, row, -weight * KEY_UNIT);
  }
  search->chosen_count = search->best.count;
  for (int32_t slot = 0; slot < search->chosen_count; slot++) {
    fill_slot(search, slot, search->best.at[slot]);
  }
  search->best_cost = search->cost;
}

static void keep_as_best(LocalSearch *search) {
  search->best.count = 0;
  vec_append(&search->best, search->chosen, search->chosen_count);
  search->best_cost = search->cost;
  search->entries += search->chosen_count / 16;
}

// Drops a column, and moves the last one into its slot.
static void close_slot(LocalSearch *search, int32_t slot) {
  const Lists *rows = &search->cover->rows_of_column;
  const int32_t last = --search->chosen_count, column = search->chosen[last];
  empty_slot(search, slot);
  for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
    search->rows[*row].slots ^= slot ^ last;
  }
  search->chosen[slot] = column;
  search->drop_key[slot] = search->drop_key[last];
  if (search->newest_slot == last) {
    search->newest_slot = slot == last ? 0 : slot;
  }
}

static void shrink(LocalSearch *search) {
  if (search->chosen_count > 0) {
    close_slot(search,
               search->per_cost ? cheapest_slot_by_cost(search, NO_ITEM) : cheapest_slot(search));
  }
}

static int32_t random_uncovered_row(LocalSearch *search) {
  return search->uncovered[random_below(&search->random, search->uncovered_count)];
}

static int32_t cheapest_older_slot(LocalSearch *search) {
  search->drop_key[search->newest_slot] += KEY_TABU;
  const int32_t slot = cheapest_slot(search);
  search->drop_key[search->newest_slot] -= KEY_TABU;
  return slot;
}

// Drops the column with the least loss, then takes the best one of a row.
static void drop_then_take(LocalSearch *search) {
  const int32_t slot = cheapest_older_slot(search);
  const int32_t dropped = search->chosen[slot];
  empty_slot(search, slot);
  fill_slot(search, slot, best_column(search, random_uncovered_row(search), dropped));
  search->newest_slot = slot;
}

typedef struct {
  int32_t column, slot;
  int64_t key; // the loss less the gain
} Pair;

// The best slot for a column to take. A slot loses less by the rows that the column covers again,
// and of the slots that share no row with it, `cheapest` is the best.
static Pair best_pair_of(LocalSearch *search, int32_t column, int32_t cheapest) {
  const Lists *rows = &search->cover->rows_of_column;
  const int32_t *end = lists_end(rows, column);
  int64_t *relief = search->relief;
  int32_t count = 0;
  for (const int32_t *row = lists_begin(rows, column); row < end; row++) {
    const RowState *state = &search->rows[*row];
    search->relieved[count] = *row;
    count += state->times_covered == 1;
  }
  Pair best = {column, cheapest, search->drop_key[cheapest]};
  for (int32_t i = 0; i < count; i++) {
    const RowState *state = &search->rows[search->relieved[i]];
    const int32_t slot = search->relieved[i] = state->slots;
    relief[slot] += state->weight * KEY_UNIT;
    const int64_t key = search->drop_key[slot] - relief[slot];
    best.slot = key < best.key ? slot : best.slot;
    best.key = MIN(key, best.key);
  }
  for (int32_t i = 0; i < count; i++) {
    relief[search->relieved[i]] = 0;
  }
  search->entries += 2 * lists_size(rows, column) + 2 * count;
  best.key += search->take_key[column];
  return best;
}

// Chooses the column to take and the one to drop together.
static void exchange_best_pair(LocalSearch *search) {
  const Lists *columns = &search->cover->columns_of_row;
  const int32_t row = random_uncovered_row(search);
  const int32_t rested = tabu_from(search);
  search->drop_key[search->newest_slot] += KEY_TABU;
  const int32_t cheapest = cheapest_slot(search);
  Pair best = {random_column(search, row), cheapest, INT64_MAX};
  for (const int32_t *column = lists_begin(columns, row); column < lists_end(columns, row);
       column++) {
    if (moved_at(search->take_key[*column]) < rested) {
      const Pair pair = best_pair_of(search, *column, cheapest);
      best = pair.key < best.key ? pair : best;
    }
  }
  search->drop_key[search->newest_slot] -= KEY_TABU;
  empty_slot(search, best.slot);
  fill_slot(search, best.slot, best.column);
  search->newest_slot = best.slot;
}

// With costs: takes the best column of a row, then drops others until the rest are cheap enough.
static void take_then_drop(LocalSearch *search) {
  const int32_t row = random_uncovered_row(search);
  const int32_t column = random_below(&search->random, STEPS_PER_WALK) == 0
                             ? random_column(search, row)
                             : best_column_by_cost(search, row, tabu_from(search));
  search->newest_slot = search->chosen_count++;
  fill_slot(search, search->newest_slot, column);
  while (search->cost >= search->best_cost) {
    close_slot(search, cheapest_slot_by_cost(search, search->newest_slot));
  }
}

// One more column makes a cover as cheap as the best. Keeping that one lets a series of short
// searches drift across a plateau.
static void drift(LocalSearch *search) {
  if (search->uncovered_count != 1 || search->chosen_count > FULL_SCAN_LIMIT) {
    return;
  }
  const int32_t row = search->uncovered[0];
  const int32_t column = search->per_cost ? best_column_by_cost(search, row, INT32_MAX)
                                          : best_column(search, row, NO_ITEM);
  const Cost cost = search->cost + set_cover_cost(search->cover, column);
  if (cost <= search->best_cost && cost > search->cost) {
    keep_as_best(search);
    vec_push(&search->best, column);
    search->best_cost = cost;
  }
}

static void move(LocalSearch *search) {
  search->step++;
  if (search->per_cost) {
    take_then_drop(search);
  } else if (search->pairs) {
    exchange_best_pair(search);
  } else {
    drop_then_take(search);
  }
  search->weight_added += MAX(search->uncovered_count, 1);
  for (int32_t i = 0; i < search->uncovered_count; i++) {
    search->rows[search->uncovered[i]].weight++;
    add_to_columns(search, search->uncovered[i], -KEY_UNIT);
  }
  drift(search);
}

int64_t local_search_run(LocalSearch *search, int64_t steps, Cost floor) {
  int64_t done = 0;
  search->entries = 0;
  while (search->best_cost > MAX(floor, search->per_cost ? 0 : 1)) {
    if (search->uncovered_count == 0) {
      keep_as_best(search);
      shrink(search);
    } else if (MAX(done, search->entries / ENTRIES_PER_STEP) >= steps) {
      break;
    } else if (search->weight_added >= WEIGHT_PER_ERA) {
      begin_era(search);
    } else {
      move(search);
      done++;
    }
  }
  return done * WORK_PER_STEP + search->entries * WORK_PER_ENTRY;
}

void local_search_use_pairs(LocalSearch *search) {
  if (!search->per_cost && !search->pairs) {
    search->pairs = true;
    search->relief = NEW(int64_t, search->best.count);
    search->relieved = NEW(int32_t, search->cover->row_count);
    begin_era(search);
  }
}

void local_search_guide(LocalSearch *search, const Duals *duals) {
  search->duals = duals;
  begin_era(search);
}

LocalSearch *local_search_new(const SetCover *cover, const IntVec *start, uint64_t seed) {
  const int32_t slots = cover->costs ? cover->column_count : start->count;
  LocalSearch *search = NEW(LocalSearch, 1);
  *search = (LocalSearch){
      .cover = cover,
      .random = {seed},
      .rows = NEW(RowState, cover->row_count),
      .uncovered = NEW(int32_t, cover->row_count),
      .take_key = NEW(int64_t, cover->column_count),
      .chosen = NEW(int32_t, slots),
      .drop_key = NEW(int64_t, slots),
      .best = vec_clone(start),
  };
  if (cover->costs) {
    search->per_cost = NEW(double, cover->column_count);
    for (int32_t column = 0; column < cover->column_count; column++) {
      const Cost cost = cover->costs[column];
      search->per_cost[column] = cost > 0 ? 1 / (double)cost : PER_NO_COST;
    }
  }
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
  memory_free(search->per_cost);
  memory_free(search->relief);
  memory_free(search->relieved);
  vec_free(&search->best);
  memory_free(search);
}

const IntVec *local_search_best(const LocalSearch *search) {
  return &search->best;
}

Cost local_search_best_cost(const LocalSearch *search) {
  return search->best_cost;
}
