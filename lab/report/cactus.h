// The cactus plot: for each configuration, the cost within which it solves so many instances.
#pragma once

#include "lab/report/ranking.h"

// One SVG element with a panel for each ranking, fit for a file of its own or for a page.
void cactus_write(const Ranking *rankings, int32_t count, FILE *out);
