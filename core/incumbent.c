#include "core/incumbent.h"

#include <string.h>

void incumbent_init(Incumbent *incumbent, Goal goal) {
  *incumbent = (Incumbent){.goal = goal, .upper = UNBOUNDED};
  pthread_mutex_init(&incumbent->lock, NULL);
}

void incumbent_init_kernel(Incumbent *incumbent, Incumbent *parent, const Reduction *reduction) {
  // The gap is measured on the whole, so the parent keeps it.
  incumbent_init(incumbent, (Goal){.limit = bound_less(parent->goal.limit, reduction->forced.count),
                                   .any_will_do = parent->goal.any_will_do});
  incumbent->parent = parent;
  incumbent->reduction = reduction;
}

void incumbent_free(Incumbent *incumbent) {
  vec_free(&incumbent->best);
  pthread_mutex_destroy(&incumbent->lock);
}

static bool improves(const Incumbent *incumbent, int32_t objective) {
  return objective < incumbent->upper && objective <= incumbent->goal.limit;
}

// Takes the solution over.
static bool publish(Incumbent *incumbent, Solution solution, const char *method) {
  if (incumbent->parent) {
    publish(incumbent->parent, reduction_lift(incumbent->reduction, &solution), method);
  }
  pthread_mutex_lock(&incumbent->lock);
  const bool kept = improves(incumbent, solution.count);
  if (kept) {
    const Solution beaten = incumbent->best;
    if (method) {
      figures_add(&incumbent->statistics.credits, method, 1);
    }
    incumbent->best = solution;
    incumbent->upper = solution.count;
    solution = beaten;
  }
  pthread_mutex_unlock(&incumbent->lock);
  vec_free(&solution);
  return kept;
}

bool incumbent_offer(Incumbent *incumbent, const Solution *solution, const char *method) {
  return improves(incumbent, solution->count) && publish(incumbent, vec_clone(solution), method);
}

void incumbent_raise_bound(Incumbent *incumbent, int32_t lower, const char *method) {
  if (incumbent->parent) {
    incumbent_raise_bound(incumbent->parent, bound_less(lower, -incumbent->reduction->forced.count),
                          method);
  }
  pthread_mutex_lock(&incumbent->lock);
  if (lower > incumbent->lower) {
    if (method) {
      figures_add(&incumbent->statistics.credits, method, 1);
    }
    incumbent->lower = lower;
  }
  pthread_mutex_unlock(&incumbent->lock);
}

bool incumbent_best(Incumbent *incumbent, Solution *solution) {
  // The best only ever gets shorter, so its room can be taken before the lock.
  const int32_t room = incumbent->upper;
  if (room == UNBOUNDED) {
    *solution = (Solution){0};
    return false;
  }
  *solution = (Solution){.at = NEW(int32_t, room), .capacity = (size_t)room};
  pthread_mutex_lock(&incumbent->lock);
  vec_append(solution, incumbent->best.at, incumbent->best.count);
  pthread_mutex_unlock(&incumbent->lock);
  return true;
}

int32_t incumbent_cutoff(const Incumbent *incumbent) {
  const int32_t upper = incumbent->upper;
  return MIN(bound_less(upper, 1), incumbent->goal.limit);
}

bool incumbent_gap_closed(const Incumbent *incumbent) {
  const int32_t upper = incumbent->upper, lower = incumbent->lower;
  if (lower >= upper || lower > incumbent->goal.limit) {
    return true;
  }
  if (upper != UNBOUNDED &&
      (incumbent->goal.any_will_do || upper - lower <= incumbent->goal.gap * upper)) {
    return true;
  }
  return incumbent->parent && incumbent_gap_closed(incumbent->parent);
}

void figures_add(Figures *figures, const char *name, double value) {
  for (int32_t i = 0; i < figures->count; i++) {
    if (strcmp(figures->entries[i].name, name) == 0) {
      figures->entries[i].value += value;
      return;
    }
  }
  if (figures->count < FIGURES_MAX) {
    figures->entries[figures->count].name = name;
    figures->entries[figures->count++].value = value;
  }
}

static Incumbent *lock_topmost(Incumbent *incumbent) {
  while (incumbent->parent) {
    incumbent = incumbent->parent;
  }
  pthread_mutex_lock(&incumbent->lock);
  return incumbent;
}

void incumbent_credit(Incumbent *incumbent, const char *method) {
  Incumbent *top = lock_topmost(incumbent);
  figures_add(&top->statistics.credits, method, 1);
  pthread_mutex_unlock(&top->lock);
}

void incumbent_stage(Incumbent *incumbent, const char *name, double seconds) {
  Incumbent *top = lock_topmost(incumbent);
  figures_add(&top->statistics.stages, name, seconds);
  pthread_mutex_unlock(&top->lock);
}

void incumbent_counter(Incumbent *incumbent, const char *name, int64_t count) {
  Incumbent *top = lock_topmost(incumbent);
  figures_add(&top->statistics.counters, name, (double)count);
  pthread_mutex_unlock(&top->lock);
}

void incumbent_model(Incumbent *incumbent, ModelSize size) {
  Incumbent *top = lock_topmost(incumbent);
  top->statistics.has_model = true;
  top->statistics.model = size;
  pthread_mutex_unlock(&top->lock);
}

void incumbent_trust_outside(Incumbent *incumbent) {
  Incumbent *top = lock_topmost(incumbent);
  top->statistics.trusts_outside = true;
  pthread_mutex_unlock(&top->lock);
}

Statistics incumbent_statistics(Incumbent *incumbent) {
  Incumbent *top = lock_topmost(incumbent);
  const Statistics statistics = top->statistics;
  pthread_mutex_unlock(&top->lock);
  return statistics;
}
