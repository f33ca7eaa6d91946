// Several lines of attack take turns. Each is charged for its work, and the one that has been
// charged least goes next; the charge is lower the faster that line has lately narrowed the gap.
// So the work goes where it pays on this problem at this stage, and no line ever starves.
#include "driver/cover/refine.h"

#include "backends/cover/anneal.h"
#include "backends/cover/greedy.h"
#include "backends/cover/lagrangian.h"
#include "backends/cover/local_search.h"
#include "backends/cover/windows.h"
#include "base/random.h"

#include <math.h>

#define MEMORY_OF_RATES 0.7   // the weight of a line's past, at each of its turns
#define NEGLIGIBLE_RATE 1e-11 // a column in 100 seconds

// Tiles are measured in a column's reach. Their effort grows with each round.
#define SEARCH_TILE_SIDE 10
#define SEARCH_FIRST_STEPS 30
#define SEARCH_MORE_STEPS 4
#define BEAM_TILE_LENGTH 30
#define BEAM_WIDTH_PER_BIT 1.6 // of the number of states
#define BEAM_FIRST_STATES 16
#define BEAM_MORE_STATES 2
#define LAST_GROWING_ROUND 1000
#define TILE_BYTES (2 << 20)

#define WHOLE_SEARCH_STEPS 20000
#define FIRST_COOLING_SWEEPS 64 // each cooling is twice as slow as the last
#define ANNEALING_WORK 5000000

typedef struct {
  double gain; // in columns
  int64_t work;
} Progress;

typedef struct {
  Progress (*step)(Refiner *refiner, int32_t turn, int32_t threads);
  bool (*suits)(const Refiner *refiner);
  double least_share; // of the work of the fastest line
} Attack;

typedef struct {
  const Attack *attack;
  int32_t turns;
  double gain, work; // lately
  double charged;
} Line;

#define MAX_LINES 6

struct Refiner {
  Task task;
  const SetCover *cover;
  Layout layout;
  Lagrangian *climb;
  IntVec solution;     // the best, even if it is above the incumbent's limit
  LocalSearch *search; // over the whole, where there are no tiles
  Annealer *annealer;
  int64_t cooling_sweeps, sweeps_left;
  int32_t most_tile_threads;
  Random random;
  Line lines[MAX_LINES];
  int32_t line_count;
};

static Progress raise_bound(Refiner *refiner, int32_t turn, int32_t threads) {
  (void)turn;
  const LagrangianStep step = lagrangian_step(refiner->climb, threads, refiner->task.deadline);
  incumbent_raise_bound(refiner->task.incumbent, step.bound, "native");
  return (Progress){step.gain, step.work};
}

static Progress run_tiles(Refiner *refiner, WindowRound round) {
  round.cover = refiner->cover;
  round.layout = &refiner->layout;
  round.duals = lagrangian_duals(refiner->climb);
  round.width *= refiner->layout.reach;
  round.length *= refiner->layout.reach;
  round.seed = random_next(&refiner->random);
  round.threads = MIN(round.threads, refiner->most_tile_threads);
  round.deadline = refiner->task.deadline;
  const int32_t before = refiner->solution.count;
  const int64_t work = windows_improve(&round, &refiner->solution);
  return (Progress){before - refiner->solution.count, work};
}

static Progress search_tiles(Refiner *refiner, int32_t turn, int32_t threads) {
  const int32_t steps = SEARCH_FIRST_STEPS + SEARCH_MORE_STEPS * MIN(turn, LAST_GROWING_ROUND);
  return run_tiles(refiner, (WindowRound){.method = WINDOWS_BY_LOCAL_SEARCH,
                                          .width = SEARCH_TILE_SIDE,
                                          .length = SEARCH_TILE_SIDE,
                                          .effort = steps,
                                          .threads = threads});
}

static Progress sweep_tiles(Refiner *refiner, int32_t turn, int32_t threads) {
  const int32_t states = BEAM_FIRST_STATES + BEAM_MORE_STATES * MIN(turn, LAST_GROWING_ROUND);
  return run_tiles(refiner, (WindowRound){.method = WINDOWS_BY_BEAM,
                                          .width = (int32_t)(BEAM_WIDTH_PER_BIT * log2(states)),
                                          .length = BEAM_TILE_LENGTH,
                                          .effort = states,
                                          .sideways = turn % 2 == 1,
                                          .threads = threads});
}

static Progress search_whole(Refiner *refiner, int32_t turn, int32_t threads) {
  (void)turn, (void)threads;
  const int32_t before = refiner->solution.count;
  if (!refiner->search || before < local_search_best(refiner->search)->count) {
    local_search_free(refiner->search);
    refiner->search =
        local_search_new(refiner->cover, &refiner->solution, random_next(&refiner->random));
  }
  const int64_t work =
      local_search_run(refiner->search, WHOLE_SEARCH_STEPS, refiner->task.incumbent->lower);
  if (local_search_best(refiner->search)->count < before) {
    vec_free(&refiner->solution);
    refiner->solution = vec_clone(local_search_best(refiner->search));
  }
  return (Progress){before - refiner->solution.count, work};
}

