// Puzzles of every type of problem, for tests of the whole engine.
#pragma once

#include "frontends/frontend.h"

enum { SAMPLE_PUZZLE_COUNT = 8, LARGE_PUZZLE_COUNT = 5 };

// Each has an optimum, which any backend that takes it proves in a moment.
Puzzle *sample_puzzle(size_t index);
Cost sample_optimum(const Puzzle *puzzle);

// Each has a textbook model of some megabytes.
Puzzle *large_puzzle(size_t index);
