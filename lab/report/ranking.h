// Scores. A trial is one repeat of one case. Its cost is seconds, or constraints in a contest of
// sizes, and INFINITY if it is unsolved or missing.
#pragma once

#include "lab/report/study.h"

#define VIRTUAL_BEST (-1)

// A figure that does not exist is NAN.
typedef struct {
  int32_t config; // or VIRTUAL_BEST: the cheapest run of each trial
  const char *label;
  double *costs; // of all trials, rising
  int32_t solved, satisfiable, wins, missing;
  int32_t outcomes[OUTCOME_COUNT];
  double par2;           // the mean cost, where unsolved costs twice the limit
  double par2_deviation; // between repeats
  double geometric_mean; // with the same penalty
  // Of the trials that every configuration has the measure for, if it has it at all.
  double medians[MEASURE_COUNT], totals[MEASURE_COUNT];
} Score;

typedef struct {
  const StudyContest *contest;
  Measure cost;
  double limit; // the time limit, or else the highest cost
  int32_t trial_count, score_count;
  Score *scores; // the best first; the virtual best last, if there are several
} Ranking;

Ranking ranking_of(const StudyContest *contest, Measure clock);
void ranking_free(Ranking *ranking);

int compare_doubles(const void *left, const void *right); // for qsort()

// The value `share` of the way through rising values, interpolated; NAN if that is not finite.
double quantile(const double *values, int32_t count, double share);

// The repeats of one case by one configuration.
typedef struct {
  int32_t solved;
  double least, median, most; // of the cost
  const Finding *typical;     // the run of middle cost; NULL if it is missing
} CaseScore;

CaseScore ranking_case(const Ranking *ranking, int32_t case_index, int32_t config);
