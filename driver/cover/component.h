// What the methods that work on one connected set cover problem share. They may run at once.
#pragma once

#include "backends/cover/layout.h"
#include "backends/cover/relaxation.h"
#include "driver/task.h"

// The linear relaxation, solved once for all who need its duals.
typedef struct {
  pthread_mutex_t lock; // guards the rest
  MemoryScope *scope;   // of the solver
  Relaxation *solver;
  atomic_bool is_rough; // there is no room for a solver
  _Atomic int64_t iterations;
  Duals duals;
  bool has_duals; // they have been set
} SharedRelaxation;

// Must stay in place.
typedef struct {
  Task task; // its plan is NULL where no library or random choice takes part
  const SetCover *cover;
  Cost typical_cost; // of a column
  int64_t memory;    // that its methods plan for, half of it for the exact ones
  MemoryScope *scope;
  Layout layout;     // from the first turn on
  Incumbent working; // the heuristics' cover, even if it is above the task's limit
  SharedRelaxation relaxation;
  // From the frontier search's order; 0 if it has none.
  _Atomic int32_t width;
  _Atomic double effort;
  _Atomic Cost clique_bound; // 0 without one
  atomic_bool frontier_gave_up;
  atomic_bool needs_last_resort; // no other exact method suits it
} Component;

// The task's problem must have no empty row. The task is copied, but what it points to must outlive
// the component.
void component_init(Component *component, const Task *task, int64_t memory);
void component_free(Component *component);

// A copy of the best cover, which is a greedy one if there is no other.
Solution component_cover(Component *component);

// Publishes a cover. The heuristics go on from it if it is no worse than theirs.
void component_offer(Component *component, const IntVec *columns);

// Solves the relaxation until it has had so many iterations in all, and publishes its bound.
// Returns that before it is rounded.
double component_relax(Component *component, int64_t iterations, int32_t threads);

// A copy of the duals so far.
Duals component_duals(Component *component);

// The same, once they are as good as a proof needs, and the work that is still to do for that.
Duals component_duals_for_proof(Component *component);
int64_t component_work_for_duals(const Component *component);

// Few columns lie between the bounds.
bool component_is_close(const Component *component);

// It is a map, or has been found to be a mesh.
bool component_has_geometry(const Component *component);

// It is a map, or so small that the frontier search's order is worth finding before all else.
bool component_starts_with_order(const Component *component);

// Columns far outnumber rows, so that few of them matter.
bool component_has_many_columns(const Component *component);

// Most rows are near most others.
bool component_is_tangled(const Component *component);
