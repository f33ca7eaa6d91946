// Instances that differ only in their seed differ a little in size. So those of nearly one size
// form a group, and a point is the median over a group. Both axes are logarithmic.
#include "lab/report/panel.h"

#include <math.h>

#define GROUP_RATIO 1.25 // of its largest size to its least
#define MARGIN 0.05      // in powers of ten

typedef struct {
  double size;
  int32_t index;
} SizedCase;

typedef struct {
  const Ranking *ranking;
  Measure measure;
  SizedCase *cases; // by rising size
  int32_t count;
  double left, right; // the powers of ten at the ends of the axis
} Scaling;

static int compare_sizes(const void *left, const void *right) {
  const SizedCase *a = left, *b = right;
  return compare_doubles(&a->size, &b->size);
}

static double share_of(const Scaling *scaling, double size) {
  return (log10(size) - scaling->left) / (scaling->right - scaling->left);
}

// An unsolved run has an infinite time, but its model has a size all the same.
static double value_of(const Scaling *scaling, int32_t case_index, int32_t config) {
  const CaseScore score = ranking_case(scaling->ranking, case_index, config);
  if (scaling->measure == scaling->ranking->cost) {
    return isfinite(score.median) ? score.median : INFINITY;
  }
  return score.typical ? score.typical->measures[scaling->measure] : NAN;
}

// Returns the number of points. A group whose median is unsolved has none.
static int32_t trace(const Scaling *scaling, int32_t config, PlotPoint *points) {
  const SizedCase *cases = scaling->cases;
  double *values = NEW(double, scaling->count);
  int32_t point_count = 0;
  for (int32_t first = 0, end = 0; first < scaling->count; first = end) {
    int32_t count = 0;
    for (; end < scaling->count && cases[end].size <= GROUP_RATIO * cases[first].size; end++) {
      values[count] = value_of(scaling, cases[end].index, config);
      count += !isnan(values[count]);
    }
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    const double median = quantile(values, count, 0.5);
    if (isfinite(median)) {
      points[point_count++] = (PlotPoint){share_of(scaling, cases[(first + end) / 2].size), median};
    }
  }
  memory_free(values);
  return point_count;
}

// The wider the axis, the fewer digits get a tick. A narrow one is marked at its two ends.
static void draw_ticks(const Scaling *scaling, const Panel *panel) {
  const double decades = scaling->right - scaling->left;
  if (decades < 0.7) {
    const double least = scaling->cases[0].size, most = scaling->cases[scaling->count - 1].size;
    panel_tick(panel, share_of(scaling, least), least);
    if (most > GROUP_RATIO * least) {
      panel_tick(panel, share_of(scaling, most), most);
    }
    return;
  }
  for (int32_t power = (int32_t)floor(scaling->left); power <= scaling->right; power++) {
    for (const char *digit = decades > 3 ? "1" : "125"; *digit; digit++) {
      const double size = (*digit - '0') * pow(10, power), share = share_of(scaling, size);
      if (share >= 0 && share <= 1) {
        panel_tick(panel, share, size);
      }
    }
  }
}

void panel_draw_scaling(Panel *panel, Measure measure) {
  const Ranking *ranking = panel->ranking;
  const StudyContest *contest = ranking->contest;
  Scaling scaling = {ranking, measure, .cases = NEW(SizedCase, contest->case_count)};
  for (int32_t i = 0; i < contest->case_count; i++) {
    scaling.cases[scaling.count] = (SizedCase){contest->cases[i].size, i};
    scaling.count += contest->cases[i].size > 0;
  }
  qsort(scaling.cases, (size_t)scaling.count, sizeof *scaling.cases, compare_sizes);
  scaling.left = log10(scaling.cases[0].size) - MARGIN;
  scaling.right = log10(scaling.cases[scaling.count - 1].size) + MARGIN;

  PlotPoint *points = NEW(PlotPoint, scaling.count);
  double least = INFINITY, most = 0;
  for (int32_t config = 0; config < contest->config_count; config++) {
    for (int32_t i = trace(&scaling, config, points) - 1; i >= 0; i--) {
      least = fmin(least, points[i].value);
      most = fmax(most, points[i].value);
    }
  }
  char title[100] = "instance size (decisions before presolve)";
  if (scaling.count < contest->case_count) {
    snprintf(title, sizeof title, "instance size (decisions before presolve; known for %d of %d)",
             scaling.count, contest->case_count);
  }
  panel_begin(panel, measure, least, most, title);
  draw_ticks(&scaling, panel);
  for (int32_t rank = contest->config_count - 1; rank >= 0; rank--) {
    panel_curve(panel, rank, points, trace(&scaling, ranking->scores[rank].config, points));
  }
  memory_free(points);
  memory_free(scaling.cases);
}
