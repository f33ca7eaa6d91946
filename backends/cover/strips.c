// Each strip is a set cover problem of its own, whose columns are pieces. Their costs follow the
// subgradient, with momentum, in floating point; but they are rounded down to integers before any
// strip is solved, so the bound is exact.
#include "backends/cover/strips.h"

#include "backends/cover/frontier_mask.h"
#include "backends/cover/frontier_pass.h"
#include "backends/cover/layout.h"
#include "base/parallel.h"

#include <math.h>
#include <string.h>

#define MOMENTUM 0.7F
#define LEAST_HEADING 1e-6F
#define TOLERANCES_PER_COLUMN 8 // the first tolerance is this part of a typical column's cost
#define WORK_PER_SPLIT_PIECE 10

typedef struct {
  SetCover cover; // its rows are in the order of the sweep, and it borrows its costs
  int32_t first_piece;
  int64_t bound, loss, work; // of the last round
} Strip;

struct Strips {
  ParallelFor loop;
  int32_t count;
  Strip *at;
  int32_t *in_order; // 0, 1, 2 and so on
  IntVec origin;     // the column of each piece
  Cost *costs;       // by piece, in the duals' fixed point
  bool *used;        // by piece
  Lists splits;      // the pieces of each column that has several
  int64_t *prices;   // by split: of the whole column
  float *heading;    // beside splits.items
  int64_t typical_price;
  const StripRound *round;
};

// `latest` holds each column's last piece, plus one. No piece spans more rows than the frontier has
// slots, so that any strip can be solved.
static Strip cut_strip(Strips *strips, const SetCover *cover, const int32_t *rows, int32_t count,
                       int32_t *latest) {
  const Lists *columns = &cover->columns_of_row;
  Strip strip = {.first_piece = strips->origin.count};
  Lists *pieces = &strip.cover.columns_of_row;
  IntVec first_row = {NEW(int32_t, count), 0, (size_t)count};
  for (int32_t i = 0; i < count; i++) {
    const int32_t *end = lists_end(columns, rows[i]);
    for (const int32_t *column = lists_begin(columns, rows[i]); column < end; column++) {
      int32_t piece = latest[*column] - 1 - strip.first_piece;
      if (piece < 0 || i - first_row.at[piece] >= MASK_SLOTS) {
        piece = first_row.count;
        vec_push(&first_row, i);
        vec_push(&strips->origin, *column);
        latest[*column] = strips->origin.count;
      }
      vec_push(&pieces->items, piece);
    }
    lists_close(pieces);
    ints_sort(pieces->items.at + pieces->start.at[i], lists_size(pieces, i));
  }
  strip.cover.column_count = first_row.count;
  set_cover_index(&strip.cover);
  vec_free(&first_row);
  return strip;
}

// A piece's cost starts as the sum of its rows' duals.
static void charge_duals(Strips *strips, Strip *strip, const int32_t *rows, const Duals *duals) {
  const Lists *pieces = &strip->cover.columns_of_row;
  strip->cover.costs = strips->costs + strip->first_piece;
  for (int32_t i = 0; i < pieces->count; i++) {
    for (const int32_t *piece = lists_begin(pieces, i); piece < lists_end(pieces, i); piece++) {
      strip->cover.costs[*piece] += duals->of_row[rows[i]];
    }
  }
}

// What the duals leave of a column's cost is shared evenly by its pieces.
static void find_splits(Strips *strips, const SetCover *cover, const Duals *duals) {
  Lists pieces = layout_group(strips->origin.at, NULL, strips->origin.count, cover->column_count);
  strips->prices = NEW(int64_t, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    const int32_t *own = lists_begin(&pieces, column);
    const int32_t count = lists_size(&pieces, column);
    const int64_t left = duals_reduced_cost(duals, cover, column);
    for (int32_t i = 0; i < count; i++) {
      strips->costs[own[i]] += left / count;
    }
    if (count > 1) {
      strips->prices[strips->splits.count] = duals_price(duals, cover, column);
      vec_append(&strips->splits.items, own, count);
      lists_close(&strips->splits);
    }
  }
  lists_free(&pieces);
}

