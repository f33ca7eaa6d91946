// A window frees the columns that stand in it. The rows that are then short pose a small problem,
// which gets a relaxation of its own and one sweep.
#include "backends/sides/side_windows.h"

#include "backends/sides/cutting_planes.h"
#include "backends/sides/selection.h"
#include "backends/sides/sweep.h"
#include "base/random.h"
#include "core/subproblem.h"

#include <math.h>

#define FIRST_ROWS 100.0 // that stand in a window
#define MORE_ROWS 15     // with each round
#define FIRST_BEAM 8
#define MORE_BEAM 4
#define ITERATIONS 120
#define LAST_GROWING_ROUND 60
#define MOST_ENTRIES 300000 // of a window's matrix, about
#define MOST_RATE_CHANGE 0.2
#define WORK_PER_ENTRY 40 // to cut a window out and price it

struct SideWindows {
  const SetCover *cover;
  const Layout *layout;
  SubproblemMaker maker;
  Random random;
  Selection chosen;
  double rate;
  int32_t round, next;
  Lists columns, rows; // that stand in each window of the round
};

SideWindows *side_windows_new(const SetCover *cover, const Layout *layout, const IntVec *start,
                              double rate, uint64_t seed) {
  SideWindows *search = NEW(SideWindows, 1);
  *search = (SideWindows){.cover = cover,
                          .layout = layout,
                          .maker = subproblem_maker_new(cover),
                          .random = {seed},
                          .chosen = selection_new(cover, start),
                          .rate = rate};
  return search;
}

void side_windows_free(SideWindows *search) {
  subproblem_maker_free(&search->maker);
  selection_free(&search->chosen);
  lists_free(&search->columns);
  lists_free(&search->rows);
  memory_free(search);
}

static Lists group_by_window(const Point *at, int32_t count, int32_t side, Point shift,
                             Point windows) {
  int32_t *window = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++) {
    window[i] = (at[i].y + shift.y) / side * windows.x + (at[i].x + shift.x) / side;
  }
  const Lists groups = layout_group(window, NULL, count, windows.x * windows.y);
  memory_free(window);
  return groups;
}

static void lay_windows(SideWindows *search) {
  const SetCover *cover = search->cover;
  const Layout *layout = search->layout;
  const Point size = layout->size;
  const double rows =
      MIN(FIRST_ROWS + MORE_ROWS * search->round,
          (double)MOST_ENTRIES * cover->row_count / (cover->columns_of_row.items.count + 1));
  const int32_t side = 1 + (int32_t)sqrt(rows / cover->row_count * size.x * size.y);
  const Point shift = {size.x <= side ? 0 : random_below(&search->random, side),
                       size.y <= side ? 0 : random_below(&search->random, side)};
  const Point windows = {(size.x + shift.x) / side + 1, (size.y + shift.y) / side + 1};
  lists_free(&search->columns);
  lists_free(&search->rows);
  search->columns = group_by_window(layout->column_at, cover->column_count, side, shift, windows);
  search->rows = group_by_window(layout->row_at, cover->row_count, side, shift, windows);
  search->next = 0;
}

// The rows that are short, of those that stand in the window or that the freed columns cover.
static IntVec short_rows(const SideWindows *search, int32_t window, const IntVec *freed) {
  const Lists *rows_of = &search->cover->rows_of_column;
  IntVec rows = {0};
  vec_append(&rows, lists_begin(&search->rows, window), lists_size(&search->rows, window));
  for (int32_t i = 0; i < freed->count; i++) {
    vec_append(&rows, lists_begin(rows_of, freed->at[i]), lists_size(rows_of, freed->at[i]));
  }
  ints_sort(rows.at, rows.count);
  int32_t kept = 0;
  for (int32_t i = 0; i < rows.count; i++) {
    if (search->chosen.need[rows.at[i]] > 0 && (kept == 0 || rows.at[kept - 1] != rows.at[i])) {
      rows.at[kept++] = rows.at[i];
    }
  }
  rows.count = kept;
  return rows;
}

