// Each component gets a team of methods and an incumbent of its own. An opening, for the provers
// alone, closes most components; those that stay open take turns, with work in proportion to their
// rows, and after each turn their covers and bounds are summed. The last open component becomes a
// kernel of the whole, so that it publishes by itself and sees the whole's limit and gap.
#include "driver/cover/portfolio.h"

#include "backends/cover/greedy.h"
#include "base/parallel.h"
#include "core/subproblem.h"
#include "driver/cover/team.h"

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
  Subproblem cut;
  Problem problem;
  Incumbent incumbent;
  CoverTeam *team;
} Part;

typedef struct {
  ParallelFor loop;
  const Task *task;
  const SetCover *cover;
  CoverSchedule schedule; // with the turns that are left
  int32_t threads;
  Lists components;
  IntVec start;
  bool has_start;
  SubproblemMaker *makers; // by worker
  Part **open;             // in the opening by component, with NULL for those that are closed
  int32_t open_count;
  int64_t open_rows;
  bool *chosen; // by column: a cover of the whole
  _Atomic Cost closed_lower;
  atomic_bool failed;
  Error *error;
} Portfolio;

static int64_t opening_work(const Portfolio *portfolio, int32_t rows) {
  const int32_t all_rows =
      rows < HUGE_ROWS ? MIN(portfolio->cover->row_count, OPENING_ROWS) : HUGE_OPENING_ROWS;
  return (int64_t)(portfolio->schedule.opening_work * rows / all_rows);
}

static int64_t turn_work(const Portfolio *portfolio, int32_t rows) {
  const int64_t all_rows = MIN(portfolio->open_rows, TURN_ROWS);
  return (int64_t)(portfolio->schedule.turn_work * rows / (double)all_rows) + 1;
}

// Where memory is ample, a part may use a thread's share of it while it runs.
static int64_t memory_for(const Portfolio *portfolio, int32_t rows) {
  const SetCover *cover = portfolio->cover;
  const int64_t held =
      BYTES_PER_ENTRY * ((int64_t)cover->columns_of_row.items.count + cover->column_count);
  const int64_t spare = MAX(portfolio->task->plan->settings.memory_limit - held, 0);
  const int64_t by_size = (int64_t)((double)spare * rows / cover->row_count);
  return MAX(by_size, (spare - 2 * held) / portfolio->threads);
}

static bool goes_on(Portfolio *portfolio) {
  return !portfolio->failed && !task_should_stop(portfolio->task);
}

// Keeps the first failure.
static void note(Portfolio *portfolio, bool succeeded, const Error *error) {
  if (!succeeded && !atomic_exchange(&portfolio->failed, true)) {
    *portfolio->error = *error;
  }
}

static void take_turn(Portfolio *portfolio, CoverTeam *team, int32_t rows, int32_t threads) {
  Error error;
  note(portfolio, cover_team_turn(team, turn_work(portfolio, rows), threads, &error), &error);
}

static void take_remaining_turns(Portfolio *portfolio, CoverTeam *team, int32_t rows) {
  for (portfolio->open_rows = rows; goes_on(portfolio) && portfolio->schedule.turns-- > 0;) {
    take_turn(portfolio, team, rows, portfolio->task->plan->settings.threads);
  }
}

static CoverTeam *open_team(Portfolio *portfolio, const Task *task) {
  const int32_t rows = task->problem->cover.row_count;
  CoverTeam *team =
      cover_team_new(task, portfolio->schedule.libraries, memory_for(portfolio, rows));
  Error error;
  note(portfolio, cover_team_open(team, opening_work(portfolio, rows), &error), &error);
  return team;
}

// Copies the part's best cover into the whole's.
static void collect(Portfolio *portfolio, Part *part) {
  const int32_t *origin = part->cut.origin.at;
  for (int32_t column = 0; column < part->cut.origin.count; column++) {
    portfolio->chosen[origin[column]] = false;
  }
  for (int32_t i = 0; i < part->incumbent.best.count; i++) {
    portfolio->chosen[origin[part->incumbent.best.at[i]]] = true;
  }
}

static void part_free(Part *part) {
  cover_team_free(part->team);
  incumbent_free(&part->incumbent);
  subproblem_free(&part->cut);
  memory_free(part);
}

