// One pair of axes in a plot, with a curve for each configuration of a ranking. The vertical axis
// is logarithmic.
#pragma once

#include "lab/report/ranking.h"

typedef struct {
  const char *colour, *dashes, *marker; // the marker is a path around its point, or NULL
} Pen;

typedef struct {
  const Ranking *ranking;
  const Pen *pens; // by config
  FILE *out;
  double low, high; // the powers of ten at the ends of the vertical axis
} Panel;

typedef struct {
  double share; // of the way along the horizontal axis
  double value;
} PlotPoint;

// With its titles and legend.
int32_t panel_width(const Ranking *ranking);
int32_t panel_height(const Ranking *ranking);

// Draws the frame, and an axis for values of the measure from `least` to `most`.
void panel_begin(Panel *panel, Measure measure, double least, double most, const char *x_title);
void panel_tick(const Panel *panel, double share, double value);
void panel_curve(const Panel *panel, int32_t rank, const PlotPoint *points, int32_t count);

// For each configuration, the cost within which it solves so many instances.
void panel_draw_cactus(Panel *panel, Measure measure);

// For each configuration, the measure against the size of the instances.
void panel_draw_scaling(Panel *panel, Measure measure);
