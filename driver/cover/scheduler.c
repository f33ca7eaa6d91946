// Proportional-share scheduling. Whenever work is done, each method that suits the component is
// credited with its share of it, and the one that did it pays. The method that can soonest afford
// its next step goes next.
//
// The exact methods share equally. Together they get much while the problem is narrow or its gap
// is small, and otherwise less and less, but never nothing, so that given time every problem is
// solved. Among the heuristics, work goes to those that have lately narrowed the gap fastest.
#include "driver/cover/scheduler.h"

#include "base/parallel.h"
#include "base/random.h"
#include "driver/cover/method.h"
#include "driver/sides/methods.h"

#define NARROW_ROWS_PER_LINE 13
#define NARROW_ROWS 1000
#define NARROW_SHARE 0.75
#define SMALL_GAP 2
#define SMALL_GAP_OFF_MAPS 10
// Bounds that are this far apart, in columns and as a ratio, leave little hope of a proof.
#define FAR_GAP 5
#define FAR_RATIO 0.7
#define FAR_SHARE 0.03
#define FAIR_SHARE 0.3        // with less, the exact methods get no thread of their own on a map
#define MEMORY_OF_RATES 0.7   // the weight of a heuristic's past, at each of its steps
#define NEGLIGIBLE_RATE 1e-11 // a typical column in 100 seconds

typedef struct {
  const CoverMethod *method;
  MemoryScope *scope; // of the state; both are NULL before the first step and after the last
  MethodState *state;
  int32_t copy; // from 0; it runs only where there are more threads than that
  bool is_retired, is_running;
  bool suits;
  int64_t price;
  double share, credit;
  double gain, work; // lately
} Account;

struct Scheduler {
  ParallelFor seats;
  Component component;
  Deadline deadline; // the task's, and cancelled to call back all the methods at once
  Random random;
  bool is_opening, has_layout, is_narrow;
  int32_t threads;

