// Each component gets a scheduler of its own. An opening, for the exact methods alone, closes most
// components. Those that stay open take turns, with work in proportion to their rows, and after
// each turn their covers and bounds are summed.
#include "driver/cover/portfolio.h"

#include "base/parallel.h"
#include "driver/cover/decomposition.h"

#define OPENING_WORK 6e8
#define TURN_WORK 2e7
#define ASSIST_TURNS 25

// Work is split over at most so many rows: a larger problem gets more in proportion.
#define OPENING_ROWS 20000
#define TURN_ROWS 40000
// A huge component's opening is just enough to prove it if it is narrow.
#define HUGE_ROWS 5000
#define HUGE_OPENING_ROWS 400000
#define VAST_ROWS 100000

#define ROWS_PER_THREAD 500 // fewer are solved sooner than a thread is started
#define BYTES_PER_ENTRY 32  // of the problem, its copies and the puzzle behind it

typedef struct {
  Part *part; // NULL once it is closed
  Scheduler *scheduler;
} OpenPart;

typedef struct {
  ParallelFor loop;
  Task task;
  Deadline deadline; // the task's, and cancelled by the first failure
  const SetCover *cover;
  CoverSchedule schedule; // with the turns that are left
  int32_t threads;
  int64_t spare_bytes;
  Lists components;
  Solution start;
  bool has_start;
  Decomposition whole;
  OpenPart *open;
  int32_t open_count;
  int64_t open_rows;
  atomic_bool failed;
  Error *error;
} Portfolio;

static int32_t rows_of(const Part *part) {
  return part->subproblem.cover.row_count;
}

static int64_t opening_work(const Portfolio *portfolio, int32_t rows) {
  const int32_t all_rows =
      rows < HUGE_ROWS ? MIN(portfolio->cover->row_count, OPENING_ROWS) : HUGE_OPENING_ROWS;
  return (int64_t)(portfolio->schedule.opening_work * rows / all_rows);
}

static int64_t turn_work(const Portfolio *portfolio, int32_t rows) {
  const int64_t all_rows = MIN(portfolio->open_rows, TURN_ROWS);
  return (int64_t)(portfolio->schedule.turn_work * rows / (double)all_rows) + 1;
}

static int64_t problem_bytes(const SetCover *cover) {
  return BYTES_PER_ENTRY * ((int64_t)cover->columns_of_row.items.count + cover->column_count);
}

// Where memory is ample, a part may use a thread's share of it while it runs.
static int64_t memory_for(const Portfolio *portfolio, int32_t rows) {
  const int64_t spare = portfolio->spare_bytes;
  const int64_t by_size = (int64_t)((double)spare * rows / portfolio->cover->row_count);
  return MAX(by_size, (spare - 2 * problem_bytes(portfolio->cover)) / portfolio->threads);
}

static bool goes_on(const Portfolio *portfolio) {
  return !task_should_stop(&portfolio->task);
}

// Keeps the first failure.
static void note(Portfolio *portfolio, bool succeeded, const Error *error) {
  if (!succeeded && !atomic_exchange(&portfolio->failed, true)) {
    *portfolio->error = *error;
    portfolio->deadline.cancelled = true;
  }
}

static void take_turn(Portfolio *portfolio, Scheduler *scheduler, int32_t rows, int32_t threads) {
  Error error;
  note(portfolio, scheduler_turn(scheduler, turn_work(portfolio, rows), threads, &error), &error);
}

static void take_remaining_turns(Portfolio *portfolio, Scheduler *scheduler, int32_t rows) {
  for (portfolio->open_rows = rows; goes_on(portfolio) && portfolio->schedule.turns-- > 0;) {
    take_turn(portfolio, scheduler, rows, portfolio->task.plan->settings.threads);
  }
}

static Scheduler *take_opening(Portfolio *portfolio, const Task *task) {
  const int32_t rows = task->problem->cover.row_count;
  Scheduler *scheduler =
      scheduler_new(task, portfolio->schedule.methods, memory_for(portfolio, rows));
  Error error;
  note(portfolio, scheduler_open(scheduler, opening_work(portfolio, rows), &error), &error);
  incumbent_counter(task->incumbent, "components", 1);
  incumbent_peak(task->incumbent, "largest_rows", rows);
  incumbent_counter(task->incumbent, "left_open", !incumbent_gap_closed(task->incumbent));
  return scheduler;
}

static void close_part(OpenPart *open) {
  scheduler_free(open->scheduler);
  part_free(open->part);
  open->part = NULL;
}

static void review(Portfolio *portfolio, OpenPart *open) {
  part_collect(&portfolio->whole, open->part);
  if (incumbent_gap_closed(&open->part->incumbent)) {
    close_part(open);
  }
}

static void open_part(ParallelFor *loop, Iteration iteration) {
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  if (goes_on(portfolio)) {
    OpenPart *open = &portfolio->open[iteration.index];
    open->part = part_open(&portfolio->whole, iteration.index, iteration.worker,
                           (Goal){.limit = COST_INFINITE});
    open->scheduler = take_opening(portfolio, &open->part->task);
    review(portfolio, open);
  }
}

// Packs the open parts, and publishes the sums.
static void sum_up(Portfolio *portfolio) {
  int32_t count = 0;
  portfolio->open_rows = 0;
  for (int32_t i = 0; i < portfolio->open_count; i++) {
    if (portfolio->open[i].part) {
      portfolio->open_rows += rows_of(portfolio->open[i].part);
      portfolio->open[count++] = portfolio->open[i];
    }
  }
  portfolio->open_count = count;
  decomposition_publish(&portfolio->whole);
}

