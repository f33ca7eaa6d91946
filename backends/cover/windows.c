// The chosen columns are grouped into windows, and each row is left to one window that covers it.
// Every window is then a small problem that fits in the cache, and stays valid whatever the others
// do. Windows may be kept to a core: the columns of least reduced cost for their price.
#include "backends/cover/windows.h"

#include "backends/cover/frontier_pass.h"
#include "backends/cover/local_search.h"
#include "base/parallel.h"
#include "base/random.h"
#include "core/subproblem.h"

#include <stdatomic.h>

#define SHORT_ROW 32      // columns on average, up to which the pair move pays
#define LONG_SEARCH 32    // steps a column; a shorter search gains as much with the cheaper move
#define WORK_PER_ENTRY 15 // of the matrix, to cut a window out

typedef struct {
  ParallelFor loop;
  const WindowRound *round;
  Lists columns, rows;     // of each window
  bool *banned;            // by column: it is outside the core; or NULL
  IntVec *found;           // by window
  SubproblemMaker *makers; // by worker
  _Atomic int64_t work;
} Partition;

typedef struct {
  const WindowRound *round;
  const int32_t *rows; // the whole's for each of the part's
  Subproblem part;
  Duals duals;
  IntVec solution; // of the part
  Random random;
} CoverWindow;

static bool has_core(const WindowRound *round) {
  return round->core > 0 && round->core < round->cover->column_count;
}

static int64_t search_locally(CoverWindow *window) {
  const SetCover *cover = &window->part.cover;
  const int64_t steps = (int64_t)window->solution.count * window->round->effort;
  LocalSearch *search = local_search_new(cover, &window->solution, random_next(&window->random));
  const bool short_rows =
      cover->columns_of_row.items.count <= (int64_t)SHORT_ROW * cover->row_count;
  if (has_core(window->round) || (short_rows && window->round->effort >= LONG_SEARCH)) {
    local_search_use_pairs(search); // a core's rows are short too
  }
  local_search_guide(search, &window->duals);
  const int64_t work = local_search_run(search, steps, 0);
  vec_free(&window->solution);
  window->solution = vec_clone(local_search_best(search));
  local_search_free(search);
  return work;
}

static int64_t sweep_with_beam(CoverWindow *window) {
  const SetCover *cover = &window->part.cover;
  Point *at = NEW(Point, cover->row_count);
  int32_t *order = NEW(int32_t, cover->row_count);
  const Point sign = {random_below(&window->random, 2) ? 1 : -1,
                      random_below(&window->random, 2) ? 1 : -1};
  const Layout *layout = window->round->layout;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const Point point = layout->row_at[window->rows[row]];
    at[row] = (Point){layout->size.x + sign.x * point.x, layout->size.y + sign.y * point.y};
    order[row] = row;
  }
  layout_sort(at, window->round->sideways, order, cover->row_count);
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = cover,
      .rows = order,
      .duals = &window->duals,
      .wanted = cover_cost_of(cover, &window->solution),
      .max_states = window->round->effort,
      .beam = true,
      .max_work = INT64_MAX,
      .deadline = window->round->deadline,
  });
  vec_free(outcome.found ? &window->solution : &outcome.solution);
  window->solution = outcome.found ? outcome.solution : window->solution;
  memory_free(at);
  memory_free(order);
  return outcome.work * FRONTIER_NANOSECONDS_PER_WORK;
}

static int64_t (*const window_methods[])(CoverWindow *window) = {
    [WINDOWS_BY_LOCAL_SEARCH] = search_locally,
    [WINDOWS_BY_BEAM] = sweep_with_beam,
};

static void improve_window(ParallelFor *loop, Iteration iteration) {
  const int32_t index = iteration.index;
  const int32_t worker = iteration.worker;
  Partition *partition = CONTAINER_OF(loop, Partition, loop);
  const WindowRound *round = partition->round;
  const int32_t *columns = lists_begin(&partition->columns, index);
  const int32_t row_count = lists_size(&partition->rows, index);
  if (row_count == 0) {
    return;
  }
  if (deadline_passed(round->deadline)) {
    vec_append(&partition->found[index], columns, lists_size(&partition->columns, index));
    return;
  }
  if (!partition->makers[worker].whole) {
    partition->makers[worker] = subproblem_maker_new(round->cover);
  }
  CoverWindow window = {
      .round = round,
      .rows = lists_begin(&partition->rows, index),
      .duals = duals_of_rows(round->duals, lists_begin(&partition->rows, index), row_count),
      .random = {random_mix(round->seed) + (uint64_t)index}};
  window.part =
      subproblem_of(&partition->makers[worker], window.rows, row_count, partition->banned);
  window.solution =
      subproblem_own_columns(&window.part, columns, lists_size(&partition->columns, index));
  partition->work += window_methods[round->method](&window) +
                     (int64_t)WORK_PER_ENTRY * window.part.cover.columns_of_row.items.count;
  subproblem_postsolve(&window.part, &window.solution, &partition->found[index]);
  subproblem_free(&window.part);
  vec_free(&window.solution);
  duals_free(&window.duals);
}

