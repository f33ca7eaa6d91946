// After Caprara and Fischetti (1996). The weight of a set of rows is the sum of their surpluses and
// of the shares of the items that cover an odd number of them. An odd set is a broken cut if it
// weighs less than 1. From each row and each of a few partners, a set grows by the lightest step.
#include "backends/sides/zero_half.h"

#include "base/random.h"

#include <string.h>

#define LEAST_SHARE 0.01F // smaller ones are counted as odd wherever they occur
#define HEAVIEST_CUT 0.9F
#define HEAVIEST_SET 2.0F
#define MOST_ROWS 9
#define PARTNERS 3
#define BARRED 1e3F
#define WORK_PER_ENTRY 2

typedef struct {
  int32_t rows[MOST_ROWS], count;
  float weight;
} RowSet;

typedef struct {
  const SetCover *cover;
  const float *share;
  Lists support;  // by row: its columns with a share
  float *alone;   // by row: its weight as a set of its own
  float *step;    // by row: what it would add to the set's weight
  bool *is_odd;   // by column
  IntVec near;    // rows that share a column of the support with the set
  bool *is_near;  // by row
  uint64_t *seen; // a table of the cuts' hashes; a collision only loses a cut
  size_t seen_size;
  int64_t work;
} Separation;

static void weigh_rows(Separation *search) {
  const SetCover *cover = search->cover;
  const Lists *columns = &cover->columns_of_row;
  for (int32_t row = 0; row < cover->row_count; row++) {
    float sum = cover->sides.values ? search->share[cover->column_count + row] : 0;
    for (const int32_t *at = lists_begin(columns, row); at < lists_end(columns, row); at++) {
      sum += search->share[*at];
      if (search->share[*at] > LEAST_SHARE) {
        vec_push(&search->support.items, *at);
      }
    }
    lists_close(&search->support);
    search->alone[row] = set_cover_demand(cover, row) == 1 ? sum + MAX(sum - 1, 0) : BARRED;
    search->step[row] = search->alone[row];
  }
}

static void add_row(Separation *search, RowSet *set, int32_t row) {
  const Lists *rows = &search->cover->rows_of_column;
  set->rows[set->count++] = row;
  set->weight += search->step[row];
  search->step[row] += BARRED;
  const int32_t *end = lists_end(&search->support, row);
  for (const int32_t *column = lists_begin(&search->support, row); column < end; column++) {
    search->is_odd[*column] = !search->is_odd[*column];
    const float change = (search->is_odd[*column] ? -2.0F : 2.0F) * search->share[*column];
    for (const int32_t *at = lists_begin(rows, *column); at < lists_end(rows, *column); at++) {
      search->step[*at] += change;
      search->near.at[search->near.count] = *at;
      search->near.count += !search->is_near[*at];
      search->is_near[*at] = true;
    }
    search->work += lists_size(rows, *column);
  }
}

static void clear_set(Separation *search, const RowSet *set) {
  for (int32_t i = 0; i < set->count; i++) {
    const int32_t *end = lists_end(&search->support, set->rows[i]);
    for (const int32_t *at = lists_begin(&search->support, set->rows[i]); at < end; at++) {
      search->is_odd[*at] = false;
    }
    search->step[set->rows[i]] = search->alone[set->rows[i]];
  }
  for (int32_t i = 0; i < search->near.count; i++) {
    search->step[search->near.at[i]] = search->alone[search->near.at[i]];
    search->is_near[search->near.at[i]] = false;
  }
  search->near.count = 0;
}

// The near row with the lightest step, or -1 if that would make the set too heavy.
static int32_t lightest_row(Separation *search, const RowSet *set) {
  int32_t best = -1;
  float least = HEAVIEST_SET - set->weight;
  for (int32_t i = 0; i < search->near.count; i++) {
    const float step = search->step[search->near.at[i]];
    best = step < least ? search->near.at[i] : best;
    least = MIN(least, step);
  }
  search->work += search->near.count;
  return best;
}

// The table's entry for a set of rows, which holds `*hash` if the set is known.
static uint64_t *entry_for(const Separation *search, const int32_t *rows, int32_t count,
                           uint64_t *hash) {
  *hash = 0;
  for (int32_t i = 0; i < count; i++) {
    *hash += random_mix((uint64_t)rows[i] + 1);
  }
  return &search->seen[*hash % search->seen_size];
}

static RowSet best_cut_from(Separation *search, int32_t first) {
  RowSet best = {.weight = HEAVIEST_CUT};
  int32_t partners[PARTNERS];
  for (int32_t tried = 0; tried < PARTNERS; tried++) {
    RowSet set = {0};
    add_row(search, &set, first);
    for (int32_t i = 0; i < tried; i++) {
      search->step[partners[i]] += BARRED;
    }
    for (int32_t row; set.count < MOST_ROWS && (row = lightest_row(search, &set)) >= 0;) {
      add_row(search, &set, row);
      uint64_t hash;
      if (set.count % 2 == 1 && set.weight < best.weight &&
          *entry_for(search, set.rows, set.count, &hash) != hash) {
        best = set;
      }
    }
    clear_set(search, &set);
    if (set.count < 2) {
      break;
    }
    partners[tried] = set.rows[1];
  }
  return best;
}

static void remember(Separation *search, const Lists *cuts, int32_t cut) {
  uint64_t hash;
  uint64_t *entry = entry_for(search, lists_begin(cuts, cut), lists_size(cuts, cut), &hash);
  *entry = hash;
}

int64_t zero_half_separate(const SetCover *cover, const float *share, Lists *cuts) {
  const size_t seen_size = 8 * ((size_t)cuts->count + (size_t)cover->row_count) + 1;
  Separation search = {.cover = cover,
                       .share = share,
                       .alone = NEW(float, cover->row_count),
                       .step = NEW(float, cover->row_count),
                       .is_odd = NEW(bool, cover->column_count),
                       .near = {.at = NEW(int32_t, cover->row_count + 1)},
                       .is_near = NEW(bool, cover->row_count),
                       .seen = NEW(uint64_t, seen_size),
                       .seen_size = seen_size,
                       .work = cover->columns_of_row.items.count};
  weigh_rows(&search);
  for (int32_t cut = 0; cut < cuts->count; cut++) {
    remember(&search, cuts, cut);
  }
  for (int32_t row = 0; row < cover->row_count; row++) {
    const bool is_tight = search.alone[row] < 1 + HEAVIEST_CUT / 2;
    const RowSet cut = is_tight && lists_size(&search.support, row) > 1
                           ? best_cut_from(&search, row)
                           : (RowSet){0};
    if (cut.count > 0) {
      vec_append(&cuts->items, cut.rows, cut.count);
      lists_close(cuts);
      remember(&search, cuts, cuts->count - 1);
    }
  }
  lists_free(&search.support);
  memory_free(search.alone);
  memory_free(search.step);
  memory_free(search.is_odd);
  vec_free(&search.near);
  memory_free(search.is_near);
  memory_free(search.seen);
  return WORK_PER_ENTRY * search.work;
}
