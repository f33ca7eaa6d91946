// A ranking as tables. They point into the ranking's contest.
#pragma once

#include "lab/report/ranking.h"
#include "lab/report/table.h"

// A row for each configuration, in order of rank.
Table tabulate_ranking(const Ranking *ranking);

// A row for each case and configuration.
Table tabulate_cases(const Ranking *ranking);

// What the cost is, such as "CPU seconds".
const char *ranking_unit(const Ranking *ranking);

// Sentences that say what was ranked, and how. Release with memory_free().
char *ranking_caption(const Ranking *ranking);
