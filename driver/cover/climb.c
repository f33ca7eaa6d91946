// The climb goes by levels. Each first doubles the relaxation's iterations, then cuts strips that
// take about three times the work of the last level's, and tunes their costs with shrinking steps.
// A limit on states keeps a level's work in bounds: strips that pass it are tried again at the next
// level. Once they outgrow the memory, the levels keep their breadth and get more rounds instead.
#include "driver/cover/climb.h"

#include "backends/cover/band.h"
#include "backends/cover/relaxation.h"
#include "backends/cover/strip_cut.h"
#include "backends/cover/strips.h"

#include <math.h>

#define FIRST_ITERATIONS 192
#define LAST_ITERATIONS 3072 // on a map; elsewhere there is no end to them
#define ITERATIONS_PER_STEP 96
#define ITERATIONS_PER_POLL 4

// A strip's frontier is its breadth times a column's reach: the rows that a state tells apart.
#define FIRST_FRONTIER 14.0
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

struct Climb {
  const SetCover *cover;
  const Layout *layout;
  int64_t memory; // what the relaxation leaves
  int32_t *duals;
  int64_t best, level_best; // bounds, where a column costs COVER_UNIT

  Relaxation *relaxation;
  int64_t iterations, wanted_iterations;

  Strips *strips;
  double frontier, last_frontier;
  int64_t last_work; // of a round at the last level
  bool is_widest;
  int32_t level, strip_count, longest_strip;
  int32_t round, rounds;
  int32_t states; // the limit, unless the memory sets a lower one
};

static int64_t entries(const Climb *climb) {
  return climb->cover->columns_of_row.items.count;
}

Climb *climb_new(const SetCover *cover, const Layout *layout, int64_t memory, int32_t threads) {
  Climb *climb = NEW(Climb, 1);
  *climb = (Climb){
      .cover = cover,
      .layout = layout,
      .memory = memory,
      .duals = NEW(int32_t, cover->row_count),
      .wanted_iterations = FIRST_ITERATIONS,
      .frontier = FIRST_FRONTIER,
      .strip_count = INT32_MAX,
      .rounds = FIRST_ROUNDS,
      .states = FIRST_STATES,
  };
  if (relaxation_bytes(cover) <= memory) {
    climb->relaxation = relaxation_new_on_threads(cover, threads);
    climb->memory -= relaxation_bytes(cover);
  } else {
    climb->best = relaxation_rough_duals(cover, climb->duals);
  }
  climb->memory -= strips_bytes(cover);
  return climb;
}

void climb_free(Climb *climb) {
  relaxation_free(climb->relaxation);
  strips_free(climb->strips);
  memory_free(climb->duals);
  memory_free(climb);
}

const int32_t *climb_duals(const Climb *climb) {
  return climb->duals;
}

// A level's first bound is no gain: it only shows where the level starts.
static ClimbStep reach_bound(Climb *climb, int64_t bound, int64_t work) {
  const int64_t gain = climb->level_best ? MAX(bound - climb->level_best, 0) : 0;
  climb->level_best = MAX(climb->level_best, bound);
  climb->best = MAX(climb->best, bound);
  return (ClimbStep){cover_columns_for(climb->best), (double)gain / COVER_UNIT, work};
}

static ClimbStep relax(Climb *climb, int32_t threads, const Deadline *deadline) {
  int32_t done = 0;
  for (; done < ITERATIONS_PER_STEP && !deadline_passed(deadline); done += ITERATIONS_PER_POLL) {
    relaxation_run(climb->relaxation, ITERATIONS_PER_POLL, threads);
  }
  climb->iterations += done;
  const int64_t bound = relaxation_duals(climb->relaxation, climb->duals);
  return reach_bound(climb, bound, entries(climb) * (done * 5 / 4 + 10));
}

