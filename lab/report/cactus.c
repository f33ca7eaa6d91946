#include "lab/report/panel.h"

#include <math.h>

// 1, 2 or 5 times a power of ten, for at most ten steps.
static int32_t tick_step(int32_t count) {
  int32_t step = 1;
  for (int32_t i = 0; count > 10 * step; i++) {
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  }
  return step;
}

void panel_draw_cactus(Panel *panel, Measure measure) {
  const Ranking *ranking = panel->ranking;
  const StudyContest *contest = ranking->contest;
  double least = INFINITY, most = 0;
  for (int32_t i = 0; i < ranking->score_count; i++) {
    const Score *score = &ranking->scores[i];
    if (score->solved > 0) {
      least = fmin(least, score->costs[0]);
      most = fmax(most, score->costs[score->solved - 1]);
    }
  }
  char title[80];
  snprintf(title, sizeof title, "%s%s%s", contest->bounded ? "questions" : "instances",
           contest->sizes_only ? "" : " solved",
           contest->repeat_count > 1 ? " (mean over seeds)" : "");
  panel_begin(panel, measure, least, most, title);
  const double width = contest->case_count * 1.02;
  for (int32_t tick = 0; tick <= contest->case_count; tick += tick_step(contest->case_count)) {
    panel_tick(panel, tick / width, tick);
  }
  PlotPoint *points = NEW(PlotPoint, ranking->trial_count);
  for (int32_t rank = ranking->score_count - 1; rank >= 0; rank--) {
    const Score *score = &ranking->scores[rank];
    for (int32_t i = 0; i < score->solved; i++) {
      points[i] = (PlotPoint){(i + 1.0) / contest->repeat_count / width, score->costs[i]};
    }
    panel_curve(panel, rank, points, score->solved);
  }
  memory_free(points);
}
