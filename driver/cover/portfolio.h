// The set cover method's own searches, as struct Method describes them.
#pragma once

#include "driver/method.h"

// Publishes a good cover and no bound, after work in proportion to the problem's size.
void cover_start(const Task *task);

// Proves what can be proven, and otherwise improves both cover and bound until told to stop.
bool cover_solve_native(const Task *task, Error *error);

// The same, with GLPK and PicoSAT among the provers.
bool cover_solve_auto(const Task *task, Error *error);

// The first rounds of cover_solve_native.
bool cover_assist(const Task *task, Error *error);