// Widens the strips until there are fewer than at the last level.
static void begin_level(Climb *climb) {
  const Layout *layout = climb->layout;
  const bool flipped = climb->is_widest && climb->level % 2 == 1;
  StripShape shape = {
      .breadth = climb->frontier / layout->reach,
      .length = layout->reach * (FIRST_LENGTH_IN_REACHES + 10 * MIN(climb->level, 10)),
      .sideways = (layout->size.x > layout->size.y) != flipped,
  };
  Lists rows = strip_cut(climb->cover, layout, shape);
  while (rows.count >= climb->strip_count && climb->frontier < BAND_SPAN) {
    lists_free(&rows);
    climb->frontier += FRONTIER_GROWTH / 2;
    shape.breadth = climb->frontier / layout->reach;
    rows = strip_cut(climb->cover, layout, shape);
  }
  climb->strips = strips_new(climb->cover, &rows, climb->duals);
  climb->strip_count = rows.count;
  climb->longest_strip = 1;
  for (int32_t strip = 0; strip < rows.count; strip++) {
    climb->longest_strip = MAX(climb->longest_strip, lists_size(&rows, strip));
  }
  climb->round = 0;
  climb->level_best = 0;
  lists_free(&rows);
}

// The work is about exponential in the frontier, at a rate that depends on the map.
static void widen(Climb *climb, int64_t work) {
  double growth = FRONTIER_GROWTH;
  if (climb->last_work > 0) {
    const double rise = MAX(log((double)work / (double)climb->last_work), 0.01);
    growth = (climb->frontier - climb->last_frontier) * log(WORK_GROWTH) / rise;
  }
  climb->last_frontier = climb->frontier;
  climb->last_work = work;
  climb->frontier += MIN(MAX(growth, FRONTIER_GROWTH / 2), FRONTIER_GROWTH * 2);
}

static void end_level(Climb *climb, int64_t work, bool is_lossy, bool is_out_of_room) {
  strips_free(climb->strips);
  climb->strips = NULL;
  climb->level++;
  climb->level_best = 0;
  climb->wanted_iterations = MIN(2 * climb->wanted_iterations, LAST_ITERATIONS);
  climb->states = MIN(STATES_GROWTH * climb->states, MOST_STATES);
  if (is_lossy && (is_out_of_room || climb->level == 1)) {
    climb->frontier = MAX(climb->frontier - FRONTIER_GROWTH, FRONTIER_GROWTH);
  }
  climb->is_widest |= (is_lossy && is_out_of_room) || climb->frontier >= BAND_SPAN;
  if (climb->is_widest) {
    climb->rounds = MIN(2 * climb->rounds, MOST_ROUNDS);
  }
  if (climb->is_widest || is_lossy) {
    climb->strip_count = INT32_MAX;
  } else {
    widen(climb, work);
  }
}

static ClimbStep tune_strips(Climb *climb, int32_t threads, const Deadline *deadline) {
  int64_t work = 0;
  if (!climb->strips) {
    begin_level(climb);
    work = entries(climb) * WORK_PER_CUT_ENTRY;
  }
  const int64_t room = climb->memory / BAND_BYTES_PER_STATE / climb->longest_strip /
                       MIN(threads, climb->strip_count);
  const StripRound round = {
      .max_states = (int32_t)MIN(room + 1, climb->states),
      .step = FIRST_STEP * pow(LAST_STEP / FIRST_STEP, (double)climb->round / climb->rounds),
      .threads = threads,
      .deadline = deadline,
  };
  const StripResult result = strips_round(climb->strips, &round);
  const ClimbStep step = reach_bound(climb, result.bound, work + result.work);
  const bool is_lossy = result.loss > (int64_t)climb->strip_count * COVER_UNIT / 2;
  if (++climb->round == climb->rounds || result.disputes == 0 || is_lossy) {
    end_level(climb, result.work, is_lossy, room < climb->states || climb->states == MOST_STATES);
  }
  return step;
}

ClimbStep climb_step(Climb *climb, int32_t threads, const Deadline *deadline) {
  const bool has_strips = climb->layout->row_at && climb->memory > 0;
  if (climb->relaxation && (!has_strips || climb->iterations < climb->wanted_iterations)) {
    return relax(climb, threads, deadline);
  }
  if (has_strips) {
    return tune_strips(climb, threads, deadline);
  }
  return reach_bound(climb, 0, INT32_MAX); // nothing fits, so let others go first
}
