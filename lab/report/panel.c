// Plain SVG without styles or scripts, so that it converts to PDF unchanged. The legend is in order
// of rank.
#include "lab/report/panel.h"

#include "base/output.h"
#include "lab/report/tabulate.h"

#include <math.h>

enum {
  PLOT_LEFT = 66,
  PLOT_TOP = 36,
  PLOT_WIDTH = 520,
  LEAST_PLOT_HEIGHT = 340,
  BELOW_PLOT = 54,
  LEGEND_LEFT = PLOT_LEFT + PLOT_WIDTH + 20,
  LEGEND_SAMPLE = 44,
  LEGEND_LINE = 16,
  LETTER_WIDTH = 7,
  MARKER_SPACING = 22,
};

static int32_t plot_height(const Ranking *ranking) {
  return MAX(LEAST_PLOT_HEIGHT, ranking->score_count * LEGEND_LINE);
}

int32_t panel_height(const Ranking *ranking) {
  return PLOT_TOP + plot_height(ranking) + BELOW_PLOT;
}

int32_t panel_width(const Ranking *ranking) {
  int32_t letters = 0;
  for (int32_t rank = 0; rank < ranking->score_count; rank++) {
    letters = MAX(letters, text_width(ranking->scores[rank].label));
  }
  return LEGEND_LEFT + LEGEND_SAMPLE + 16 + letters * LETTER_WIDTH;
}

static double x_of(double share) {
  return PLOT_LEFT + PLOT_WIDTH * share;
}

static double y_of(const Panel *panel, double value) {
  const double power = value > 0 ? fmax(log10(value), panel->low) : panel->low;
  return PLOT_TOP +
         plot_height(panel->ranking) * (panel->high - power) / (panel->high - panel->low);
}

static void draw_line(const Panel *panel, double x, double y, char direction, int32_t length,
                      const char *colour) {
  fprintf(panel->out, "<path d=\"M%.1f %.1f%c%d\" stroke=\"%s\"/>\n", x, y, direction, length,
          colour);
}

static void draw_text(const Panel *panel, double x, double y, const char *attributes,
                      const char *text) {
  fprintf(panel->out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
  output_markup_text(panel->out, text);
  fputs("</text>\n", panel->out);
}

static void draw_tick_label(const Panel *panel, double x, double y, const char *attributes,
                            double value) {
  char text[32];
  snprintf(text, sizeof text, "%.8g", value);
  draw_text(panel, x, y, attributes, text);
}

static void draw_value_axis(const Panel *panel, Measure measure) {
  for (int32_t power = (int32_t)panel->low; power <= panel->high; power++) {
    const double decade = pow(10, power);
    draw_line(panel, PLOT_LEFT, y_of(panel, decade), 'h', PLOT_WIDTH, "#e4e4e4");
    draw_tick_label(panel, PLOT_LEFT - 7, y_of(panel, decade) + 4, "text-anchor=\"end\"", decade);
    for (int32_t step = 1; step < 10 && log10(step * decade) <= panel->high; step++) {
      draw_line(panel, PLOT_LEFT, y_of(panel, step * decade), 'h', step == 1 ? 6 : 3, "#444");
    }
  }
  draw_text(panel, -PLOT_TOP - plot_height(panel->ranking) / 2.0, 16,
            "text-anchor=\"middle\" font-size=\"13\" transform=\"rotate(-90)\"",
            measure == MEASURE_CONSTRAINTS ? "clauses or rows" : ranking_unit(panel->ranking));
  const StudyContest *contest = panel->ranking->contest;
  if (contest->time_limit > 0 && measure != MEASURE_CONSTRAINTS) {
    const double y = y_of(panel, contest->time_limit);
    draw_line(panel, PLOT_LEFT, y, 'h', PLOT_WIDTH, "#999");
    draw_text(panel, PLOT_LEFT + 10, y + 13, "fill=\"#666\" font-size=\"11\"", "time limit");
  }
}

void panel_begin(Panel *panel, Measure measure, double least, double most, const char *x_title) {
  const Ranking *ranking = panel->ranking;
  const double least_shown = measure == MEASURE_CONSTRAINTS ? 1 : 1e-4;
  most = fmax(fmax(most, measure == ranking->cost ? ranking->limit : 0), least_shown);
  panel->low = floor(log10(fmax(fmin(least, most), least_shown)));
  panel->high = fmax(log10(most) + 0.15, panel->low + 1);
  draw_text(panel, PLOT_LEFT, PLOT_TOP - 12, "font-size=\"14\" font-weight=\"bold\"",
            ranking->contest->title);
  draw_text(panel, x_of(0.5), PLOT_TOP + plot_height(ranking) + 38,
            "text-anchor=\"middle\" font-size=\"13\"", x_title);
  draw_value_axis(panel, measure);
  fprintf(panel->out,
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#444\"/>\n",
          PLOT_LEFT, PLOT_TOP, PLOT_WIDTH, plot_height(ranking));
}

void panel_tick(const Panel *panel, double share, double value) {
  const int32_t height = plot_height(panel->ranking), bottom = PLOT_TOP + height;
  if (share > 0) {
    draw_line(panel, x_of(share), PLOT_TOP + 1, 'v', height - 2, "#e4e4e4");
  }
  draw_line(panel, x_of(share), bottom, 'v', -6, "#444");
  draw_tick_label(panel, x_of(share), bottom + 17, "text-anchor=\"middle\"", value);
}

// Writes each point that lies `spacing` from the last written, and the last point.
static void write_points(const Panel *panel, const PlotPoint *points, int32_t count, double spacing,
                         const char *marker) {
  double last_x = -INFINITY;
  double last_y = 0;
  for (int32_t i = 0; i < count; i++) {
    const double x = x_of(points[i].share), y = y_of(panel, points[i].value);
    if (hypot(x - last_x, y - last_y) >= spacing || i + 1 == count) {
      fprintf(panel->out, "%c%.1f %.1f%s", marker || i == 0 ? 'M' : 'L', x, y,
              marker ? marker : "");
      last_x = x;
      last_y = y;
    }
  }
}

void panel_curve(const Panel *panel, int32_t rank, const PlotPoint *points, int32_t count) {
  const Score *score = &panel->ranking->scores[rank];
  const Pen pen =
      score->config == VIRTUAL_BEST ? (Pen){"#222", "1 3", NULL} : panel->pens[score->config];
  const int32_t legend_y = PLOT_TOP + rank * LEGEND_LINE + LEGEND_LINE / 2;
  fprintf(panel->out,
          "<g class=\"series\"><g stroke=\"%s\" stroke-width=\"1.4\" stroke-linejoin=\"round\">"
          "<path fill=\"none\" stroke-dasharray=\"%s\" d=\"M%d %dh%d",
          pen.colour, pen.dashes, LEGEND_LEFT, legend_y, LEGEND_SAMPLE);
  write_points(panel, points, count, 1, NULL);
  if (pen.marker) {
    fprintf(panel->out, "\"/><path fill=\"#fff\" d=\"M%d %d%s", LEGEND_LEFT + LEGEND_SAMPLE / 2,
            legend_y, pen.marker);
    write_points(panel, points, count, MARKER_SPACING + panel->ranking->score_count, pen.marker);
  }
  fputs("\"/></g>", panel->out);
  draw_text(panel, LEGEND_LEFT + LEGEND_SAMPLE + 7, legend_y + 4, "", score->label);
  fputs("</g>\n", panel->out);
}
