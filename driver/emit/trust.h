// The one rule for what an outside solver's "optimal" or "no solution" is worth.
#pragma once

#include "core/incumbent.h"
#include "formats/answer/answer.h"

// What a solver said about a model of `problem`.
typedef struct {
  const Problem *problem;
  const SolverAnswer *answer;
  const Scan *scan;     // with the answer's solution evaluated, if it has one
  const char *solver;   // for credits
  bool optimises;       // the model has an objective
  Cost limit;           // the model holds the problem's solutions up to this cost
  Cost offset;          // the part of a cost that the model's objective leaves out
  double printed_bound; // on the model's objective, from the solver's log; or 0
} Testimony;

// Raises the incumbent's bound as far as the solver's word goes, less the gap that it may have
// left. Fails with ERROR_INVALID if the word is refuted: by the incumbent's solution, by one that
// costs `known_cost`, or by the one that gridc finds in linear time.
bool trust_testimony(const Testimony *testimony, Cost known_cost, Incumbent *incumbent,
                     Error *error);
