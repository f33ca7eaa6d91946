// Plain SVG without styles or scripts, so that it converts to PDF unchanged. Curves differ in
// marker as well as colour, for print and for colour-blind readers, and the legend is in order of
// rank. Costs are on a logarithmic axis.
#include "lab/report/cactus.h"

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
  LEGEND_SAMPLE = 34,
  LEGEND_LINE = 16,
  LETTER_WIDTH = 7,
  MARKER_SPACING = 22,
};

typedef struct {
  const Ranking *ranking;
  FILE *out;
  int32_t height;
  double low, high; // the powers of ten at the ends of the cost axis
} Panel;

typedef struct {
  const char *colour, *dashes, *marker; // the marker is a path around its point, or NULL
} Pen;

static Pen pen_for(const Score *score, int32_t rank) {
  static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                        "#e69f00", "#56b4e9", "#5d3a9b", "#8c6d31"};
  static const char *const markers[] = {
      "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-2.7-2.7h5.4v5.4h-5.4z", "m0-3.6l3.4 6h-6.8z",
      "m0-3.8l3.4 3.8l-3.4 3.8l-3.4-3.8z", "m-3-3l6 6m0-6l-6 6",      "m0 3.6l3.4-6h-6.8z",
      "m-3.6 0h7.2m-3.6-3.6v7.2"};
  static const char *const dashes[] = {"none", "6 2", "2 2", "7 2 2 2"};
  if (score->config == VIRTUAL_BEST) {
    return (Pen){"#222", "4 3", NULL};
  }
  const size_t index = (size_t)rank;
  return (Pen){colours[index % COUNT_OF(colours)],
               dashes[index / COUNT_OF(colours) % COUNT_OF(dashes)],
               markers[index % COUNT_OF(markers)]};
}

static int32_t plot_height(const Ranking *ranking) {
  return MAX(LEAST_PLOT_HEIGHT, ranking->score_count * LEGEND_LINE);
}

static Panel panel_for(const Ranking *ranking, FILE *out) {
  const double least_shown = ranking->contest->sizes_only ? 1 : 1e-4;
  double least = ranking->limit;
  double most = fmax(ranking->limit, least_shown);
  for (int32_t i = 0; i < ranking->score_count; i++) {
    const Score *score = &ranking->scores[i];
    if (score->solved > 0) {
      least = fmin(least, score->costs[0]);
      most = fmax(most, score->costs[score->solved - 1]);
    }
  }
  const double low = floor(log10(fmax(least, least_shown)));
  return (Panel){ranking, out, plot_height(ranking), low, fmax(log10(most) + 0.15, low + 1)};
}

static double x_of(const Panel *panel, double instances) {
  return PLOT_LEFT + PLOT_WIDTH * instances / (panel->ranking->contest->case_count * 1.02);
}

static double y_of(const Panel *panel, double cost) {
  const double power = cost > 0 ? fmax(log10(cost), panel->low) : panel->low;
  return PLOT_TOP + panel->height * (panel->high - power) / (panel->high - panel->low);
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
  snprintf(text, sizeof text, "%g", value);
  draw_text(panel, x, y, attributes, text);
}

static void draw_cost_axis(const Panel *panel) {
  for (int32_t power = (int32_t)panel->low; power <= panel->high; power++) {
    const double decade = pow(10, power);
    draw_line(panel, PLOT_LEFT, y_of(panel, decade), 'h', PLOT_WIDTH, "#e4e4e4");
    draw_tick_label(panel, PLOT_LEFT - 7, y_of(panel, decade) + 4, "text-anchor=\"end\"", decade);
    for (int32_t step = 1; step < 10 && log10(step * decade) <= panel->high; step++) {
      draw_line(panel, PLOT_LEFT, y_of(panel, step * decade), 'h', step == 1 ? 6 : 3, "#444");
    }
  }
  draw_text(panel, -PLOT_TOP - panel->height / 2.0, 16,
            "text-anchor=\"middle\" font-size=\"13\" transform=\"rotate(-90)\"",
            ranking_unit(panel->ranking));
  const StudyContest *contest = panel->ranking->contest;
  if (contest->time_limit > 0 && !contest->sizes_only) {
    const double y = y_of(panel, contest->time_limit);
    draw_line(panel, PLOT_LEFT, y, 'h', PLOT_WIDTH, "#999");
    draw_text(panel, PLOT_LEFT + 10, y + 13, "fill=\"#666\" font-size=\"11\"", "time limit");
  }
}

// 1, 2 or 5 times a power of ten, for at most ten steps.
static int32_t tick_step(int32_t count) {
  int32_t step = 1;
  for (int32_t i = 0; count > 10 * step; i++) {
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  }
  return step;
}

