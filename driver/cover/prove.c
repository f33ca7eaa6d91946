// Three lines of attack share the work. Each names its next step and a price for it, and of those
// that suit the problem, the one that has had least goes next.
//   The frontier search: find an order; if that is narrow, one plain pass; otherwise duals, and
//     passes with ever wider beams.
//   Branch and bound, for tangled problems, where most rows are near most others.
//   GLPK and PicoSAT in turns, for those too, and for wide maps whose bounds are close.
#include "driver/cover/prove.h"

#include "backends/cover/beam_widening.h"
#include "backends/cover/branch.h"
#include "driver/cover/prove_library.h"

#define NANOSECONDS_PER_WORK 30
#define ENTRIES_PER_WORK 20 // of the matrix, in an iteration of the relaxation
#define ITERATIONS_BETWEEN_POLLS 50
#define SWEEPS 128
#define PLAIN_EFFORT_PER_ROW 30 // above this forecast, duals pay for themselves
#define PLAIN_WORK_PER_ROW 1000
#define PLAIN_MAX_STATES 1000
#define HOPELESS_EFFORT 1e9
#define HOPELESS_BEAM 1000 // up to here, a beam is worth its cover alone
#define CLOSE_GAP 5        // columns between the bounds, at most
#define TANGLED_ROWS 1000  // at most
#define BRANCHING_WORK 100000
#define FIRST_LIBRARY_WORK 2000000

typedef struct {
  bool (*step)(Prover *prover, Error *error); // NULL once the line has no more to try
  bool (*suits)(const Prover *prover);
  int64_t price, spent;
} Line;

enum { FRONTIER, BRANCHING, LIBRARY, LINE_COUNT };

struct Prover {
  Task task;
  const SetCover *cover;
  int64_t memory, savings;
  Line lines[LINE_COUNT];
  FrontierOrder order;
  int32_t *duals;
  BeamWidening widening;
  Brancher *brancher;
  ModelKind next_model;
};

static bool is_close(const Prover *prover) {
  const Incumbent *incumbent = prover->task.incumbent;
  return incumbent_cutoff(incumbent) - incumbent->lower < CLOSE_GAP;
}

// Better duals pay off only in a long frontier search.
static int32_t dual_iterations(const Prover *prover) {
  const double states = prover->order.effort / prover->cover->row_count;
  return states > 2000 ? 1200 : states > 300 || states == 0 ? 400 : 150;
}

static int64_t price_of_duals(const Prover *prover) {
  const int64_t entries = prover->cover->columns_of_row.items.count;
  return prover->duals ? 0 : entries * dual_iterations(prover) / ENTRIES_PER_WORK;
}

static void find_duals(Prover *prover) {
  if (prover->duals) {
    return;
  }
  Relaxation *relaxation = relaxation_new(prover->cover);
  for (int32_t left = dual_iterations(prover); left > 0 && !task_should_stop(&prover->task);
       left -= ITERATIONS_BETWEEN_POLLS) {
    relaxation_run(relaxation, ITERATIONS_BETWEEN_POLLS, 1);
  }
  prover->duals = NEW(int32_t, prover->cover->row_count);
  const int64_t sum = relaxation_duals(relaxation, prover->duals);
  relaxation_free(relaxation);
  incumbent_raise_bound(prover->task.incumbent, cover_columns_for(sum), "native");
}

// Publishes what a pass has shown, and puts its true cost in place of its price.
static void settle(Prover *prover, FrontierOutcome *outcome) {
  if (outcome->found) {
    incumbent_offer(prover->task.incumbent, &outcome->solution, "native");
  }
  incumbent_raise_bound(prover->task.incumbent, outcome->lower_bound, "native");
  vec_free(&outcome->solution);
  Line *line = &prover->lines[FRONTIER];
  prover->savings -= outcome->work - line->price;
  line->spent += outcome->work - line->price;
}

static bool run_beam(Prover *prover, Error *error) {
  (void)error;
  FrontierOutcome outcome = beam_widening_step(
      &prover->widening, incumbent_cutoff(prover->task.incumbent), prover->task.deadline);
  settle(prover, &outcome);
  prover->lines[FRONTIER].price = 2 * outcome.work;
  if (prover->widening.beam > MIN(prover->memory / FRONTIER_BYTES_PER_STATE, FRONTIER_MAX_STATES)) {
    prover->lines[FRONTIER].step = NULL;
  }
  return true;
}

static bool start_ladder(Prover *prover, Error *error) {
  (void)error;
  find_duals(prover);
  prover->widening = beam_widening_new(prover->cover, &prover->order, prover->duals);
  prover->lines[FRONTIER].step = run_beam;
  prover->lines[FRONTIER].price = (int64_t)prover->widening.beam * prover->cover->row_count;
  return true;
}

static bool run_plain(Prover *prover, Error *error) {
  (void)error;
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = prover->cover,
      .rows = prover->order.rows.at,
      .wanted = incumbent_cutoff(prover->task.incumbent),
      .max_states = PLAIN_MAX_STATES,
      .max_work = (int64_t)PLAIN_WORK_PER_ROW * prover->cover->row_count,
      .deadline = prover->task.deadline,
  });
  settle(prover, &outcome);
  prover->lines[FRONTIER].step = start_ladder;
  prover->lines[FRONTIER].price = price_of_duals(prover);
  return true;
}

