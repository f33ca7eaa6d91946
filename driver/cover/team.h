// All the methods at work on one set cover problem: a prover, a refiner and, when the
// prover has given up, branch and bound. They share what they find through the task's incumbent.
#pragma once

#include "driver/task.h"

typedef struct CoverTeam CoverTeam;

// The task's problem must have rows, and no empty one. The task is copied, but what it points to
// must outlive the team. `libraries` lets it use GLPK and PicoSAT.
CoverTeam *cover_team_new(const Task *task, bool libraries, int64_t memory);
void cover_team_free(CoverTeam *team);

// Work is roughly in nanoseconds, but the same on every run.

// Gives the prover alone that much work, which is all that most problems need.
bool cover_team_open(CoverTeam *team, int64_t work, Error *error);

// Shares out about that much work. With more than one thread, the refiner goes on beside the
// prover.
bool cover_team_turn(CoverTeam *team, int64_t work, int32_t threads, Error *error);