// A part that is more than one thread's share has them all, and the others have one each.
static bool is_large(const Portfolio *portfolio, const Part *part) {
  return (int64_t)rows_of(part) * portfolio->threads > portfolio->open_rows;
}

static void turn_small_part(ParallelFor *loop, Iteration iteration) {
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  const OpenPart *open = &portfolio->open[iteration.index];
  if (!is_large(portfolio, open->part) && goes_on(portfolio)) {
    take_turn(portfolio, open->scheduler, rows_of(open->part), 1);
  }
}

static void turn_all_parts(Portfolio *portfolio) {
  portfolio->loop.run = turn_small_part;
  parallel_for(&portfolio->loop, portfolio->open_count, portfolio->threads);
  for (OpenPart *open = portfolio->open; open < portfolio->open + portfolio->open_count; open++) {
    if (is_large(portfolio, open->part) && goes_on(portfolio)) {
      take_turn(portfolio, open->scheduler, rows_of(open->part), portfolio->threads);
    }
    review(portfolio, open);
  }
  sum_up(portfolio);
}

// Whether one component is the whole, or on a vast map so nearly that a copy is not worth making.
static bool is_one_piece(const Portfolio *portfolio) {
  const SetCover *cover = portfolio->cover;
  const int32_t negligible =
      cover->row_at && cover->row_count > VAST_ROWS ? cover->row_count / 100 : 0;
  for (int32_t i = 0; i < portfolio->components.count; i++) {
    if (lists_size(&portfolio->components, i) >= cover->row_count - negligible) {
      return true;
    }
  }
  return false;
}

static void solve_whole(Portfolio *portfolio) {
  lists_free(&portfolio->components);
  Scheduler *scheduler = take_opening(portfolio, &portfolio->task);
  take_remaining_turns(portfolio, scheduler, portfolio->cover->row_count);
  scheduler_free(scheduler);
}

static void solve_components(Portfolio *portfolio) {
  const int32_t workers = parallel_threads_within(
      portfolio->threads, (int64_t)sizeof(int32_t) * portfolio->cover->column_count);
  decomposition_init(&portfolio->whole, &portfolio->task, portfolio->components,
                     portfolio->has_start ? &portfolio->start.items : NULL, workers);
  portfolio->open_count = portfolio->components.count;
  portfolio->open = NEW(OpenPart, portfolio->open_count);
  portfolio->loop.run = open_part;
  parallel_for(&portfolio->loop, portfolio->open_count, workers);
  sum_up(portfolio);
  while (portfolio->open_count > 1 && goes_on(portfolio) && portfolio->schedule.turns-- > 0) {
    turn_all_parts(portfolio);
  }
  if (portfolio->open_count == 1 && goes_on(portfolio)) {
    const OpenPart *last = portfolio->open;
    part_become_kernel(&portfolio->whole, last->part);
    take_remaining_turns(portfolio, last->scheduler, rows_of(last->part));
  }
  for (int32_t i = 0; i < portfolio->open_count; i++) {
    close_part(&portfolio->open[i]);
  }
  memory_free(portfolio->open);
  decomposition_free(&portfolio->whole);
}

// Two iterations: the components, and a cover to start from. A plain problem has one unless a row
// is empty, but side rules can make one hard to find.
static void prepare(ParallelFor *loop, Iteration iteration) {
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  if (iteration.index == 0) {
    portfolio->components = cover_components(portfolio->cover);
  } else {
    const Problem *problem = portfolio->task.problem;
    portfolio->has_start =
        incumbent_best(portfolio->task.incumbent, &portfolio->start) ||
        driver_for(problem->type)->first_solution(problem, &portfolio->start.items);
  }
}

bool cover_solve_by_schedule(const Task *task, CoverSchedule schedule, Error *error) {
  const SetCover *cover = &task->problem->cover;
  const Settings *settings = &task->plan->settings;
  Portfolio portfolio = {
      .loop = {prepare, &portfolio.deadline},
      .task = {task->problem, task->plan, task->incumbent, &portfolio.deadline},
      .deadline = {.parent = task->deadline},
      .cover = cover,
      .schedule = schedule,
      .threads = MIN(settings->threads, cover->row_count / ROWS_PER_THREAD + 1),
      .spare_bytes = settings->caps_memory ? memory_scope_room(memory_scope_current())
                                           : MAX(settings->memory_limit - problem_bytes(cover), 0),
      .error = error,
  };
  parallel_for(&portfolio.loop, 2, cover->row_count < HUGE_ROWS ? 1 : portfolio.threads);
  if (portfolio.has_start) {
    incumbent_offer(task->incumbent, &portfolio.start.items, NULL);
  }
  if (portfolio.has_start || set_cover_has_sides(cover)) {
    (is_one_piece(&portfolio) ? solve_whole : solve_components)(&portfolio);
  } else {
    incumbent_raise_bound(task->incumbent, COST_INFINITE, "native");
    lists_free(&portfolio.components);
  }
  vec_free(&portfolio.start.items);
  return !portfolio.failed;
}

// A gap to stop at is more likely reached by the heuristics than by a proof.
static bool solve(const Task *task, MethodChoice methods, int64_t turns, Error *error) {
  const double opening = OPENING_WORK / (task->plan->settings.gap > 0 ? 10 : 1);
  return cover_solve_by_schedule(task, (CoverSchedule){methods, opening, TURN_WORK, turns}, error);
}

bool cover_solve_native(const Task *task, Error *error) {
  return solve(task, METHODS_NATIVE, INT64_MAX, error);
}

bool cover_solve_auto(const Task *task, Error *error) {
  return solve(task, METHODS_ALL, INT64_MAX, error);
}

bool cover_assist(const Task *task, Error *error) {
  return solve(task, METHODS_NATIVE, ASSIST_TURNS, error);
}
