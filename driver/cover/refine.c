// Several lines of attack take turns. Each is charged for its work, and the one that has been
// charged least goes next; the charge is lower the faster that line has lately narrowed the gap.
// So the work goes where it pays on this problem at this stage, and no line ever starves.
#include "driver/cover/refine.h"

#include "backends/cover/greedy.h"
#include "backends/cover/local_search.h"
#include "backends/cover/tiles.h"
#include "core/random.h"
#include "driver/cover/climb.h"

#include <math.h>

#define MEMORY_OF_RATES 0.7 // the weight of a line's past, at each of its turns

// Tiles are measured in a column's reach. Their effort grows with each round.
#define SEARCH_TILE_SIDE 10
#define SEARCH_FIRST_STEPS 30
#define SEARCH_MOST_STEPS 5000
#define BEAM_TILE_LENGTH 30
#define BEAM_FIRST_STATES 16
#define BEAM_MOST_STATES 1024
#define WHOLE_STEPS 20000

typedef struct {
  double gain; // in columns
  int64_t work;
} Progress;

typedef struct {
  Progress (*step)(Refiner *refiner, int32_t turn, int32_t threads);
  double least_share; // of the work of the fastest line
} Attack;

typedef struct {
  const Attack *attack;
  int32_t turns;
  double gain, work; // lately
  double charged;
} Line;

#define MAX_LINES 3

struct Refiner {
  Task task;
  const SetCover *cover;
  Layout layout;
  Climb *climb;
  Solution solution;   // the best, even if it is above the record's limit
  LocalSearch *search; // over the whole, where there are no tiles
  Random random;
  Line lines[MAX_LINES];
  int32_t line_count;
};

static Progress raise_bound(Refiner *refiner, int32_t turn, int32_t threads) {
  (void)turn;
  const ClimbStep step = climb_step(refiner->climb, threads, refiner->task.deadline);
  record_bound(refiner->task.record, step.bound, "native");
  return (Progress){step.gain, step.work};
}

static Progress run_tiles(Refiner *refiner, TileRound round) {
  round.cover = refiner->cover;
  round.layout = &refiner->layout;
  round.duals = climb_duals(refiner->climb);
  round.width *= refiner->layout.reach;
  round.length *= refiner->layout.reach;
  round.seed = random_next(&refiner->random);
  round.deadline = refiner->task.deadline;
  const int32_t before = refiner->solution.count;
  const int64_t work = tiles_improve(&round, &refiner->solution);
  return (Progress){before - refiner->solution.count, work};
}

static Progress search_tiles(Refiner *refiner, int32_t turn, int32_t threads) {
  const int32_t steps = SEARCH_FIRST_STEPS + 4 * MIN(turn, SEARCH_MOST_STEPS / 4);
  return run_tiles(refiner, (TileRound){.method = TILES_BY_LOCAL_SEARCH,
                                        .width = SEARCH_TILE_SIDE,
                                        .length = SEARCH_TILE_SIDE,
                                        .effort = steps,
                                        .threads = threads});
}

static Progress sweep_tiles(Refiner *refiner, int32_t turn, int32_t threads) {
  const int32_t states = MIN(BEAM_FIRST_STATES + 2 * turn, BEAM_MOST_STATES);
  return run_tiles(refiner, (TileRound){.method = TILES_BY_BEAM,
                                        .width = (int32_t)(1.6 * log2(states)),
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
  const int64_t work = local_search_run(refiner->search, WHOLE_STEPS, refiner->task.record->lower);
  if (local_search_best(refiner->search)->count < before) {
    vec_free(&refiner->solution);
    refiner->solution = vec_clone(local_search_best(refiner->search));
  }
  return (Progress){before - refiner->solution.count, work};
}

// The bound comes first, as the tiles need its duals.
static const Attack on_maps[] = {{raise_bound, 0.5}, {sweep_tiles, 0.1}, {search_tiles, 0.2}};
static const Attack elsewhere[] = {{raise_bound, 0.05}, {search_whole, 1}};

Refiner *refiner_new(const Task *task, int64_t memory) {
  Refiner *refiner = NEW(Refiner, 1);
  const SetCover *cover = &task->problem->cover;
  *refiner = (Refiner){.task = *task,
                       .cover = cover,
                       .layout = layout_new(cover),
                       .random = {task->plan->settings.seed}};
  refiner->climb = climb_new(cover, &refiner->layout, memory);
  if (!record_best(task->record, &refiner->solution)) {
    cover_greedy(cover, &refiner->solution);
  }
  const bool is_map = refiner->layout.row_at;
  refiner->line_count = is_map ? COUNT_OF(on_maps) : COUNT_OF(elsewhere);
  for (int32_t i = 0; i < refiner->line_count; i++) {
    refiner->lines[i].attack = is_map ? &on_maps[i] : &elsewhere[i];
  }
  return refiner;
}

void refiner_free(Refiner *refiner) {
  if (refiner) {
    climb_free(refiner->climb);
    layout_free(&refiner->layout);
    vec_free(&refiner->solution);
    local_search_free(refiner->search);
    free(refiner);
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
  double best_rate = 1e-11;
  for (int32_t i = 0; i < refiner->line_count; i++) {
    best_rate = MAX(best_rate, rate(&refiner->lines[i]));
  }
  const double share = rate(line) / best_rate;
  line->charged += (double)progress.work / MAX(share * share, line->attack->least_share);
}

int64_t refiner_step(Refiner *refiner, int32_t threads) {
  Record *record = refiner->task.record;
  if (record->upper < refiner->solution.count) {
    vec_free(&refiner->solution);
    record_best(record, &refiner->solution);
  }
  Line *line = next_line(refiner);
  const Progress progress = line->attack->step(refiner, line->turns, threads);
  record_solution(record, &refiner->solution, "native");
  charge(refiner, line, progress);
  return progress.work + 1;
}
