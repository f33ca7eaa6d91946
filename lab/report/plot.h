// The plots of a report. Colour follows the encoding and the dash the solver, in all of them alike.
#pragma once

#include "lab/report/ranking.h"

typedef enum { PLOT_CACTUS, PLOT_SCALING, PLOT_COUNT } PlotKind;

const char *plot_name_at(size_t index);

// 0 if the ranking has nothing to show in that plot, as where no row gives an instance's size.
int32_t plot_panel_count(PlotKind kind, const Ranking *ranking);

// One SVG element, fit for a file of its own or for a page. It has the panels of `shown`, which is
// one of the rankings, or of all of them for NULL.
void plot_write(PlotKind kind, const Ranking *rankings, int32_t count, const Ranking *shown,
                FILE *out);
