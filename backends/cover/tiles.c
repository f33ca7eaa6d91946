// The chosen columns are grouped into tiles, and each row is left to one tile that covers it. Every
// tile is then a small problem that fits in the cache, and stays valid whatever the others do.
#include "backends/cover/tiles.h"

#include "backends/cover/frontier_pass.h"
#include "backends/cover/local_search.h"
#include "backends/cover/shares.h"
#include "base/random.h"
#include "core/cover_part.h"

#include <stdatomic.h>

#define WORK_PER_ENTRY 15 // of the matrix, to cut a tile out
#define WORK_PER_FRONTIER_UNIT 30

typedef struct {
  Shares shares;
  const TileRound *round;
  Lists columns, rows;  // of each tile
  Solution *found;      // by tile
  CoverCutter *cutters; // by worker
  _Atomic int64_t work;
} Tiling;

typedef struct {
  const TileRound *round;
  const int32_t *rows; // the whole's for each of the part's
  CoverPart part;
  int32_t *duals;
  Solution solution; // of the part
  Random random;
} Tile;

static int64_t search_locally(Tile *tile) {
  const SetCover *cover = &tile->part.cover;
  const int64_t steps = (int64_t)tile->solution.count * tile->round->effort;
  LocalSearch *search = local_search_new(cover, &tile->solution, random_next(&tile->random));
  local_search_guide(search, tile->duals);
  const int64_t work = local_search_run(search, steps, 0);
  vec_free(&tile->solution);
  tile->solution = vec_clone(local_search_best(search));
  local_search_free(search);
  return work;
}

static int64_t sweep_with_beam(Tile *tile) {
  const SetCover *cover = &tile->part.cover;
  Point *at = NEW(Point, cover->row_count);
  int32_t *order = NEW(int32_t, cover->row_count);
  const Point sign = {random_below(&tile->random, 2) ? 1 : -1,
                      random_below(&tile->random, 2) ? 1 : -1};
  const Layout *layout = tile->round->layout;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Point point = layout->row_at[tile->rows[row]];
    at[row] = (Point){layout->size.x + sign.x * point.x, layout->size.y + sign.y * point.y};
    order[row] = row;
  }
  layout_sort(at, tile->round->sideways, order, cover->row_count);
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = cover,
      .rows = order,
      .duals = tile->duals,
      .wanted = tile->solution.count,
      .max_states = tile->round->effort,
      .beam = true,
      .max_work = INT64_MAX,
      .deadline = tile->round->deadline,
  });
  vec_free(outcome.found ? &tile->solution : &outcome.solution);
  tile->solution = outcome.found ? outcome.solution : tile->solution;
  memory_free(at);
  memory_free(order);
  return outcome.work * WORK_PER_FRONTIER_UNIT;
}

static int64_t (*const tile_methods[])(Tile *tile) = {
    [TILES_BY_LOCAL_SEARCH] = search_locally,
    [TILES_BY_BEAM] = sweep_with_beam,
};

// Those of the whole's rising columns that the part has, by their numbers in it.
static Solution columns_in_part(const CoverPart *part, const int32_t *column, const int32_t *end) {
  Solution solution = {0};
  for (int32_t own = 0; own < part->origin.count; own++) {
    while (column < end && *column < part->origin.at[own]) {
      column++;
    }
    if (column < end && *column == part->origin.at[own]) {
      vec_push(&solution, own);
    }
  }
  return solution;
}