static Progress anneal(Refiner *refiner, int32_t turn, int32_t threads) {
  (void)threads;
  if (turn == 0) {
    refiner->annealer =
        annealer_new(refiner->cover, &refiner->solution, random_next(&refiner->random));
  }
  const int32_t before = refiner->solution.count;
  int64_t work = 0;
  while (work < ANNEALING_WORK) {
    if (refiner->sweeps_left == 0) {
      refiner->cooling_sweeps = MAX(2 * refiner->cooling_sweeps, FIRST_COOLING_SWEEPS);
      refiner->sweeps_left = refiner->cooling_sweeps;
    }
    const double heat = (double)--refiner->sweeps_left / (double)refiner->cooling_sweeps;
    work += annealer_sweep(refiner->annealer, heat);
    annealer_offer(refiner->annealer, &refiner->solution);
  }
  return (Progress){before - refiner->solution.count, work};
}

static bool has_layout(const Refiner *refiner) {
  return refiner->layout.row_at;
}

static bool lacks_layout(const Refiner *refiner) {
  return !refiner->layout.row_at;
}

// On maps, tiles do better than annealing.
static bool is_no_map(const Refiner *refiner) {
  return !refiner->cover->row_at;
}

// The bound comes first, as the tiles need its duals. Strips and annealing gain late in their runs.
static const Attack attacks[MAX_LINES] = {
    {raise_bound, has_layout, 0.5},    {raise_bound, lacks_layout, 0.1},
    {sweep_tiles, has_layout, 0.1},    {search_tiles, has_layout, 0.2},
    {search_whole, lacks_layout, 0.5}, {anneal, is_no_map, 1},
};

Refiner *refiner_new(const Task *task, int64_t memory, int32_t threads) {
  Refiner *refiner = NEW(Refiner, 1);
  const SetCover *cover = &task->problem->cover;
  *refiner = (Refiner){.task = *task,
                       .cover = cover,
                       .layout = layout_new(cover),
                       .random = {task->plan->settings.seed}};
  const int64_t for_tiles = memory / 4;
  const int64_t per_thread = TILE_BYTES + (int64_t)sizeof(int32_t) * cover->column_count;
  refiner->most_tile_threads = (int32_t)MIN(for_tiles / per_thread + 1, INT32_MAX);
  refiner->climb = lagrangian_new(cover, &refiner->layout, memory - for_tiles, threads);
  if (!cover_best(task->incumbent, &refiner->solution)) {
    cover_greedy(cover, &refiner->solution);
  }
  for (const Attack *attack = attacks; attack < attacks + MAX_LINES; attack++) {
    if (attack->suits(refiner)) {
      refiner->lines[refiner->line_count++].attack = attack;
    }
  }
  return refiner;
}

void refiner_free(Refiner *refiner) {
  if (refiner) {
    lagrangian_free(refiner->climb);
    layout_free(&refiner->layout);
    vec_free(&refiner->solution);
    local_search_free(refiner->search);
    annealer_free(refiner->annealer);
    memory_free(refiner);
  }
}

static Line *next_line(Refiner *refiner) {
  Line *next = refiner->lines;
  for (int32_t i = 1; i < refiner->line_count; i++) {
    next = refiner->lines[i].charged < next->charged ? &refiner->lines[i] : next;
  }
  return next;
}

static double rate(const Line *line) {
  return line->gain / (line->work + 1);
}

static void charge(Refiner *refiner, Line *line, Progress progress) {
  line->turns++;
  line->gain = MEMORY_OF_RATES * line->gain + progress.gain;
  line->work = MEMORY_OF_RATES * line->work + (double)progress.work;
  double best_rate = NEGLIGIBLE_RATE;
  for (int32_t i = 0; i < refiner->line_count; i++) {
    best_rate = MAX(best_rate, rate(&refiner->lines[i]));
  }
  const double share = rate(line) / best_rate;
  line->charged += (double)progress.work / MAX(share * share, line->attack->least_share);
}

int64_t refiner_step(Refiner *refiner, int32_t threads) {
  Incumbent *incumbent = refiner->task.incumbent;
  if (incumbent->upper < refiner->solution.count) {
    vec_free(&refiner->solution);
    cover_best(incumbent, &refiner->solution);
  }
  Line *line = next_line(refiner);
  const Progress progress = line->attack->step(refiner, line->turns, threads);
  incumbent_offer(incumbent, &refiner->solution, "native");
  charge(refiner, line, progress);
  return progress.work + 1;
}
