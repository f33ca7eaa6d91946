// The size of the model that a backend would be given, found without solving it.
#pragma once

#include "driver/result.h"

// As plan_for_solving(), but also refuses what builds no model or does not change it.
bool plan_for_sizing(Plan *plan, const Settings *settings, const ProblemType *type, Error *error);

// Sets the result's model, at_most and seconds; it has no model if the deadline came first. Without
// a bound, a CNF takes that of the problem's first solution, which is the same for every encoding.
bool size_model(const Puzzle *puzzle, const Plan *plan, const Deadline *deadline, Result *result,
                Error *error);