// Collects the part, and closes it if it is proven.
static void review(Portfolio *portfolio, Part **part) {
  collect(portfolio, *part);
  if (incumbent_gap_closed(&(*part)->incumbent)) {
    portfolio->closed_lower += (*part)->incumbent.lower;
    part_free(*part);
    *part = NULL;
  }
}

static void open_part(ParallelFor *loop, Iteration iteration) {
  const int32_t index = iteration.index;
  const int32_t worker = iteration.worker;
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  if (!goes_on(portfolio)) {
    return;
  }
  SubproblemMaker *maker = &portfolio->makers[worker];
  *maker = maker->whole ? *maker : subproblem_maker_new(portfolio->cover);
  Part *part = portfolio->open[index] = NEW(Part, 1);
  part->cut = subproblem_of(maker, lists_begin(&portfolio->components, index),
                            lists_size(&portfolio->components, index), NULL);
  part->problem = cover_as_problem(&part->cut.cover);
  incumbent_init_part(&part->incumbent, portfolio->task->incumbent, &part->problem,
                      (Goal){.limit = COST_INFINITE});
  IntVec start = {0};
  for (int32_t column = 0; column < part->cut.origin.count; column++) {
    if (portfolio->chosen[part->cut.origin.at[column]]) {
      vec_push(&start, column);
    }
  }
  incumbent_offer(&part->incumbent, &start, NULL);
  vec_free(&start);
  const Task *task = portfolio->task;
  part->team =
      open_team(portfolio, &(Task){&part->problem, task->plan, &part->incumbent, task->deadline});
  review(portfolio, &portfolio->open[index]);
}

// Packs the open parts, and publishes the sums.
static void sum_up(Portfolio *portfolio) {
  Cost lower = portfolio->closed_lower;
  int32_t count = 0;
  portfolio->open_rows = 0;
  for (int32_t i = 0; i < portfolio->open_count; i++) {
    Part *part = portfolio->open[i];
    if (part) {
      portfolio->open[count++] = part;
      portfolio->open_rows += part->cut.cover.row_count;
      lower += part->incumbent.lower;
    }
  }
  portfolio->open_count = count;
  IntVec solution = vec_from_marks(portfolio->chosen, portfolio->cover->column_count);
  incumbent_offer(portfolio->task->incumbent, &solution, NULL);
  incumbent_raise_bound(portfolio->task->incumbent, lower, NULL);
  vec_free(&solution);
}

// A part that is more than one thread's share has them all, and the others have one each.
static bool is_large(const Portfolio *portfolio, const Part *part) {
  return (int64_t)part->cut.cover.row_count * portfolio->threads > portfolio->open_rows;
}

static void turn_small_part(ParallelFor *loop, Iteration iteration) {
  const int32_t index = iteration.index;
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  Part *part = portfolio->open[index];
  if (!is_large(portfolio, part) && goes_on(portfolio)) {
    take_turn(portfolio, part->team, part->cut.cover.row_count, 1);
  }
}

static void turn_all_parts(Portfolio *portfolio) {
  portfolio->loop.run = turn_small_part;
  parallel_for(&portfolio->loop, portfolio->open_count, portfolio->threads);
  for (int32_t i = 0; i < portfolio->open_count; i++) {
    Part *part = portfolio->open[i];
    if (is_large(portfolio, part) && goes_on(portfolio)) {
      take_turn(portfolio, part->team, part->cut.cover.row_count, portfolio->threads);
    }
    review(portfolio, &portfolio->open[i]);
  }
  sum_up(portfolio);
}

