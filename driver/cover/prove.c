// Two lines of attack share the work: the frontier search and, where that is too wide or has no
// geometry to follow, the libraries. Each line names its next step and a price for it, and the line
// that has had less goes next. The steps of the frontier search, from cheap to dear: find an order;
// if that is narrow, one plain pass; otherwise duals, and passes with ever wider beams.
#include "driver/cover/prove.h"

#include "backends/cover/frontier_ladder.h"
#include "driver/cover/prove_library.h"

#define SWEEPS 128
#define PLAIN_EFFORT_PER_ROW 30 // above this forecast, duals pay for themselves
#define PLAIN_WORK_PER_ROW 600
#define PLAIN_MAX_STATES 1000
#define HOPELESS_EFFORT 1e9
#define HOPELESS_GAP 6 // columns between the bounds, on a map, past which no library gets far
#define ENTRIES_PER_WORK 20 // of the matrix, in an iteration of the relaxation
#define SECONDS_PER_WORK 3e-8
#define FIRST_LIBRARY_WORK 2000000

typedef struct {
  bool (*step)(Prover *prover, Error *error); // NULL once the line has no more to try
  int64_t price, spent;
} Line;

struct Prover {
  Task task;
  const SetCover *cover;
  int64_t memory, savings;
  bool libraries;
  Line frontier, library;
  FrontierOrder order;
  int32_t *duals;
  FrontierLadder ladder;
  ModelKind next_model;
};

static void publish(const Prover *prover, FrontierOutcome *outcome) {
  if (outcome->found) {
    record_solution(prover->task.record, &outcome->solution, "native");
  }
  record_bound(prover->task.record, outcome->lower_bound, "native");
  vec_free(&outcome->solution);
}

// Better duals pay off only in a long search.
static int32_t dual_iterations(const Prover *prover) {
  const double states = prover->order.effort / prover->cover->row_count;
  return states == 0 || states > 2000 ? 1500 : states > 300 ? 400 : 150;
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
       left -= 50) {
    relaxation_run(relaxation, 50, 1);
  }
  prover->duals = NEW(int32_t, prover->cover->row_count);
  const int64_t sum = relaxation_duals(relaxation, prover->duals);
  relaxation_free(relaxation);
  record_bound(prover->task.record, cover_columns_for(sum), "native");
}

static bool is_close(const Prover *prover) {
  const Record *record = prover->task.record;
  return record_wanted(record) - record->lower < HOPELESS_GAP;
}

static bool run_library(Prover *prover, Error *error) {
  find_duals(prover);
  const ModelKind model = prover->next_model;
  const double seconds = SECONDS_PER_WORK * (double)prover->library.price;
  prover->next_model = model == MODEL_PROGRAM ? MODEL_CNF : MODEL_PROGRAM;
  // GLPK is the better bet, so PicoSAT's turns are shorter.
  prover->library.price = model == MODEL_PROGRAM ? prover->library.price / 2 : prover->library.price * 8;
  if (prover->cover->row_at && !is_close(prover) && prover->task.record->upper != UNBOUNDED) {
    prover->library.step = NULL;
    return true;
  }
  return task_should_stop(&prover->task) ||
         prove_with_library(&prover->task, prover->duals, model, seconds, error);
}

static void call_libraries(Prover *prover) {
  if (prover->libraries && !prover->library.price) {
    const int64_t price = FIRST_LIBRARY_WORK + 2 * price_of_duals(prover);
    prover->library = (Line){run_library, price, price};
  }
}

static void give_up_frontier(Prover *prover) {
  prover->frontier.step = NULL;
  call_libraries(prover);
}

static bool run_beam(Prover *prover, Error *error) {
  (void)error;
  FrontierOutcome outcome = frontier_ladder_climb(
      &prover->ladder, record_wanted(prover->task.record), prover->task.deadline);
  publish(prover, &outcome);
  prover->savings += prover->frontier.price - outcome.work;
  prover->frontier.price = 3 * outcome.work;
  const int64_t beam = prover->ladder.beam;
  const bool is_hopeless = prover->order.effort > HOPELESS_EFFORT && !is_close(prover);
  if (beam * FRONTIER_BYTES_PER_STATE > prover->memory || beam > FRONTIER_MAX_STATES ||
      (is_hopeless && beam > 1000)) {
    give_up_frontier(prover);
  }
  return true;
}

static bool start_ladder(Prover *prover, Error *error) {
  (void)error;
  find_duals(prover);
  prover->ladder = frontier_ladder_new(prover->cover, &prover->order, prover->duals);
  prover->frontier.step = run_beam;
  prover->frontier.price = (int64_t)prover->ladder.beam * prover->cover->row_count;
  if (!prover->cover->row_at) {
    call_libraries(prover);
  }
  return true;
}

static bool run_plain(Prover *prover, Error *error) {
  (void)error;
  FrontierOutcome outcome = frontier_pass_run(&(FrontierPass){
      .cover = prover->cover,
      .rows = prover->order.rows.at,
      .wanted = record_wanted(prover->task.record),
      .max_states = PLAIN_MAX_STATES,
      .max_work = (int64_t)PLAIN_WORK_PER_ROW * prover->cover->row_count,
      .deadline = prover->task.deadline,
  });
  publish(prover, &outcome);
  prover->frontier.step = start_ladder;
  prover->frontier.price = price_of_duals(prover);
  return true;
}

static bool find_order(Prover *prover, Error *error) {
  (void)error;
  if (!frontier_order_find(prover->cover, SWEEPS, prover->task.deadline, &prover->order)) {
    give_up_frontier(prover);
  } else if (prover->order.effort <= (double)PLAIN_EFFORT_PER_ROW * prover->cover->row_count) {
    prover->frontier.step = run_plain;
    prover->frontier.price = (int64_t)prover->order.effort;
  } else {
    prover->frontier.step = start_ladder;
    prover->frontier.price = price_of_duals(prover);
  }
  return true;
}

Prover *prover_new(const Task *task, bool libraries, int64_t memory) {
  Prover *prover = NEW(Prover, 1);
  *prover = (Prover){
      .task = *task,
      .cover = &task->problem->cover,
      .memory = memory,
      .libraries = libraries,
      .frontier = {.step = find_order},
      .next_model = MODEL_PROGRAM,
  };
  return prover;
}

void prover_free(Prover *prover) {
  frontier_order_free(&prover->order);
  frontier_ladder_free(&prover->ladder);
  free(prover->duals);
  free(prover);
}

bool prover_has_hope(const Prover *prover) {
  return prover->frontier.step || prover->library.step;
}

bool prover_advance(Prover *prover, int64_t work, Error *error) {
  prover->savings = MIN(prover->savings + MIN(work, INT64_MAX / 4), INT64_MAX / 4);
  while (prover_has_hope(prover) && !task_should_stop(&prover->task)) {
    const bool frontier_is_next =
        !prover->library.step ||
        (prover->frontier.step && prover->frontier.spent <= prover->library.spent);
    Line *line = frontier_is_next ? &prover->frontier : &prover->library;
    if (line->price > prover->savings) {
      break;
    }
    prover->savings -= line->price;
    line->spent += line->price;
    if (!line->step(prover, error)) {
      return false;
    }
  }
  return true;
}
