// What a solver says of a model.
#pragma once

typedef enum {
  VERDICT_UNKNOWN, // it stopped with nothing
  VERDICT_SOLUTION,
  VERDICT_OPTIMAL,
  VERDICT_NO_SOLUTION,
} SolverVerdict;
