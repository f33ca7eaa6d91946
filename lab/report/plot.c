#include "lab/report/plot.h"

#include "base/output.h"
#include "lab/report/panel.h"

const char *plot_name_at(size_t index) {
  static const char *const names[PLOT_COUNT] = {"cactus", "scaling"};
  return index < PLOT_COUNT ? names[index] : NULL;
}

// Scaling has a panel for the cost, and one for the models' size if that is another figure.
int32_t plot_panel_count(PlotKind kind, const Ranking *ranking) {
  const StudyContest *contest = ranking->contest;
  bool has_sizes = false, has_models = false;
  for (int32_t i = 0; i < contest->case_count; i++) {
    has_sizes |= contest->cases[i].size > 0;
  }
  for (int32_t i = 0; i < contest->run_count && !contest->sizes_only; i++) {
    has_models |= contest->runs[i].finding.measures[MEASURE_CONSTRAINTS] > 0;
  }
  return kind == PLOT_CACTUS ? 1 : has_sizes ? 1 + has_models : 0;
}

// Numbers the method's part, in the order in which such parts are first met.
static size_t number_of(json_t *numbers, const CommandLine *method, MethodPart part) {
  char *words = method_part(method, part);
  if (!json_object_get(numbers, words)) {
    json_object_set_new_nocheck(numbers, words,
                                json_integer((json_int_t)json_object_size(numbers)));
  }
  const json_int_t number = json_integer_value(json_object_get(numbers, words));
  memory_free(words);
  return (size_t)number;
}

// The marker also follows the encoding, for print and for colour-blind readers, and moves on for
// each further configuration that has the same encoding and solver.
static Pen *choose_pens(const StudyContest *contest, json_t *encodings, json_t *solvers) {
  static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                        "#e69f00", "#56b4e9", "#5d3a9b", "#8c6d31",
                                        "#a50f3c", "#7f9a00", "#004d40", "#808080"};
  static const char *const markers[] = {
      "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-2.7-2.7h5.4v5.4h-5.4z", "m0-3.6l3.4 6h-6.8z",
      "m0-3.8l3.4 3.8l-3.4 3.8l-3.4-3.8z", "m-3-3l6 6m0-6l-6 6",      "m0 3.6l3.4-6h-6.8z",
      "m-3.6 0h7.2m-3.6-3.6v7.2"};
  static const char *const dashes[] = {"none", "6 3",         "2 2", "8 2 2 2",
                                       "12 4", "6 2 2 2 2 2", "3 5"};
  Pen *pens = NEW(Pen, contest->config_count);
  size_t uses[COUNT_OF(colours)][COUNT_OF(dashes)] = {0};
  for (int32_t config = 0; config < contest->config_count; config++) {
    const CommandLine *method = &contest->methods[config];
    const size_t colour = number_of(encodings, method, PART_ENCODING) % COUNT_OF(colours);
    const size_t dash = number_of(solvers, method, PART_SOLVER) % COUNT_OF(dashes);
    pens[config] = (Pen){colours[colour], dashes[dash],
                         markers[(colour + uses[colour][dash]++) % COUNT_OF(markers)]};
  }
  return pens;
}

static int32_t panels_shown(PlotKind kind, const Ranking *ranking, const Ranking *shown) {
  return !shown || shown == ranking ? plot_panel_count(kind, ranking) : 0;
}

void plot_write(PlotKind kind, const Ranking *rankings, int32_t count, const Ranking *shown,
                FILE *out) {
  int32_t width = 0, height = 0;
  for (int32_t i = 0; i < count; i++) {
    const int32_t panels = panels_shown(kind, &rankings[i], shown);
    width = MAX(width, panels > 0 ? panel_width(&rankings[i]) : 0);
    height += panels * panel_height(&rankings[i]);
  }
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">\n"
          "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
          width, height, width, height, width, height);
  json_t *encodings = json_object(), *solvers = json_object();
  for (int32_t i = 0, top = 0; i < count; i++) {
    const Ranking *ranking = &rankings[i];
    Pen *pens = choose_pens(ranking->contest, encodings, solvers);
    for (int32_t number = 0; number < panels_shown(kind, ranking, shown); number++) {
      Panel panel = {ranking, pens, .out = out};
      fprintf(out, "<g transform=\"translate(0 %d)\">\n", top);
      (kind == PLOT_CACTUS ? panel_draw_cactus : panel_draw_scaling)(
          &panel, number == 0 ? ranking->cost : MEASURE_CONSTRAINTS);
      fputs("</g>\n", out);
      top += panel_height(ranking);
    }
    memory_free(pens);
  }
  json_decref(encodings);
  json_decref(solvers);
  fputs("</svg>\n", out);
}
