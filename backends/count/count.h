// Dynamic programs that count optimal solutions without going through them, and list some.
#pragma once

#include "core/optima.h"

// Where a component is too wide or time runs out, the count stays unknown, and the list may be
// short. Fails with ERROR_INVALID if the known solution turns out not to be optimal.
bool count_program(const Program *program, Optima *optima, Error *error);

void count_routes(const Reach *reach, Optima *optima);

// Likewise. Leaves a problem with a free vertex alone.
bool count_vertex_cuts(const Problem *problem, Optima *optima, Error *error);
