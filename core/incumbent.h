// The best solution and the best lower bound of a problem: the one locked place where every method
// publishes what it finds.
#pragma once

#include "core/problem.h"
#include "core/statistics.h"

#include <pthread.h>
#include <stdatomic.h>

// What a solve must reach before it may stop.
typedef struct {
  Cost limit;       // only solutions within it count
  bool any_will_do; // the first such solution is enough
  double gap;       // enough once (objective - bound) / |objective| is at most this
  Cost zero;        // the cost at which that objective, the user's, is 0
  bool takes_ties;  // a solution replaces one of the same cost
} Goal;

// Must stay in place, and what it points to must outlive it.
typedef struct Incumbent Incumbent;
struct Incumbent {
  const Problem *problem;
  Goal goal;
  Incumbent *parent;          // hears of every solution and bound, in its own terms; may be NULL
  const Presolved *presolved; // the way back to the parent
  // Or NULL. Where the problem only relaxes the parent's, this takes each better solution instead.
  void (*pass_up)(Incumbent *incumbent, const IntVec *items, const char *backend);
  Incumbent *root;      // keeps the statistics of the whole solve
  MemoryScope *scope;   // of the best solution, which outlives the method that found it
  _Atomic Cost upper;   // the best solution's cost; infinite without one
  _Atomic Cost lower;   // above goal.limit, or infinite, if there is no solution
  pthread_mutex_t lock; // guards the rest
  IntVec best;
  ModelSize model;        // its part of the statistics' model
  Statistics *statistics; // in a root
};

void incumbent_init(Incumbent *incumbent, const Problem *problem, Goal goal);

// For a subproblem whose solutions and bounds the caller passes on to `whole`.
void incumbent_init_part(Incumbent *incumbent, Incumbent *whole, const Problem *problem, Goal goal);

// For the kernel of the parent's problem.
void incumbent_init_kernel(Incumbent *incumbent, Incumbent *parent, const Presolved *presolved);
void incumbent_free(Incumbent *incumbent);

// Keeps a copy of a solution's items if it is the best so far and within the limit, and says so.
// `backend` is credited with it, such as "picosat" or "native"; it is NULL for a mere start.
bool incumbent_offer(Incumbent *incumbent, const IntVec *items, const char *backend);

// States that no solution costs less than `lower`, which may be infinite.
void incumbent_raise_bound(Incumbent *incumbent, Cost lower, const char *backend);

// Copies the best solution; false if there is none.
bool incumbent_best(Incumbent *incumbent, Solution *solution);

// The largest cost still worth finding: below the best, and within the limit.
Cost incumbent_cutoff(const Incumbent *incumbent);

// Whether the goal is reached or shown to be out of reach. Cheap, and takes no lock.
bool incumbent_gap_closed(const Incumbent *incumbent);

// Statistics go to the root, and add up by name.
void incumbent_credit(Incumbent *incumbent, const char *backend);
void incumbent_stage(Incumbent *incumbent, const char *name, double seconds);
void incumbent_counter(Incumbent *incumbent, const char *name, int64_t count);
void incumbent_peak(Incumbent *incumbent, const char *name, int64_t count); // keeps the largest
void incumbent_method(Incumbent *incumbent, const char *name, double seconds, Cost saved,
                      Cost raised);
void incumbent_model(Incumbent *incumbent, ModelSize size); // replaces the last of this problem
void incumbent_trust_outside(Incumbent *incumbent);
Statistics incumbent_statistics(Incumbent *incumbent);
