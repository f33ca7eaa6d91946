// The one locked place where every method publishes its solutions and bounds.
#pragma once

#include "core/problem.h"

#include <pthread.h>
#include <stdatomic.h>

#define RECORD_MAX_ENTRIES 16

// Named figures, such as seconds by stage. Names are static strings.
typedef struct {
  int32_t count;
  struct {
    const char *name;
    double value;
  } entries[RECORD_MAX_ENTRIES];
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

typedef struct Record Record;
struct Record {
  Goal goal;
  Record *parent; // hears of everything, in its own terms; may be NULL
  const Reduction *reduction;
  _Atomic int32_t upper; // the best solution's objective, or UNBOUNDED
  _Atomic int32_t lower; // above goal.limit, or UNBOUNDED, if there is no solution
  pthread_mutex_t lock;  // guards the rest
  Solution best;
  Statistics statistics;
};

void record_init(Record *record, Goal goal);

// A record for the kernel of the parent's problem.
void record_init_kernel(Record *record, Record *parent, const Reduction *reduction);
void record_free(Record *record);

// Keeps a copy if it is the best so far and within the limit, and says so. `method` is credited
// with it: "picosat", "glpk", "native" or an external solver's name, or NULL for a mere start.
bool record_solution(Record *record, const Solution *solution, const char *method);

// States that no solution is shorter than `lower`, which may be UNBOUNDED.
void record_bound(Record *record, int32_t lower, const char *method);

// Copies the best solution; false if there is none.
bool record_best(Record *record, Solution *solution);

// The largest objective still worth finding: below the best, and within the limit.
int32_t record_wanted(const Record *record);

// Whether the goal is reached or shown to be out of reach. Cheap, and takes no lock.
bool record_settled(const Record *record);

// Statistics go to the topmost parent, and add up by name.
void record_credit(Record *record, const char *method);
void record_stage(Record *record, const char *name, double seconds);
void record_counter(Record *record, const char *name, int64_t count);
void record_model(Record *record, ModelSize size); // replaces the last
void record_trust_outside(Record *record);
Statistics record_statistics(Record *record);

void figures_add(Figures *figures, const char *name, double value);
