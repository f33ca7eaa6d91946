// The one locked place where every method publishes its solutions and bounds.
#pragma once

#include "core/problem.h"

#include <pthread.h>
#include <stdatomic.h>

#define FIGURES_MAX 16

// Named figures, such as seconds by stage. Names are static strings.
typedef struct {
  int32_t count;
  struct {
    const char *name;
    double value;
  } entries[FIGURES_MAX];
} Figures;

typedef struct {
  int64_t variables, constraints, literals;
} ModelSize;

// How a solve went, apart from its result.
typedef struct {
  Figures credits; // by name, the methods that did the work
  Figures stages, counters;
  bool has_model;
  ModelSize model;
  bool trusts_outside; // a bound is an external solver's word
} Statistics;

// What a solve must reach before it may stop.
typedef struct {
  int32_t limit;    // only solutions within it count; or UNBOUNDED
  bool any_will_do; // the first such solution is enough
  double gap;       // enough once (objective - bound) / objective is at most this
} Goal;

typedef struct Incumbent Incumbent;
struct Incumbent {
  Goal goal;
  Incumbent *parent; // hears of everything, in its own terms; may be NULL
  const Reduction *reduction;
  _Atomic int32_t upper; // the best solution's objective, or UNBOUNDED
  _Atomic int32_t lower; // above goal.limit, or UNBOUNDED, if there is no solution
  pthread_mutex_t lock;  // guards the rest
  Solution best;
  Statistics statistics;
};

void incumbent_init(Incumbent *incumbent, Goal goal);

// An incumbent for the kernel of the parent's problem.
void incumbent_init_kernel(Incumbent *incumbent, Incumbent *parent, const Reduction *reduction);
void incumbent_free(Incumbent *incumbent);

// Keeps a copy if it is the best so far and within the limit, and says so. `method` is credited
// with it: "picosat", "glpk", "native" or an external solver's name, or NULL for a mere start.
bool incumbent_offer(Incumbent *incumbent, const Solution *solution, const char *method);

// States that no solution is shorter than `lower`, which may be UNBOUNDED.
void incumbent_raise_bound(Incumbent *incumbent, int32_t lower, const char *method);

// Copies the best solution; false if there is none.
bool incumbent_best(Incumbent *incumbent, Solution *solution);

// The largest objective still worth finding: below the best, and within the limit.
int32_t incumbent_cutoff(const Incumbent *incumbent);

// Whether the goal is reached or shown to be out of reach. Cheap, and takes no lock.
bool incumbent_gap_closed(const Incumbent *incumbent);

// Statistics go to the topmost parent, and add up by name.
void incumbent_credit(Incumbent *incumbent, const char *method);
void incumbent_stage(Incumbent *incumbent, const char *name, double seconds);
void incumbent_counter(Incumbent *incumbent, const char *name, int64_t count);
void incumbent_model(Incumbent *incumbent, ModelSize size); // replaces the last
void incumbent_trust_outside(Incumbent *incumbent);
Statistics incumbent_statistics(Incumbent *incumbent);

void figures_add(Figures *figures, const char *name, double value);