static void draw_count_axis(const Panel *panel) {
  const StudyContest *contest = panel->ranking->contest;
  const int32_t bottom = PLOT_TOP + panel->height;
  for (int32_t tick = 0; tick <= contest->case_count; tick += tick_step(contest->case_count)) {
    draw_line(panel, x_of(panel, tick), PLOT_TOP, 'v', panel->height, "#e4e4e4");
    draw_line(panel, x_of(panel, tick), bottom, 'v', -6, "#444");
    draw_tick_label(panel, x_of(panel, tick), bottom + 17, "text-anchor=\"middle\"", tick);
  }
  char title[80];
  snprintf(title, sizeof title, "%s%s%s", contest->bounded ? "questions" : "instances",
           contest->sizes_only ? "" : " solved",
           contest->repeat_count > 1 ? " (mean over seeds)" : "");
  draw_text(panel, PLOT_LEFT + PLOT_WIDTH / 2.0, bottom + 38,
            "text-anchor=\"middle\" font-size=\"13\"", title);
}

// Writes each point of a curve that lies `spacing` from the last written, and the last point.
static void write_points(const Panel *panel, const Score *score, double spacing,
                         const char *marker) {
  double last_x = -INFINITY;
  double last_y = 0;
  for (int32_t i = 0; i < score->solved; i++) {
    const double x = x_of(panel, (i + 1.0) / panel->ranking->contest->repeat_count);
    const double y = y_of(panel, score->costs[i]);
    if (hypot(x - last_x, y - last_y) >= spacing || i + 1 == score->solved) {
      fprintf(panel->out, "%c%.1f %.1f%s", marker || i == 0 ? 'M' : 'L', x, y,
              marker ? marker : "");
      last_x = x;
      last_y = y;
    }
  }
}

static void draw_series(const Panel *panel, int32_t rank) {
  const Score *score = &panel->ranking->scores[rank];
  const Pen pen = pen_for(score, rank);
  const int32_t legend_y = PLOT_TOP + rank * LEGEND_LINE + LEGEND_LINE / 2;
  fprintf(panel->out,
          "<g class=\"series\"><g stroke=\"%s\" stroke-width=\"1.4\" stroke-linejoin=\"round\">"
          "<path fill=\"none\" stroke-dasharray=\"%s\" d=\"M%d %dh%d",
          pen.colour, pen.dashes, LEGEND_LEFT, legend_y, LEGEND_SAMPLE);
  write_points(panel, score, 1, NULL);
  if (pen.marker) {
    fprintf(panel->out, "\"/><path fill=\"#fff\" d=\"M%d %d%s", LEGEND_LEFT + LEGEND_SAMPLE / 2,
            legend_y, pen.marker);
    write_points(panel, score, MARKER_SPACING + panel->ranking->score_count, pen.marker);
  }
  fputs("\"/></g>", panel->out);
  draw_text(panel, LEGEND_LEFT + LEGEND_SAMPLE + 7, legend_y + 4, "", score->label);
  fputs("</g>\n", panel->out);
}

static void draw_panel(const Panel *panel) {
  draw_text(panel, PLOT_LEFT, PLOT_TOP - 12, "font-size=\"14\" font-weight=\"bold\"",
            panel->ranking->contest->title);
  draw_count_axis(panel);
  draw_cost_axis(panel);
  fprintf(panel->out,
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#444\"/>\n",
          PLOT_LEFT, PLOT_TOP, PLOT_WIDTH, panel->height);
  for (int32_t rank = panel->ranking->score_count - 1; rank >= 0; rank--) {
    draw_series(panel, rank);
  }
}

void cactus_write(const Ranking *rankings, int32_t count, FILE *out) {
  int32_t letters = 0;
  int32_t height = 0;
  for (int32_t i = 0; i < count; i++) {
    height += PLOT_TOP + plot_height(&rankings[i]) + BELOW_PLOT;
    for (int32_t rank = 0; rank < rankings[i].score_count; rank++) {
      letters = MAX(letters, text_width(rankings[i].scores[rank].label));
    }
  }
  const int32_t width = LEGEND_LEFT + LEGEND_SAMPLE + 16 + letters * LETTER_WIDTH;
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">\n"
          "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
          width, height, width, height, width, height);
  for (int32_t i = 0, top = 0; i < count; i++) {
    const Panel panel = panel_for(&rankings[i], out);
    fprintf(out, "<g transform=\"translate(0 %d)\">\n", top);
    draw_panel(&panel);
    fputs("</g>\n", out);
    top += PLOT_TOP + panel.height + BELOW_PLOT;
  }
  fputs("</svg>\n", out);
}