static void improve_tile(Shares *shares, int32_t phase, int32_t index, int32_t worker) {
  (void)phase;
  Tiling *tiling = CONTAINER_OF(shares, Tiling, shares);
  const TileRound *round = tiling->round;
  const int32_t *columns = lists_begin(&tiling->columns, index);
  const int32_t row_count = lists_size(&tiling->rows, index);
  if (row_count == 0) {
    return;
  }
  if (deadline_passed(round->deadline)) {
    vec_append(&tiling->found[index], columns, lists_size(&tiling->columns, index));
    return;
  }
  if (!tiling->cutters[worker].whole) {
    tiling->cutters[worker] = cover_cutter_new(round->cover);
  }
  Tile tile = {.round = round,
               .rows = lists_begin(&tiling->rows, index),
               .duals = NEW(int32_t, row_count),
               .random = {random_mix(round->seed) + (uint64_t)index}};
  tile.part = cover_cut(&tiling->cutters[worker], tile.rows, row_count, NULL);
  tile.solution = columns_in_part(&tile.part, columns, lists_end(&tiling->columns, index));
  for (int32_t row = 0; row < row_count; row++) {
    tile.duals[row] = round->duals[tile.rows[row]];
  }
  tiling->work += tile_methods[round->method](&tile) +
                  (int64_t)WORK_PER_ENTRY * tile.part.cover.columns_of_row.items.count;
  cover_part_lift(&tile.part, &tile.solution, &tiling->found[index]);
  cover_part_free(&tile.part);
  vec_free(&tile.solution);
  memory_free(tile.duals);
}

// A side that one tile spans is left whole.
static int32_t random_shift(Random *random, int32_t tile_side, int32_t side) {
  return side <= tile_side ? 0 : random_below(random, tile_side);
}

static void lay_tiles(Tiling *tiling, const Solution *solution) {
  const TileRound *round = tiling->round;
  const Lists *rows = &round->cover->rows_of_column;
  const Point size = layout_turn(round->layout->size, round->sideways);
  Random random = {round->seed};
  const int32_t shift_x = random_shift(&random, round->width, size.x);
  const int32_t shift_y = random_shift(&random, round->length, size.y);
  const int32_t across = (size.x + shift_x) / round->width + 1;
  const int32_t count = across * ((size.y + shift_y) / round->length + 1);
  int32_t *tile_of_column = NEW(int32_t, solution->count);
  int32_t *tile_of_row = NEW(int32_t, round->cover->row_count);
  for (int32_t i = 0; i < solution->count; i++) {
    const int32_t column = solution->at[i];
    const Point at = layout_turn(round->layout->column_at[column], round->sideways);
    tile_of_column[i] = (at.y + shift_y) / round->length * across + (at.x + shift_x) / round->width;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      tile_of_row[*row] = tile_of_column[i];
    }
  }
  tiling->columns = layout_group(tile_of_column, solution->at, solution->count, count);
  tiling->rows = layout_group(tile_of_row, NULL, round->cover->row_count, count);
  memory_free(tile_of_column);
  memory_free(tile_of_row);
}

// Replaces the solution with the columns of some solutions, rising and without repeats.
static void unite(const Solution *parts, int32_t count, int32_t column_count, Solution *solution) {
  bool *chosen = NEW(bool, column_count);
  for (int32_t i = 0; i < count; i++) {
    for (int32_t j = 0; j < parts[i].count; j++) {
      chosen[parts[i].at[j]] = true;
    }
  }
  vec_free(solution);
  *solution = vec_from_marks(chosen, column_count);
  memory_free(chosen);
}

int64_t tiles_improve(const TileRound *round, Solution *solution) {
  Tiling tiling = {.shares = {improve_tile}, .round = round};
  unite(solution, 1, round->cover->column_count, solution);
  lay_tiles(&tiling, solution);
  const int32_t count = tiling.rows.count;
  tiling.found = NEW(Solution, count);
  tiling.cutters = NEW(CoverCutter, round->threads);
  shares_run(&tiling.shares, count, round->threads);
  unite(tiling.found, count, round->cover->column_count, solution);
  for (int32_t i = 0; i < count; i++) {
    vec_free(&tiling.found[i]);
  }
  for (int32_t worker = 0; worker < round->threads; worker++) {
    cover_cutter_free(&tiling.cutters[worker]);
  }
  memory_free(tiling.found);
  memory_free(tiling.cutters);
  lists_free(&tiling.columns);
  lists_free(&tiling.rows);
  return tiling.work + count;
}