// A side that one window spans is left whole.
static int32_t random_shift(Random *random, int32_t window_side, int32_t side) {
  return side <= window_side ? 0 : random_below(random, window_side);
}

static void lay_windows(Partition *partition, const IntVec *solution) {
  const WindowRound *round = partition->round;
  const Lists *rows = &round->cover->rows_of_column;
  const Point size = layout_turn(round->layout->size, round->sideways);
  Random random = {round->seed};
  const int32_t shift_x = random_shift(&random, round->width, size.x);
  const int32_t shift_y = random_shift(&random, round->length, size.y);
  const int32_t across = (size.x + shift_x) / round->width + 1;
  const int32_t count = across * ((size.y + shift_y) / round->length + 1);
  int32_t *window_of_column = NEW(int32_t, solution->count);
  int32_t *window_of_row = NEW(int32_t, round->cover->row_count);
  for (int32_t i = 0; i < solution->count; i++) {
    const int32_t column = solution->at[i];
    const Point at = layout_turn(round->layout->column_at[column], round->sideways);
    window_of_column[i] =
        (at.y + shift_y) / round->length * across + (at.x + shift_x) / round->width;
    for (const int32_t *row = lists_begin(rows, column); row < lists_end(rows, column); row++) {
      window_of_row[*row] = window_of_column[i];
    }
  }
  partition->columns = layout_group(window_of_column, solution->at, solution->count, count);
  partition->rows = layout_group(window_of_row, NULL, round->cover->row_count, count);
  memory_free(window_of_column);
  memory_free(window_of_row);
}

static bool *ban_outside_core(const WindowRound *round, const IntVec *solution) {
  const SetCover *cover = round->cover;
  uint8_t *grade = NEW(uint8_t, cover->column_count);
  int32_t with_grade[UINT8_MAX + 1] = {0};
  for (int32_t column = 0; column < cover->column_count; column++) {
    const double price = (double)duals_price(round->duals, cover, column);
    const double reduced_cost = (double)duals_reduced_cost(round->duals, cover, column);
    grade[column] = (uint8_t)(UINT8_MAX * reduced_cost / MAX(price, 1));
    with_grade[grade[column]]++;
  }
  int32_t worst = 0;
  for (int32_t kept = with_grade[0]; kept < round->core;) {
    kept += with_grade[++worst];
  }
  bool *banned = NEW(bool, cover->column_count);
  for (int32_t column = 0; column < cover->column_count; column++) {
    banned[column] = grade[column] > worst;
  }
  for (int32_t i = 0; i < solution->count; i++) {
    banned[solution->at[i]] = false;
  }
  memory_free(grade);
  return banned;
}

// Replaces the solution with the columns of some solutions, rising and without repeats.
static void unite(const IntVec *parts, int32_t count, int32_t column_count, IntVec *solution) {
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

int64_t windows_improve(const WindowRound *round, IntVec *solution) {
  Partition partition = {.loop = {.run = improve_window}, .round = round};
  unite(solution, 1, round->cover->column_count, solution);
  lay_windows(&partition, solution);
  if (has_core(round)) {
    partition.banned = ban_outside_core(round, solution);
    partition.work += 2 * (int64_t)round->cover->columns_of_row.items.count;
  }
  const int32_t count = partition.rows.count;
  partition.found = NEW(IntVec, count);
  partition.makers = NEW(SubproblemMaker, round->threads);
  parallel_for(&partition.loop, count, round->threads);
  unite(partition.found, count, round->cover->column_count, solution);
  for (int32_t i = 0; i < count; i++) {
    vec_free(&partition.found[i]);
  }
  for (int32_t worker = 0; worker < round->threads; worker++) {
    subproblem_maker_free(&partition.makers[worker]);
  }
  memory_free(partition.banned);
  memory_free(partition.found);
  memory_free(partition.makers);
  lists_free(&partition.columns);
  lists_free(&partition.rows);
  return partition.work + count;
}
