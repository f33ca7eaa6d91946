// The ranking and the plots are written here, and so show without scripts. The views by
// instance are drawn by page.js from JSON, so that a large study does not flood the browser.
#include "lab/report/report.h"

#include "base/output.h"
#include "lab/report/tabulate.h"

#include <math.h>

static const unsigned char style[] = {
#include "lab/report/page.css.inc"
};
static const unsigned char script[] = {
#include "lab/report/page.js.inc"
};
static const unsigned char instance_views[] = {
#include "lab/report/page.html.inc"
};

static void write_element(const char *start, const char *text, const char *end, FILE *out) {
  if (*text) {
    fputs(start, out);
    output_markup_text(out, text);
    fprintf(out, "%s\n", end);
  }
}

// Writes a JSON string such that nothing in it can end the script element.
static void write_string(const char *text, FILE *out) {
  fputc('"', out);
  for (; *text; text++) {
    fprintf(out, *text == '"' || *text == '\\' || *text == '<' ? "\\u%04x" : "%c", *text);
  }
  fputc('"', out);
}

static void write_number(double number, FILE *out) {
  if (isfinite(number)) {
    fprintf(out, ",%.10g", number);
  } else {
    fputs(",null", out);
  }
}

static void write_objective(double objective, FILE *out) {
  fprintf(out, ",%s", isfinite(objective) ? figure_text(objective).text : "null");
}

// As unpackCell() in page.js expects.
static void write_cell(const CaseScore *score, FILE *out) {
  const Finding *finding = score->typical;
  fprintf(out, "[\"%s\"", finding ? outcome_name(finding->outcome) : "missing");
  write_number(score->median, out);
  if (finding) {
    write_objective(finding->objective, out);
    write_objective(finding->bound, out);
    for (Measure measure = MEASURE_PEAK_BYTES; measure < MEASURE_COUNT; measure++) {
      write_number(finding->measures[measure], out);
    }
    fputs(finding->maximises ? ",true" : "", out);
  }
  fputc(']', out);
}

// Configurations are in order of rank.
static void write_data(const Ranking *ranking, FILE *out) {
  const StudyContest *contest = ranking->contest;
  fprintf(out, "<script type=\"application/json\">{\"unit\":\"%s\",\"timed\":%s,\"labels\":[",
          ranking_unit(ranking), contest->sizes_only ? "false" : "true");
  for (int32_t rank = 0; rank < contest->config_count; rank++) {
    fputs(rank ? "," : "", out);
    write_string(ranking->scores[rank].label, out);
  }
  fputs("],\"cases\":[", out);
  for (int32_t i = 0; i < contest->case_count; i++) {
    fputs(i ? ",\n[" : "\n[", out);
    write_string(contest->cases[i].instance, out);
    fputc(',', out);
    write_string(contest->cases[i].question ? contest->cases[i].question : "", out);
    for (int32_t rank = 0; rank < contest->config_count; rank++) {
      const CaseScore score = ranking_case(ranking, i, ranking->scores[rank].config);
      fputc(',', out);
      write_cell(&score, out);
    }
    fputc(']', out);
  }
  fputs("]}</script>\n", out);
}

static void write_plot(const Report *report, const Ranking *ranking, PlotKind kind,
                       const char *heading, FILE *out) {
  if (plot_panel_count(kind, ranking) > 0) {
    fprintf(out,
            "<h3>%s</h3>\n<p>Colour follows the encoding, and the dash the solver. Click curves or "
            "their names to set them apart.</p>\n<figure class=\"%s\">",
            heading, plot_name_at(kind));
    plot_write(kind, report->rankings, report->ranking_count, ranking, out);
    fputs("<button class=\"save\">Save as SVG</button></figure>\n", out);
  }
}

static void write_section(const Report *report, const Ranking *ranking, FILE *out) {
  char *caption = ranking_caption(ranking);
  Table table = tabulate_ranking(ranking);
  write_element("<section><h2>", ranking->contest->title, "</h2>", out);
  write_element("<p>", caption, "</p>", out);
  fputs("<div class=\"ranking scroll\">", out);
  table_write_html(&table, out);
  fputs("</div>\n", out);
  write_plot(report, ranking, PLOT_CACTUS, "Cactus plot", out);
  write_plot(report, ranking, PLOT_SCALING, "Scaling", out);
  fprintf(out, "%s", instance_views);
  write_data(ranking, out);
  fputs("</section>\n", out);
  table_free(&table);
  memory_free(caption);
}

void report_write_page(const Report *report, FILE *out) {
  fprintf(out,
          "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n"
          "<title>gridc report</title>\n<style>\n%s</style>\n<h1>gridc report</h1>\n",
          style);
  write_element("<pre>", report->setups, "</pre>", out);
  write_element("<pre class=\"alarm\">", report->contradictions, "</pre>", out);
  write_element("<pre>", report->gaps, "</pre>", out);
  for (int32_t i = 0; i < report->ranking_count; i++) {
    write_section(report, &report->rankings[i], out);
  }
  fprintf(out, "<script>\n%s</script>\n</html>\n", script);
}
