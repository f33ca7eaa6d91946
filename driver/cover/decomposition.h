// A set cover problem as the sum of its independent components, its parts. Each part is solved as a
// task of its own, and their covers and bounds add up to those of the whole.
#pragma once

#include "core/subproblem.h"
#include "driver/task.h"

typedef struct {
  const Task *task;
  Lists rows;                // of each component, from cover_components()
  bool *chosen;              // by column: the parts' best covers
  _Atomic int32_t uncovered; // parts that have none yet
  _Atomic Cost lower;        // the sum of their bounds
  SubproblemMaker *makers;   // by worker
  int32_t workers;
} Decomposition;

typedef struct {
  Task task;
  Subproblem subproblem;
  Presolved as_kernel; // holds its problem
  Incumbent incumbent;
  // As the decomposition last heard.
  bool is_covered;
  Cost lower;
} Part;

// Takes `rows` over. `start` is a cover of the whole, or NULL. Up to `workers` threads may then
// open and collect different parts at once.
void decomposition_init(Decomposition *whole, const Task *task, Lists rows, const IntVec *start,
                        int32_t workers);
void decomposition_free(Decomposition *whole);

// Publishes the sums, in time linear in the whole.
void decomposition_publish(Decomposition *whole);

// Each part is opened once, and starts from its share of the start.
Part *part_open(Decomposition *whole, int32_t index, int32_t worker, Goal goal);
void part_free(Part *part);

// Adds the part's progress to the sums.
void part_collect(Decomposition *whole, Part *part);

// If all the other parts are proven, makes this one a kernel of the whole, with their covers as its
// forced columns. It then publishes by itself, and sees the whole's limit and gap.
void part_become_kernel(Decomposition *whole, Part *part);