static bool find_order(Prover *prover, Error *error) {
  (void)error;
  Line *line = &prover->lines[FRONTIER];
  if (!frontier_order_find(prover->cover, SWEEPS, prover->task.deadline, &prover->order)) {
    line->step = NULL;
  } else if (prover->order.effort <= (double)PLAIN_EFFORT_PER_ROW * prover->cover->row_count) {
    line->step = run_plain;
    line->price = (int64_t)prover->order.effort;
  } else {
    line->step = start_ladder;
    line->price = price_of_duals(prover);
  }
  return true;
}

static bool frontier_suits(const Prover *prover) {
  return prover->order.effort < HOPELESS_EFFORT || prover->widening.beam < HOPELESS_BEAM ||
         is_close(prover);
}

static bool run_branching(Prover *prover, Error *error) {
  (void)error;
  prover->brancher = prover->brancher ? prover->brancher : brancher_new(prover->cover);
  brancher_run(prover->brancher, (int64_t)BRANCHING_WORK * NANOSECONDS_PER_WORK,
               prover->task.incumbent, prover->task.deadline);
  return true;
}

static bool is_tangled(const Prover *prover) {
  const int32_t rows = prover->cover->row_count;
  const int32_t width = prover->order.width; // 0 if it is too wide
  return rows <= TANGLED_ROWS && (width == 0 || 3 * width > rows || !prover->cover->row_at);
}

// A library cannot resume, so its turns grow. GLPK is the better bet, and gets the longer ones.
static bool run_library(Prover *prover, Error *error) {
  Line *line = &prover->lines[LIBRARY];
  const ModelKind model = prover->next_model;
  const double seconds = 1e-9 * NANOSECONDS_PER_WORK * (double)line->price;
  prover->next_model = model == MODEL_PROGRAM ? MODEL_CNF : MODEL_PROGRAM;
  line->price = model == MODEL_PROGRAM ? line->price / 2 : line->price * 8;
  find_duals(prover);
  Plan plan = plan_with_model(prover->task.plan, model);
  plan.assist = ASSIST_BOUNDS;
  plan.settings.memory_limit = prover->memory;
  const Deadline deadline = deadline_in(seconds, prover->task.deadline);
  const Task task = {prover->task.problem, &plan, prover->task.incumbent, &deadline};
  if (task_should_stop(&task) || prove_with_library(&task, prover->duals, error)) {
    return true;
  }
  line->step = NULL;
  return error->kind == ERROR_MEMORY; // the other lines need less
}

static bool library_suits(const Prover *prover) {
  return !prover->cover->row_at || is_tangled(prover) ||
         (!prover->lines[FRONTIER].step && is_close(prover));
}

Prover *prover_new(const Task *task, bool libraries, int64_t memory) {
  Prover *prover = NEW(Prover, 1);
  *prover = (Prover){
      .task = *task,
      .cover = &task->problem->cover,
      .memory = memory,
      .next_model = MODEL_PROGRAM,
  };
  // The others start as if they had had a turn, so that easy problems never meet them.
  const int64_t library_work = FIRST_LIBRARY_WORK + 2 * price_of_duals(prover);
  prover->lines[FRONTIER] = (Line){find_order, frontier_suits, 0, 0};
  prover->lines[BRANCHING] = (Line){run_branching, is_tangled, BRANCHING_WORK, BRANCHING_WORK};
  prover->lines[LIBRARY] =
      (Line){libraries ? run_library : NULL, library_suits, library_work, library_work};
  return prover;
}

void prover_free(Prover *prover) {
  frontier_order_free(&prover->order);
  beam_widening_free(&prover->widening);
  brancher_free(prover->brancher);
  memory_free(prover->duals);
  memory_free(prover);
}

// The line that will have had least after its next step; LINE_COUNT if none is left.
static int32_t next_line(const Prover *prover) {
  int32_t next = LINE_COUNT;
  int64_t least = INT64_MAX;
  for (int32_t i = 0; i < LINE_COUNT; i++) {
    const Line *line = &prover->lines[i];
    if (line->step && line->spent + line->price < least && line->suits(prover)) {
      next = i;
      least = line->spent + line->price;
    }
  }
  return next;
}

bool prover_has_hope(const Prover *prover) {
  return next_line(prover) != LINE_COUNT;
}

bool prover_advance(Prover *prover, int64_t work, Error *error) {
  prover->savings = MIN(prover->savings + MIN(work, INT64_MAX / 4), INT64_MAX / 4);
  while (!task_should_stop(&prover->task)) {
    const int32_t next = next_line(prover);
    if (next == LINE_COUNT || prover->lines[next].price > prover->savings) {
      break;
    }
    Line *line = &prover->lines[next];
    prover->savings -= line->price;
    line->spent += line->price;
    if (!line->step(prover, error)) {
      return false;
    }
  }
  return true;
}