// The part's rows, from one of the window's sides at random.
static int32_t *order_rows(SideWindows *search, const IntVec *rows) {
  const Layout *layout = search->layout;
  const uint64_t draw = random_next(&search->random);
  Point *at = NEW(Point, rows->count);
  int32_t *order = NEW(int32_t, rows->count);
  for (int32_t i = 0; i < rows->count; i++) {
    const Point point = layout->row_at[rows->at[i]];
    at[i] = (Point){draw & 1 ? point.x : layout->size.x - point.x,
                    draw & 2 ? point.y : layout->size.y - point.y};
    order[i] = i;
  }
  layout_sort(at, draw & 4, order, rows->count);
  memory_free(at);
  return order;
}

// Replaces the columns `found` with some that are no worse, if the sweep finds any.
static int64_t solve_window(SideWindows *search, const IntVec *rows, IntVec *found,
                            const Deadline *deadline) {
  Subproblem part = subproblem_of(&search->maker, rows->at, rows->count, search->chosen.is_shut);
  subproblem_set_demands(&part, rows->at, search->chosen.need);
  part.cover.sides.budget = 0;
  IntVec rival = subproblem_own_columns(&part, found->at, found->count);
  CuttingPlanes *planes = cutting_planes_new(&part.cover, search->rate);
  int64_t work = cutting_planes_iterate(planes, ITERATIONS, deadline);
  if (search->round > 0 && !part.cover.sides.demands) {
    work += cutting_planes_separate(planes) + cutting_planes_iterate(planes, ITERATIONS, deadline);
  }
  Multipliers multipliers = cutting_planes_multipliers(planes);
  int32_t *order = order_rows(search, rows);
  FrontierOutcome outcome = sweep_run(&(SweepPass){.cover = &part.cover,
                                                   .rows = order,
                                                   .multipliers = &multipliers,
                                                   .beam = FIRST_BEAM + MORE_BEAM * search->round,
                                                   .deadline = deadline,
                                                   .rival = &rival});
  if (outcome.found) {
    found->count = 0;
    subproblem_postsolve(&part, &outcome.solution, found);
  }
  work += outcome.work + (int64_t)WORK_PER_ENTRY * part.cover.columns_of_row.items.count;
  vec_free(&outcome.solution);
  memory_free(order);
  multipliers_free(&multipliers);
  cutting_planes_free(planes);
  vec_free(&rival);
  subproblem_free(&part);
  return work;
}

static int64_t improve_window(SideWindows *search, int32_t window, const Deadline *deadline) {
  IntVec columns = {0};
  const int32_t *end = lists_end(&search->columns, window);
  for (const int32_t *column = lists_begin(&search->columns, window); column < end; column++) {
    if (search->chosen.is_chosen[*column]) {
      vec_push(&columns, *column);
      selection_flip(&search->chosen, *column);
    }
  }
  IntVec rows = short_rows(search, window, &columns);
  const int64_t work = rows.count > 0 ? solve_window(search, &rows, &columns, deadline) : 0;
  for (int32_t i = 0; rows.count > 0 && i < columns.count; i++) {
    selection_flip(&search->chosen, columns.at[i]);
  }
  vec_free(&rows);
  vec_free(&columns);
  return work + WORK_PER_ENTRY;
}

static void end_round(SideWindows *search) {
  const double budget = (double)search->cover->sides.budget;
  const double excess = ((double)search->chosen.spent - budget) / (budget + 1);
  const double change = MAX(MIN(excess, MOST_RATE_CHANGE), -MOST_RATE_CHANGE);
  search->rate = MAX(MIN(search->rate * (1 + change), (double)COST_MOST), 1.0 / (double)COST_MOST);
  search->round = MIN(search->round + 1, LAST_GROWING_ROUND);
}

int64_t side_windows_run(SideWindows *search, int64_t work, const Deadline *deadline) {
  if (search->next == search->rows.count) {
    lay_windows(search);
  }
  int64_t done = 0;
  while (search->next < search->rows.count && done < work && !deadline_passed(deadline)) {
    done += improve_window(search, search->next++, deadline);
  }
  if (search->next == search->rows.count) {
    end_round(search);
  }
  return done;
}

IntVec side_windows_columns(const SideWindows *search) {
  return vec_from_marks(search->chosen.is_chosen, search->cover->column_count);
}
