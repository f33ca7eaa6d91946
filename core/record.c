#include "core/record.h"

#include <string.h>

void record_init(Record *record, Goal goal) {
  *record = (Record){.goal = goal, .upper = UNBOUNDED};
  pthread_mutex_init(&record->lock, NULL);
}

void record_init_kernel(Record *record, Record *parent, const Reduction *reduction) {
  // The gap is measured on the whole, so the parent keeps it.
  record_init(record, (Goal){.limit = bound_less(parent->goal.limit, reduction->forced.count),
                             .any_will_do = parent->goal.any_will_do});
  record->parent = parent;
  record->reduction = reduction;
}

void record_free(Record *record) {
  vec_free(&record->best);
  pthread_mutex_destroy(&record->lock);
}

static bool improves(const Record *record, int32_t objective) {
  return objective < record->upper && objective <= record->goal.limit;
}

// Takes the solution over.
static bool publish(Record *record, Solution solution, const char *method) {
  if (record->parent) {
    publish(record->parent, reduction_lift(record->reduction, &solution), method);
  }
  pthread_mutex_lock(&record->lock);
  const bool kept = improves(record, solution.count);
  if (kept) {
    const Solution beaten = record->best;
    if (method) {
      figures_add(&record->statistics.credits, method, 1);
    }
    record->best = solution;
    record->upper = solution.count;
    solution = beaten;
  }
  pthread_mutex_unlock(&record->lock);
  vec_free(&solution);
  return kept;
}

bool record_solution(Record *record, const Solution *solution, const char *method) {
  return improves(record, solution->count) && publish(record, vec_clone(solution), method);
}

void record_bound(Record *record, int32_t lower, const char *method) {
  if (record->parent) {
    record_bound(record->parent, bound_less(lower, -record->reduction->forced.count), method);
  }
  pthread_mutex_lock(&record->lock);
  if (lower > record->lower) {
    if (method) {
      figures_add(&record->statistics.credits, method, 1);
    }
    record->lower = lower;
  }
  pthread_mutex_unlock(&record->lock);
}

bool record_best(Record *record, Solution *solution) {
  // The best only ever gets shorter, so its room can be taken before the lock.
  const int32_t room = record->upper;
  if (room == UNBOUNDED) {
    *solution = (Solution){0};
    return false;
  }
  *solution = (Solution){.at = NEW(int32_t, room), .capacity = (size_t)room};
  pthread_mutex_lock(&record->lock);
  vec_append(solution, record->best.at, record->best.count);
  pthread_mutex_unlock(&record->lock);
  return true;
}

int32_t record_wanted(const Record *record) {
  const int32_t upper = record->upper;
  return MIN(bound_less(upper, 1), record->goal.limit);
}

bool record_settled(const Record *record) {
  const int32_t upper = record->upper, lower = record->lower;
  if (lower >= upper || lower > record->goal.limit) {
    return true;
  }
  if (upper != UNBOUNDED &&
      (record->goal.any_will_do || upper - lower <= record->goal.gap * upper)) {
    return true;
  }
  return record->parent && record_settled(record->parent);
}

void figures_add(Figures *figures, const char *name, double value) {
  for (int32_t i = 0; i < figures->count; i++) {
    if (strcmp(figures->entries[i].name, name) == 0) {
      figures->entries[i].value += value;
      return;
    }
  }
  if (figures->count < RECORD_MAX_ENTRIES) {
    figures->entries[figures->count].name = name;
    figures->entries[figures->count++].value = value;
  }
}

static Record *lock_topmost(Record *record) {
  while (record->parent) {
    record = record->parent;
  }
  pthread_mutex_lock(&record->lock);
  return record;
}

void record_credit(Record *record, const char *method) {
  Record *top = lock_topmost(record);
  figures_add(&top->statistics.credits, method, 1);
  pthread_mutex_unlock(&top->lock);
}

void record_stage(Record *record, const char *name, double seconds) {
  Record *top = lock_topmost(record);
  figures_add(&top->statistics.stages, name, seconds);
  pthread_mutex_unlock(&top->lock);
}

void record_counter(Record *record, const char *name, int64_t count) {
  Record *top = lock_topmost(record);
  figures_add(&top->statistics.counters, name, (double)count);
  pthread_mutex_unlock(&top->lock);
}

void record_model(Record *record, ModelSize size) {
  Record *top = lock_topmost(record);
  top->statistics.has_model = true;
  top->statistics.model = size;
  pthread_mutex_unlock(&top->lock);
}

void record_trust_outside(Record *record) {
  Record *top = lock_topmost(record);
  top->statistics.trusts_outside = true;
  pthread_mutex_unlock(&top->lock);
}

Statistics record_statistics(Record *record) {
  Record *top = lock_topmost(record);
  const Statistics statistics = top->statistics;
  pthread_mutex_unlock(&top->lock);
  return statistics;
}