static void finish_as_kernel(Portfolio *portfolio, Part *part) {
  IntVec best;
  cover_best(&part->incumbent, &best);
  const Cost lower = part->incumbent.lower;
  for (int32_t i = 0; i < best.count; i++) {
    portfolio->chosen[part->cut.origin.at[best.at[i]]] = false;
  }
  const IntVec forced = vec_from_marks(portfolio->chosen, portfolio->cover->column_count);
  Presolved presolved = {part->problem, {forced, forced.count}, .origin = part->cut.origin.at};
  incumbent_free(&part->incumbent);
  incumbent_init_kernel(&part->incumbent, portfolio->task->incumbent, &presolved);
  incumbent_offer(&part->incumbent, &best, NULL);
  incumbent_raise_bound(&part->incumbent, lower, NULL);
  vec_free(&best);
  take_remaining_turns(portfolio, part->team, part->cut.cover.row_count);
  vec_free(&presolved.forced.items);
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
  CoverTeam *team = open_team(portfolio, portfolio->task);
  take_remaining_turns(portfolio, team, portfolio->cover->row_count);
  cover_team_free(team);
}

static void solve_components(Portfolio *portfolio) {
  const IntVec *start = &portfolio->start;
  portfolio->chosen = NEW(bool, portfolio->cover->column_count);
  for (int32_t i = 0; i < start->count; i++) {
    portfolio->chosen[start->at[i]] = lists_size(&portfolio->cover->rows_of_column, start->at[i]);
  }
  portfolio->open_count = portfolio->components.count;
  portfolio->open = NEW(Part *, portfolio->open_count);
  portfolio->makers = NEW(SubproblemMaker, portfolio->threads);
  portfolio->loop.run = open_part;
  parallel_for(&portfolio->loop, portfolio->open_count, portfolio->threads);
  for (int32_t worker = 0; worker < portfolio->threads; worker++) {
    subproblem_maker_free(&portfolio->makers[worker]);
  }
  sum_up(portfolio);
  while (portfolio->open_count > 1 && goes_on(portfolio) && portfolio->schedule.turns-- > 0) {
    turn_all_parts(portfolio);
  }
  if (portfolio->open_count == 1 && goes_on(portfolio)) {
    finish_as_kernel(portfolio, portfolio->open[0]);
  }
  for (int32_t i = 0; i < portfolio->open_count; i++) {
    part_free(portfolio->open[i]);
  }
  memory_free(portfolio->open);
  memory_free(portfolio->makers);
  memory_free(portfolio->chosen);
}

// Two shares: the components, and a cover to start from unless a row is empty.
static void prepare(ParallelFor *loop, Iteration iteration) {
  const int32_t share = iteration.index;
  Portfolio *portfolio = CONTAINER_OF(loop, Portfolio, loop);
  if (share == 0) {
    portfolio->components = cover_components(portfolio->cover);
  } else {
    portfolio->has_start = cover_best(portfolio->task->incumbent, &portfolio->start) ||
                           cover_greedy(portfolio->cover, &portfolio->start);
  }
}

bool cover_solve_by_schedule(const Task *task, CoverSchedule schedule, Error *error) {
  const SetCover *cover = &task->problem->cover;
  Portfolio portfolio = {
      .loop = {.run = prepare},
      .task = task,
      .cover = cover,
      .schedule = schedule,
      .threads = MIN(task->plan->settings.threads, cover->row_count / ROWS_PER_THREAD + 1),
      .error = error,
  };
  parallel_for(&portfolio.loop, 2, cover->row_count < HUGE_ROWS ? 1 : portfolio.threads);
  if (portfolio.has_start) {
    incumbent_offer(task->incumbent, &portfolio.start, NULL);
    (is_one_piece(&portfolio) ? solve_whole : solve_components)(&portfolio);
  } else {
    incumbent_raise_bound(task->incumbent, COST_INFINITE, "native");
  }
  lists_free(&portfolio.components);
  vec_free(&portfolio.start);
  return !portfolio.failed;
}

// A gap to stop at is more likely reached by the refiner than by a proof.
static bool solve(const Task *task, bool libraries, int64_t turns, Error *error) {
  const double opening = OPENING_WORK / (task->plan->settings.gap > 0 ? 10 : 1);
  return cover_solve_by_schedule(task, (CoverSchedule){libraries, opening, TURN_WORK, turns},
                                 error);
}

bool cover_solve_native(const Task *task, Error *error) {
  return solve(task, false, INT64_MAX, error);
}

bool cover_solve_auto(const Task *task, Error *error) {
  return solve(task, true, INT64_MAX, error);
}

bool cover_assist(const Task *task, Error *error) {
  return solve(task, false, ASSIST_TURNS, error);
}
