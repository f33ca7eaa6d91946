// Narrows the gap of a set cover problem from both sides, for as long as it is given turns.
#pragma once

#include "driver/task.h"

typedef struct Refiner Refiner;

// The task's problem must have rows, and no empty one. The task is copied, but what it points to
// must outlive the refiner, which plans to take at most `memory` bytes.
Refiner *refiner_new(const Task *task, int64_t memory, int32_t threads);
void refiner_free(Refiner *refiner);

// One round of one method, whose covers and bounds go to the task's incumbent. Returns the work
// done, roughly in nanoseconds but the same on every run.
int64_t refiner_step(Refiner *refiner, int32_t threads);
