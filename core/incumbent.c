#include "core/incumbent.h"

void incumbent_init_part(Incumbent *incumbent, Incumbent *whole, const Problem *problem,
                         Goal goal) {
  *incumbent = (Incumbent){.problem = problem,
                           .goal = goal,
                           .root = whole ? whole->root : incumbent,
                           .scope = memory_scope_current(),
                           .upper = COST_INFINITE};
  pthread_mutex_init(&incumbent->lock, NULL);
}

void incumbent_init(Incumbent *incumbent, const Problem *problem, Goal goal) {
  incumbent_init_part(incumbent, NULL, problem, goal);
  incumbent->statistics = NEW(Statistics, 1);
}

void incumbent_init_kernel(Incumbent *incumbent, Incumbent *parent, const Presolved *presolved) {
  const Cost offset = presolved->forced.cost;
  // The gap is measured on the whole, so the parent keeps it.
  incumbent_init_part(incumbent, parent, &presolved->kernel,
                      (Goal){.limit = cost_less(parent->goal.limit, offset),
                             .any_will_do = parent->goal.any_will_do});
  incumbent->parent = parent;
  incumbent->presolved = presolved;
  incumbent->lower = MAX(cost_less(parent->lower, offset), 0);
}

void incumbent_free(Incumbent *incumbent) {
  vec_free(&incumbent->best);
  memory_free(incumbent->statistics);
  pthread_mutex_destroy(&incumbent->lock);
}

static bool improves(const Incumbent *incumbent, Cost cost) {
  return cost - incumbent->goal.takes_ties < incumbent->upper && cost <= incumbent->goal.limit;
}

static bool keep(Incumbent *incumbent, const IntVec *items, Cost cost) {
  IntVec copy = vec_clone_into(incumbent->scope, items);
  pthread_mutex_lock(&incumbent->lock);
  const bool kept = improves(incumbent, cost);
  if (kept) {
    const IntVec beaten = incumbent->best;
    incumbent->best = copy;
    incumbent->upper = cost;
    copy = beaten;
  }
  pthread_mutex_unlock(&incumbent->lock);
  vec_free(&copy);
  return kept;
}

bool incumbent_offer(Incumbent *incumbent, const IntVec *items, const char *backend) {
  const Cost cost = problem_cost(incumbent->problem, items);
  if (!improves(incumbent, cost)) {
    return false;
  }
  if (incumbent->pass_up) {
    incumbent->pass_up(incumbent, items, backend);
  } else if (incumbent->parent) {
    IntVec whole = postsolve(incumbent->presolved, items);
    incumbent_offer(incumbent->parent, &whole, backend);
    vec_free(&whole);
  }
  const bool kept = keep(incumbent, items, cost);
  if (kept && backend && !incumbent->parent) {
    incumbent_credit(incumbent, backend);
  }
  return kept;
}

void incumbent_raise_bound(Incumbent *incumbent, Cost lower, const char *backend) {
  if (incumbent->parent) {
    incumbent_raise_bound(incumbent->parent, cost_plus(lower, incumbent->presolved->forced.cost),
                          backend);
  } else if (backend && lower > incumbent->lower) {
    incumbent_credit(incumbent, backend);
  }
  Cost known = incumbent->lower;
  while (known < lower && !atomic_compare_exchange_weak(&incumbent->lower, &known, lower)) {
  }
}

bool incumbent_best(Incumbent *incumbent, Solution *solution) {
  *solution = (Solution){0};
  IntVec *const items = &solution->items;
  pthread_mutex_lock(&incumbent->lock);
  while (items->capacity < (size_t)incumbent->best.count) {
    const int32_t room = incumbent->best.count;
    pthread_mutex_unlock(&incumbent->lock);
    RESERVE(int32_t, items->at, items->capacity, room);
    pthread_mutex_lock(&incumbent->lock);
  }
  vec_append(items, incumbent->best.at, incumbent->best.count);
  solution->cost = incumbent->upper;
  pthread_mutex_unlock(&incumbent->lock);
  return solution->cost != COST_INFINITE;
}

Cost incumbent_cutoff(const Incumbent *incumbent) {
  const Cost upper = incumbent->upper;
  return MIN(cost_less(upper, 1), incumbent->goal.limit);
}

bool incumbent_gap_closed(const Incumbent *incumbent) {
  const Goal *goal = &incumbent->goal;
  const Cost upper = incumbent->upper, lower = incumbent->lower;
  if (lower >= upper || lower > goal->limit) {
    return true;
  }
  if (upper != COST_INFINITE &&
      (goal->any_will_do ||
       (double)(upper - lower) <= goal->gap * (double)llabs(upper - goal->zero))) {
    return true;
  }
  return incumbent->parent && incumbent_gap_closed(incumbent->parent);
}

static Statistics *lock_statistics(const Incumbent *incumbent) {
  pthread_mutex_lock(&incumbent->root->lock);
  return incumbent->root->statistics;
}

static void unlock_statistics(const Incumbent *incumbent) {
  pthread_mutex_unlock(&incumbent->root->lock);
}

void incumbent_credit(Incumbent *incumbent, const char *backend) {
  figures_add(&lock_statistics(incumbent)->credits, backend, 1);
  unlock_statistics(incumbent);
}

void incumbent_stage(Incumbent *incumbent, const char *name, double seconds) {
  figures_add(&lock_statistics(incumbent)->stages, name, seconds);
  unlock_statistics(incumbent);
}

void incumbent_counter(Incumbent *incumbent, const char *name, int64_t count) {
  figures_add(&lock_statistics(incumbent)->counters, name, (double)count);
  unlock_statistics(incumbent);
}

void incumbent_peak(Incumbent *incumbent, const char *name, int64_t count) {
  double *peak = figures_at(&lock_statistics(incumbent)->counters, name);
  *peak = MAX(*peak, (double)count);
  unlock_statistics(incumbent);
}

void incumbent_method(Incumbent *incumbent, const char *name, double seconds, Cost saved,
                      Cost raised) {
  MethodFigures *methods = &lock_statistics(incumbent)->methods;
  figures_add(&methods->seconds, name, seconds);
  figures_add(&methods->saved, name, (double)saved);
  figures_add(&methods->raised, name, (double)raised);
  unlock_statistics(incumbent);
}

void incumbent_model(Incumbent *incumbent, ModelSize size) {
  while (incumbent->parent) {
    incumbent = incumbent->parent;
  }
  Statistics *statistics = lock_statistics(incumbent);
  statistics->has_model = true;
  statistics->model.variables += size.variables - incumbent->model.variables;
  statistics->model.constraints += size.constraints - incumbent->model.constraints;
  statistics->model.literals += size.literals - incumbent->model.literals;
  incumbent->model = size;
  unlock_statistics(incumbent);
}

void incumbent_trust_outside(Incumbent *incumbent) {
  lock_statistics(incumbent)->trusts_outside = true;
  unlock_statistics(incumbent);
}

Statistics incumbent_statistics(Incumbent *incumbent) {
  const Statistics statistics = *lock_statistics(incumbent);
  unlock_statistics(incumbent);
  return statistics;
}
