// A proof is worth pursuing while the problem is narrow or its gap is small. Otherwise the prover's
// share shrinks with the gap, but never to nothing, so that given time every problem is solved.
#include "driver/cover/team.h"

#include "backends/cover/branch.h"
#include "base/parallel.h"
#include "driver/cover/prove.h"
#include "driver/cover/refine.h"

#define WORK_PER_PROVER_UNIT 30
#define NARROW_ROWS_PER_LINE 13
#define NARROW_ROWS 1000
#define NARROW_SHARE 0.75
#define SMALL_GAP 2
#define FAIR_SHARE 0.3 // with less, the prover gets no thread of its own

struct CoverTeam {
  ParallelFor loop;
  Task task;
  Deadline deadline; // the task's, and cancelled once the prover has settled it
  int64_t memory;
  Prover *prover;
  Refiner *refiner;
  Brancher *brancher;
  bool is_narrow;
  int64_t refiner_savings; // of work; a debt if negative

  // The turn in hand.
  int64_t proving_work;
  int32_t refining_threads;
  atomic_bool is_proving;
  bool succeeded;
  Error *error;
};

static bool is_narrow(const SetCover *cover) {
  if (!cover->row_at || cover->row_count <= NARROW_ROWS) {
    return cover->row_count <= NARROW_ROWS;
  }
  Point low = cover->row_at[0], high = low;
  for (int32_t row = 1; row < cover->row_count; row++) {
    low = (Point){MIN(low.x, cover->row_at[row].x), MIN(low.y, cover->row_at[row].y)};
    high = (Point){MAX(high.x, cover->row_at[row].x), MAX(high.y, cover->row_at[row].y)};
  }
  return cover->row_count / NARROW_ROWS_PER_LINE <= MAX(high.x - low.x, high.y - low.y);
}

static double proving_share(const CoverTeam *team) {
  if (team->is_narrow && prover_has_hope(team->prover)) {
    return NARROW_SHARE;
  }
  const Incumbent *incumbent = team->task.incumbent;
  const double gap = (double)incumbent_cutoff(incumbent) + 1 - (double)incumbent->lower;
  const double share = FAIR_SHARE * (SMALL_GAP / MAX(gap, SMALL_GAP));
  return team->task.problem->cover.row_at ? share : FAIR_SHARE;
}

static void prove(CoverTeam *team) {
  if (prover_has_hope(team->prover)) {
    team->succeeded =
        prover_advance(team->prover, team->proving_work / WORK_PER_PROVER_UNIT + 1, team->error);
  } else {
    team->brancher = team->brancher ? team->brancher : brancher_new(&team->task.problem->cover);
    brancher_run(team->brancher, team->proving_work + 1, team->task.incumbent, &team->deadline);
  }
  team->is_proving = false;
  team->deadline.cancelled = !team->succeeded || incumbent_gap_closed(team->task.incumbent);
}

static void refine(CoverTeam *team) {
  while ((team->refiner_savings > 0 || team->is_proving) && !task_should_stop(&team->task)) {
    const int32_t threads = team->refining_threads - team->is_proving;
    if (!team->refiner) {
      team->refiner = refiner_new(&team->task, team->memory / 2, threads);
    }
    const bool is_paid_for = team->refiner_savings > 0;
    const int64_t work = refiner_step(team->refiner, threads);
    team->refiner_savings -= is_paid_for ? work : 0;
  }
}

// The prover's share is drawn first, so the refiner never waits for one that has not begun.
static void run_share(ParallelFor *loop, Iteration iteration) {
  const int32_t share = iteration.index;
  (share == 0 ? prove : refine)(CONTAINER_OF(loop, CoverTeam, loop));
}

CoverTeam *cover_team_new(const Task *task, bool libraries, int64_t memory) {
  CoverTeam *team = NEW(CoverTeam, 1);
  team->loop.run = run_share;
  team->deadline.parent = task->deadline;
  team->task = *task;
  team->task.deadline = &team->deadline;
  team->memory = memory;
  team->prover = prover_new(&team->task, libraries, memory / 2);
  team->is_narrow = is_narrow(&task->problem->cover);
  return team;
}

void cover_team_free(CoverTeam *team) {
  prover_free(team->prover);
  refiner_free(team->refiner);
  brancher_free(team->brancher);
  memory_free(team);
}

bool cover_team_open(CoverTeam *team, int64_t work, Error *error) {
  return prover_advance(team->prover, work / WORK_PER_PROVER_UNIT, error);
}

bool cover_team_turn(CoverTeam *team, int64_t work, int32_t threads, Error *error) {
  const double share = proving_share(team);
  team->proving_work = (int64_t)((double)work * share);
  team->refiner_savings += work - team->proving_work;
  team->refining_threads = threads;
  team->is_proving = true;
  team->succeeded = true;
  team->error = error;
  parallel_for(&team->loop, 2, share >= FAIR_SHARE ? threads : 1);
  return team->succeeded;
}
