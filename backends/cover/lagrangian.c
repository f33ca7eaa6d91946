// The bound rises by levels. Each asks for twice the relaxation's iterations, then cuts strips that
// take about three times the work of the last level's, and tunes their costs with shrinking steps.
// A limit on states keeps a level's work in bounds: strips that pass it are tried again at the next
// level. Once they outgrow the memory, the levels keep their breadth and get more rounds instead.
#include "backends/cover/lagrangian.h"

#include "backends/cover/frontier_pass.h"
#include "backends/cover/strip_cut.h"
#include "backends/cover/strips.h"

#include <math.h>

#define FIRST_ITERATIONS 192
#define LAST_ITERATIONS 3072

// A strip's frontier is its breadth times a column's reach: the rows that a state tells apart.
#define FIRST_FRONTIER 14.0
#define LAST_FRONTIER 64
#define FRONTIER_GROWTH 4.5 // from half to twice this, to bring about the WORK_GROWTH
#define WORK_GROWTH 3
#define FIRST_LENGTH_IN_REACHES 50
#define FIRST_ROUNDS 32
#define MOST_ROUNDS (1 << 20)
#define FIRST_STEP 0.07
#define LAST_STEP 0.005
#define FIRST_STATES 500
#define STATES_GROWTH 4
#define MOST_STATES 100000
#define WORK_PER_CUT_ENTRY 40

struct Lagrangian {
  const SetCover *cover;
  const Layout *layout;
  int64_t memory;
  int64_t best, level_best; // bounds, in the duals' fixed point
  int64_t wanted_iterations;

  Strips *strips;
  double frontier, last_frontier;
  int64_t last_work; // of a round at the last level
  bool is_widest;
  int32_t level, strip_count;
  int32_t round, rounds;
  int32_t states; // the limit, unless the memory sets a lower one
};

static int64_t entries(const Lagrangian *search) {
  return search->cover->columns_of_row.items.count;
}

Lagrangian *lagrangian_new(const SetCover *cover, const Layout *layout, int64_t memory) {
  Lagrangian *search = NEW(Lagrangian, 1);
  *search = (Lagrangian){
      .cover = cover,
      .layout = layout,
      .memory = memory,
      .wanted_iterations = FIRST_ITERATIONS,
      .frontier = FIRST_FRONTIER,
      .strip_count = INT32_MAX,
      .rounds = FIRST_ROUNDS,
      .states = FIRST_STATES,
  };
  return search;
}

void lagrangian_free(Lagrangian *search) {
  strips_free(search->strips);
  memory_free(search);
}

int64_t lagrangian_wanted_iterations(const Lagrangian *search) {
  return search->wanted_iterations;
}

// A level's first bound is no gain: it only shows where the level starts.
static LagrangianStep reach_bound(Lagrangian *search, const Duals *duals, int64_t bound,
                                  int64_t work) {
  const int64_t gain = search->level_best ? MAX(bound - search->level_best, 0) : 0;
  search->level_best = MAX(search->level_best, bound);
  search->best = MAX(search->best, bound);
  return (LagrangianStep){duals_round_up(duals, search->best), (double)gain / (double)duals->unit,
                          work};
}

// Widens the strips until there are fewer than at the last level.
static void begin_level(Lagrangian *search, const Duals *duals) {
  const Layout *layout = search->layout;
  const bool flipped = search->is_widest && search->level % 2 == 1;
  StripShape shape = {
      .breadth = search->frontier / layout->reach,
      .length = layout->reach * (FIRST_LENGTH_IN_REACHES + 10 * MIN(search->level, 10)),
      .sideways = (layout->size.x > layout->size.y) != flipped,
  };
  Lists rows = strip_cut(search->cover, layout, shape);
  while (rows.count >= search->strip_count && search->frontier < LAST_FRONTIER) {
    lists_free(&rows);
    search->frontier += FRONTIER_GROWTH / 2;
    shape.breadth = search->frontier / layout->reach;
    rows = strip_cut(search->cover, layout, shape);
  }
  search->strips = strips_new(search->cover, &rows, duals);
  search->strip_count = rows.count;
  search->round = 0;
  search->level_best = 0;
  lists_free(&rows);
}

// The work is about exponential in the frontier, at a rate that depends on the map.
static void widen(Lagrangian *search, int64_t work) {
  double growth = FRONTIER_GROWTH;
  if (search->last_work > 0) {
    const double rise = MAX(log((double)work / (double)search->last_work), 0.01);
    growth = (search->frontier - search->last_frontier) * log(WORK_GROWTH) / rise;
  }
  search->last_frontier = search->frontier;
  search->last_work = work;
  search->frontier += MIN(MAX(growth, FRONTIER_GROWTH / 2), FRONTIER_GROWTH * 2);
}

static void end_level(Lagrangian *search, int64_t work, bool is_lossy, bool is_out_of_room) {
  strips_free(search->strips);
  search->strips = NULL;
  search->level++;
  search->level_best = 0;
  search->wanted_iterations = MIN(2 * search->wanted_iterations, LAST_ITERATIONS);
  search->states = MIN(STATES_GROWTH * search->states, MOST_STATES);
  if (is_lossy && (is_out_of_room || search->level == 1)) {
    search->frontier = MAX(search->frontier - FRONTIER_GROWTH, FRONTIER_GROWTH);
  }
  search->is_widest |= (is_lossy && is_out_of_room) || search->frontier >= LAST_FRONTIER;
  if (search->is_widest) {
    search->rounds = MIN(2 * search->rounds, MOST_ROUNDS);
  }
  if (search->is_widest || is_lossy) {
    search->strip_count = INT32_MAX;
  } else {
    widen(search, work);
  }
}

LagrangianStep lagrangian_step(Lagrangian *search, const Duals *duals, int32_t threads,
                               const Deadline *deadline) {
  int64_t work = 0;
  if (!search->strips) {
    begin_level(search, duals);
    work = entries(search) * WORK_PER_CUT_ENTRY;
  }
  const int64_t room =
      search->memory / FRONTIER_BYTES_PER_STATE / MAX(MIN(threads, search->strip_count), 1);
  const StripRound round = {
      .max_states = (int32_t)MIN(room + 1, search->states),
      .step = FIRST_STEP * pow(LAST_STEP / FIRST_STEP, (double)search->round / search->rounds),
      .threads = threads,
      .deadline = deadline,
  };
  const StripResult result = strips_round(search->strips, &round);
  const LagrangianStep step = reach_bound(search, duals, result.bound, work + result.work);
  if (++search->round == search->rounds || result.disputes == 0 || result.is_lossy) {
    end_level(search, result.work, result.is_lossy,
              room < search->states || search->states == MOST_STATES);
  }
  return step;
}
