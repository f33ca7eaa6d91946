// Shares out work on one component among the methods of the table.
#pragma once

#include "driver/task.h"

typedef struct Scheduler Scheduler;

typedef enum {
  METHODS_ALL,
  METHODS_NATIVE,    // no library
  METHODS_HEURISTIC, // no exact method
} MethodChoice;

// The arguments are as for component_init().
Scheduler *scheduler_new(const Task *task, MethodChoice choice, int64_t memory);
void scheduler_free(Scheduler *scheduler);

// Each of these goes on for about `work` more, or until the task should stop. Work that is too
// little for the next step is saved up. A method that runs out of memory gives way to the others.

// The exact methods alone, which is all that most problems need.
bool scheduler_open(Scheduler *scheduler, int64_t work, Error *error);

// All methods. Fails with ERROR_MEMORY once none is left.
bool scheduler_turn(Scheduler *scheduler, int64_t work, int32_t threads, Error *error);