static void solve_strip(ParallelFor *loop, Iteration iteration) {
  Strips *strips = CONTAINER_OF(loop, Strips, loop);
  Strip *strip = &strips->at[iteration.index];
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = &strip->cover,
      .rows = strips->in_order,
      .wanted = COST_INFINITE,
      .max_states = strips->round->max_states,
      .tolerance = strips->typical_price / TOLERANCES_PER_COLUMN + 1,
      .max_work = INT64_MAX,
      .deadline = strips->round->deadline,
  });
  bool *used = strips->used + strip->first_piece;
  memset(used, 0, (size_t)strip->cover.column_count * sizeof *used);
  for (int32_t i = 0; i < outcome.solution.count; i++) {
    used[outcome.solution.at[i]] = true;
  }
  strip->bound = outcome.lower_bound;
  strip->loss = cover_cost_of(&strip->cover, &outcome.solution) - outcome.lower_bound;
  strip->work = outcome.work * FRONTIER_NANOSECONDS_PER_WORK;
  vec_free(&outcome.solution);
}

int64_t strips_bytes(const SetCover *cover) {
  return 12 * (int64_t)cover->columns_of_row.items.count + 64 * (int64_t)cover->column_count +
         16 * (int64_t)cover->row_count;
}

Strips *strips_new(const SetCover *cover, const Lists *rows, const Duals *duals) {
  Strips *strips = NEW(Strips, 1);
  *strips = (Strips){
      .loop = {.run = solve_strip},
      .count = rows->count,
      .at = NEW(Strip, rows->count),
      .in_order = NEW(int32_t, cover->row_count),
      .typical_price = cover_typical_cost(cover) * duals->unit,
  };
  for (int32_t row = 0; row < cover->row_count; row++) {
    strips->in_order[row] = row;
  }
  int32_t *latest = NEW(int32_t, cover->column_count);
  for (int32_t i = 0; i < rows->count; i++) {
    strips->at[i] = cut_strip(strips, cover, lists_begin(rows, i), lists_size(rows, i), latest);
  }
  memory_free(latest);
  strips->costs = NEW(Cost, strips->origin.count);
  for (int32_t i = 0; i < rows->count; i++) {
    charge_duals(strips, &strips->at[i], lists_begin(rows, i), duals);
  }
  find_splits(strips, cover, duals);
  strips->used = NEW(bool, strips->origin.count);
  strips->heading = NEW(float, strips->splits.items.count);
  return strips;
}

void strips_free(Strips *strips) {
  if (strips) {
    for (int32_t i = 0; i < strips->count; i++) {
      strips->at[i].cover.costs = NULL;
      set_cover_free(&strips->at[i].cover);
    }
    memory_free(strips->at);
    memory_free(strips->in_order);
    vec_free(&strips->origin);
    memory_free(strips->costs);
    memory_free(strips->used);
    lists_free(&strips->splits);
    memory_free(strips->prices);
    memory_free(strips->heading);
    memory_free(strips);
  }
}

// Says whether the column's pieces were in dispute.
static bool shift_costs(Strips *strips, int32_t split, double step) {
  const int32_t *own = lists_begin(&strips->splits, split);
  const int32_t count = lists_size(&strips->splits, split);
  float *heading = strips->heading + strips->splits.start.at[split];
  const double price = (double)strips->prices[split];
  int32_t users = 0;
  for (int32_t i = 0; i < count; i++) {
    users += strips->used[own[i]];
  }
  double total = 0;
  for (int32_t i = 0; i < count; i++) {
    const float slope = 2 * ((float)strips->used[own[i]] - (float)users / (float)count);
    const float turned = MOMENTUM * heading[i] + (1 - MOMENTUM) * slope;
    heading[i] = fabsf(turned) < LEAST_HEADING ? 0 : turned;
    Cost *cost = &strips->costs[own[i]];
    *cost = MAX(*cost + (Cost)(heading[i] * step * price), 0);
    total += (double)*cost;
  }
  int64_t left = strips->prices[split];
  for (int32_t i = 0; i < count && total > 0; i++) {
    Cost *cost = &strips->costs[own[i]];
    *cost = MIN((Cost)((double)*cost * price / total), left);
    left -= *cost;
  }
  return users > 0 && users < count;
}

StripResult strips_round(Strips *strips, const StripRound *round) {
  strips->round = round;
  parallel_for(&strips->loop, strips->count, round->threads);
  strips->round = NULL;
  StripResult result = {.work = (int64_t)strips->splits.items.count * WORK_PER_SPLIT_PIECE};
  int64_t loss = 0;
  for (int32_t i = 0; i < strips->count; i++) {
    result.bound += strips->at[i].bound;
    result.work += strips->at[i].work;
    loss += strips->at[i].loss;
  }
  result.is_lossy = loss / MAX(strips->count, 1) > strips->typical_price / 2;
  for (int32_t split = 0; split < strips->splits.count; split++) {
    result.disputes += shift_costs(strips, split, round->step);
  }
  return result;
}
