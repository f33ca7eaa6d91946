// Proves the optimum of one component, in instalments, so that heuristics can take turns with it.
#pragma once

#include "driver/task.h"

typedef struct Prover Prover;

// The task's problem must have no empty row. The task is copied, but what it points to must outlive
// the prover. With `libraries`, GLPK and PicoSAT take part; without, the plan may be NULL.
// A prover holds memory in proportion to its problem, and at most `memory` bytes more while it
// runs.
Prover *prover_new(const Task *task, bool libraries, int64_t memory);
void prover_free(Prover *prover);

// Goes on for about `work` more units of some tens of nanoseconds each, or until the task should
// stop. Work that is too little for the next step is saved up. Covers and bounds go to the task's
// incumbent, and a good cover there makes the proof shorter, but none is needed.
bool prover_advance(Prover *prover, int64_t work, Error *error);

// False while more work could not lead to a proof. Closer bounds in the incumbent can change that.
bool prover_has_hope(const Prover *prover);