  pthread_mutex_t lock; // guards the rest
  Account accounts[COVER_METHODS_MAX];
  int32_t count;
  int64_t savings;
  int32_t running, running_paid;
  Cost upper, lower; // as far as they have been put down to a method
  bool failed;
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

static double exact_share(const Scheduler *scheduler) {
  const Component *component = &scheduler->component;
  const Incumbent *incumbent = component->task.incumbent;
  const double upper = (double)incumbent_cutoff(incumbent) + 1, lower = (double)incumbent->lower;
  const double gap = (upper - lower) / (double)component->typical_cost;
  const bool is_far = !component->cover->row_at && gap > FAR_GAP && lower < FAR_RATIO * upper;
  if (component_has_many_columns(component) && gap > SMALL_GAP) {
    return is_far ? FAR_SHARE : FAIR_SHARE; // pricing is the likelier to close the gap
  }
  if (scheduler->is_opening) {
    return NARROW_SHARE;
  }
  if (is_far) {
    return FAR_SHARE;
  }
  if (scheduler->is_narrow && !component->needs_last_resort) {
    return NARROW_SHARE;
  }
  const double small_gap = component->cover->row_at ? SMALL_GAP : SMALL_GAP_OFF_MAPS;
  return FAIR_SHARE * (small_gap / MAX(gap, small_gap));
}

static bool is_admitted(const Scheduler *scheduler, const CoverMethod *method) {
  return method->is_exact || !scheduler->is_opening ||
         (method->opens && !scheduler->component.cover->row_at);
}

// Asks each method that is not running whether it suits, and says whether an exact one does.
static bool ask_methods(Scheduler *scheduler) {
  bool has_exact = false;
  for (Account *at = scheduler->accounts; at < scheduler->accounts + scheduler->count; at++) {
    if (!at->is_running) {
      at->suits = !at->is_retired && at->copy < scheduler->threads &&
                  is_admitted(scheduler, at->method) &&
                  at->method->suits(&scheduler->component, at->state);
    }
    has_exact |= at->suits && at->method->is_exact;
  }
  return has_exact;
}

static double rate(const Account *account) {
  return account->gain / (account->work + 1);
}

static void set_shares(Scheduler *scheduler) {
  if (!ask_methods(scheduler) && !scheduler->is_opening) {
    scheduler->component.needs_last_resort = true;
    ask_methods(scheduler);
  }
  Account *const end = scheduler->accounts + scheduler->count;
  double best_rate = NEGLIGIBLE_RATE, totals[2] = {0};
  for (const Account *at = scheduler->accounts; at < end; at++) {
    best_rate = at->suits ? MAX(best_rate, rate(at)) : best_rate;
  }
  for (Account *at = scheduler->accounts; at < end; at++) {
    const double speed = rate(at) / best_rate;
    at->share =
        at->suits * (at->method->is_exact ? 1 : MAX(speed * speed, at->method->least_share));
    totals[at->method->is_exact] += at->share;
  }
  const double exact = totals[false] == 0 ? 1 : totals[true] == 0 ? 0 : exact_share(scheduler);
  for (Account *at = scheduler->accounts; at < end; at++) {
    const bool is_exact = at->method->is_exact;
    at->share *= at->suits ? (is_exact ? exact : 1 - exact) / totals[is_exact] : 0;
  }
}

static void give_credit(Scheduler *scheduler, int64_t work) {
  for (Account *at = scheduler->accounts; at < scheduler->accounts + scheduler->count; at++) {
    at->credit += at->share * (double)work;
  }
}

// The method, of those that may start now, that can soonest afford its step; or NULL.
static Account *choose(Scheduler *scheduler, bool only_heuristics) {
  Account *const end = scheduler->accounts + scheduler->count;
  bool layout_is_taken = false;
  for (const Account *at = scheduler->accounts; at < end; at++) {
    layout_is_taken |= at->is_running && at->method->uses_layout;
  }
  Account *next = NULL;
  double soonest = 0;
  for (Account *at = scheduler->accounts; at < end; at++) {
    if (at->share > 0 && !at->is_running && !(at->method->uses_layout && layout_is_taken) &&
        !(at->method->is_exact && only_heuristics)) {
      const double wait = ((double)at->price - at->credit) / at->share;
      if (!next || wait < soonest) {
        next = at;
        soonest = wait;
      }
    }
  }
  return next;
}

typedef struct {
  Work starting, stepping;
  Scheduler *scheduler;
  Account *account;
  bool is_paid; // or else it only keeps a thread busy until the paid steps end
  MethodStep step;
} Slice;

// False if there is no step to take in this turn.
static bool begin_slice(Scheduler *scheduler, Slice *slice) {
  if (task_should_stop(&scheduler->component.task)) {
    return false;
  }
  set_shares(scheduler);
  Account *account = choose(scheduler, false);
  slice->is_paid = account && account->price <= scheduler->savings;
  if (!slice->is_paid) {
    account = scheduler->running_paid > 0 ? choose(scheduler, true) : NULL;
  }
  if (!account) {
    return false;
  }
  slice->account = account;
  slice->step.threads = account->method->uses_layout ? scheduler->threads - scheduler->running : 1;
  slice->step.seed = random_next(&scheduler->random);
  slice->step.name = account->method->name;
  slice->step.work = account->price;
  account->is_running = true;
  scheduler->running++;
  scheduler->running_paid += slice->is_paid;
  scheduler->savings -= slice->is_paid ? account->price : 0;
  return true;
}

static bool take_step(Work *work, Error *error) {
  (void)error;
  Slice *slice = CONTAINER_OF(work, Slice, stepping);
  Account *account = slice->account;
  if (!account->state) {
    account->state = memory_zeroed(1, account->method->state_size);
    *account->state = (MethodState){&slice->scheduler->component, .price = account->price};
  }
  const bool succeeded = account->method->step(account->state, &slice->step);
  account->state->steps++;
  return succeeded;
}

static bool enter_scope(Work *work, Error *error) {
  Slice *slice = CONTAINER_OF(work, Slice, starting);
  Account *account = slice->account;
  account->scope = account->scope ? account->scope : memory_scope_new(MEMORY_NO_LIMIT);
  return memory_scope_run(account->scope, &slice->stepping, error);
}

static void retire(Account *account) {
  memory_scope_free(account->scope);
  account->scope = NULL;
  account->state = NULL;
  account->is_retired = true;
}

static void report(Scheduler *scheduler, const char *name, double seconds) {
  Incumbent *incumbent = scheduler->component.task.incumbent;
  const Cost upper = incumbent->upper, lower = incumbent->lower;
  incumbent_method(incumbent, name, seconds,
                   scheduler->upper == COST_INFINITE ? 0 : scheduler->upper - upper,
                   lower == COST_INFINITE ? 0 : lower - scheduler->lower);
  scheduler->upper = upper;
  scheduler->lower = lower;
}

static void end_slice(Scheduler *scheduler, const Slice *slice, bool succeeded) {
  Account *account = slice->account;
  const MethodStep *step = &slice->step;
  scheduler->savings -= slice->is_paid ? step->work - account->price : 0;
  scheduler->running_paid -= slice->is_paid;
  scheduler->running--;
  account->is_running = false;
  give_credit(scheduler, step->work);
  account->credit -= (double)step->work;
  account->gain =
      MEMORY_OF_RATES * account->gain + step->gain / (double)scheduler->component.typical_cost;
  account->work = MEMORY_OF_RATES * account->work + (double)step->work;
  if (succeeded && !account->state->is_finished) {
    account->price = account->state->price;
  } else {
    retire(account);
  }
  if (!succeeded && step->error->kind != ERROR_MEMORY && !scheduler->failed) {
    scheduler->failed = true;
    *scheduler->error = *step->error;
  }
  scheduler->deadline.cancelled =
      scheduler->failed || incumbent_gap_closed(scheduler->component.task.incumbent);
}

static void take_seat(ParallelFor *loop, Iteration iteration) {
  (void)iteration;
  Scheduler *scheduler = CONTAINER_OF(loop, Scheduler, seats);
  Error error;
  pthread_mutex_lock(&scheduler->lock);
  for (;;) {
    Slice slice = {{enter_scope}, {take_step}, scheduler, .step.error = &error};
    if (!begin_slice(scheduler, &slice)) {
      break;
    }
    pthread_mutex_unlock(&scheduler->lock);
    const double begun = clock_seconds();
    const bool succeeded = memory_guard(&slice.starting, &error);
    pthread_mutex_lock(&scheduler->lock);
    report(scheduler, slice.step.name, clock_seconds() - begun);
    end_slice(scheduler, &slice, succeeded);
  }
  pthread_mutex_unlock(&scheduler->lock);
}

static bool run(Scheduler *scheduler, int64_t work, int32_t seats, Error *error) {
  const Incumbent *incumbent = scheduler->component.task.incumbent;
  scheduler->upper = incumbent->upper;
  scheduler->lower = incumbent->lower;
  scheduler->savings = MIN(scheduler->savings + MIN(work, INT64_MAX / 4), INT64_MAX / 4);
  scheduler->error = error;
  parallel_for(&scheduler->seats, seats, seats);
  return !scheduler->failed;
}

static void add_copies(Scheduler *scheduler, int32_t threads) {
  for (int32_t i = 0, originals = scheduler->count; i < originals; i++) {
    for (int32_t copy = 1; scheduler->accounts[i].method->has_copies && copy < threads &&
                           scheduler->count < COVER_METHODS_MAX;
         copy++) {
      scheduler->accounts[scheduler->count] = scheduler->accounts[i];
      scheduler->accounts[scheduler->count++].copy = copy;
    }
  }
}

Scheduler *scheduler_new(const Task *task, MethodChoice choice, int64_t memory) {
  Scheduler *scheduler = NEW(Scheduler, 1);
  scheduler->seats.run = take_seat;
  scheduler->deadline.parent = task->deadline;
  scheduler->random.state = task->plan ? task->plan->settings.seed : 0;
  pthread_mutex_init(&scheduler->lock, NULL);
  component_init(&scheduler->component,
                 &(Task){task->problem, task->plan, task->incumbent, &scheduler->deadline}, memory);
  const bool has_sides = set_cover_has_sides(&task->problem->cover);
  const CoverMethod *method;
  for (size_t i = 0; (method = has_sides ? side_method_at(i) : cover_method_at(i)); i++) {
    if (choice == METHODS_HEURISTIC ? !method->is_exact
                                    : choice == METHODS_ALL || !method->is_library) {
      const int64_t price = method->first_price ? method->first_price(&scheduler->component) : 0;
      scheduler->accounts[scheduler->count++] =
          (Account){method, .price = price, .credit = -(double)price};
    }
  }
  add_copies(scheduler, task->plan ? task->plan->settings.threads : 1);
  return scheduler;
}

void scheduler_free(Scheduler *scheduler) {
  for (int32_t i = 0; i < scheduler->count; i++) {
    retire(&scheduler->accounts[i]);
  }
  component_free(&scheduler->component);
  pthread_mutex_destroy(&scheduler->lock);
  memory_free(scheduler);
}

bool scheduler_open(Scheduler *scheduler, int64_t work, Error *error) {
  scheduler->is_opening = true;
  scheduler->threads = 1;
  const bool succeeded = run(scheduler, work, 1, error);
  give_credit(scheduler, MAX(scheduler->savings, 0)); // what they could not spend is still theirs
  return succeeded;
}

bool scheduler_turn(Scheduler *scheduler, int64_t work, int32_t threads, Error *error) {
  Component *component = &scheduler->component;
  if (!scheduler->has_layout) {
    component->layout = layout_new(component->cover);
    scheduler->is_narrow = is_narrow(component->cover);
    scheduler->has_layout = true;
  }
  scheduler->is_opening = false;
  scheduler->threads = threads;
  set_shares(scheduler);
  int32_t suited = 0;
  for (int32_t i = 0; i < scheduler->count; i++) {
    suited += scheduler->accounts[i].suits;
  }
  const int32_t on_a_map = exact_share(scheduler) >= FAIR_SHARE ? 2 : 1;
  const int32_t seats = MIN(MIN(threads, suited), component->cover->row_at ? on_a_map : threads);
  return seats > 0 ? run(scheduler, work, seats, error)
                   : FAIL(error, ERROR_MEMORY, "out of memory");
}
