// Text, Markdown and LaTeX are one document in different markup: the audit's findings, a captioned
// table for each contest, and the machines.
#include "lab/report/report.h"

#include "base/output.h"
#include "lab/report/audit.h"
#include "lab/report/tabulate.h"

#define MISSING_RUNS_NAMED 20

static char *describe_setups(const Study *study) {
  Capture lines;
  capture_open(&lines);
  const char *machine, *program;
  json_t *programs, *unused;
  json_object_foreach(study->setups, machine, programs) {
    fputs(machine, lines.stream);
    json_object_foreach(programs, program, unused) {
      fprintf(lines.stream, ", %s", program);
    }
    fputc('\n', lines.stream);
  }
  capture_close(&lines);
  return lines.text;
}

Report report_of(const Study *study, ReportOptions options) {
  Report report = {
      .study = study, .options = options, .rankings = NEW(Ranking, study->contest_count)};
  for (int32_t i = 0; i < study->contest_count; i++) {
    if (study->contests[i].case_count > 0) {
      report.rankings[report.ranking_count++] = ranking_of(&study->contests[i], options.clock);
    }
  }
  Capture lines;
  capture_open(&lines);
  report.contradiction_count = audit_contradictions(study, lines.stream);
  capture_close(&lines);
  report.contradictions = lines.text;
  capture_open(&lines);
  audit_gaps(study, options.verbose ? STUDY_MAX_RUNS : MISSING_RUNS_NAMED, lines.stream);
  capture_close(&lines);
  report.gaps = lines.text;
  report.setups = describe_setups(study);
  return report;
}

void report_free(Report *report) {
  for (int32_t i = 0; i < report->ranking_count; i++) {
    ranking_free(&report->rankings[i]);
  }
  memory_free(report->rankings);
  memory_free(report->contradictions);
  memory_free(report->gaps);
  memory_free(report->setups);
}

bool report_is_consistent(const Report *report, Error *error) {
  fputs(report->contradictions, stderr);
  return report->contradiction_count == 0 ||
         FAIL(error, ERROR_FAILURE, "these results cannot be trusted: %d wrong or contradictory",
              report->contradiction_count);
}

static Table tabulate(const Report *report, const Ranking *ranking) {
  return report->options.by_instance ? tabulate_cases(ranking) : tabulate_ranking(ranking);
}

typedef struct {
  const char *before_title, *before_caption, *before_table, *after_table;
  const char *before_note;
  void (*write_text)(FILE *out, const char *text);
  void (*write_table)(const Table *table, FILE *out);
} Markup;

static void write_notes(const char *lines, const Markup *markup, FILE *out) {
  Span rest = span_of(lines);
  for (Span line; span_take_line(&rest, &line);) {
    char *note = text_format("%.*s", (int)span_size(line), line.begin);
    fputs(markup->before_note, out);
    markup->write_text(out, note);
    fputc('\n', out);
    memory_free(note);
  }
}

static void write_document(const Report *report, const Markup *markup, FILE *out) {
  for (int32_t i = 0; i < report->ranking_count; i++) {
    const Ranking *ranking = &report->rankings[i];
    char *caption = ranking_caption(ranking);
    Table table = tabulate(report, ranking);
    fputs(markup->before_title, out);
    markup->write_text(out, ranking->contest->title);
    fputs(markup->before_caption, out);
    markup->write_text(out, caption);
    fputs(markup->before_table, out);
    markup->write_table(&table, out);
    fputs(markup->after_table, out);
    table_free(&table);
    memory_free(caption);
  }
  write_notes(report->setups, markup, out);
  write_notes(report->gaps, markup, out);
  write_notes(report->contradictions, markup, out);
}

static void write_text(const Report *report, FILE *out) {
  static const Markup markup = {"", ": ", "\n\n", "\n", "", plain_text, table_write_text};
  write_document(report, &markup, out);
}

static void write_markdown(const Report *report, FILE *out) {
  static const Markup markup = {
      "## ", "\n\n", "\n\n", "\n", "- ", markdown_text, table_write_markdown};
  write_document(report, &markup, out);
}

static void write_latex(const Report *report, FILE *out) {
  static const Markup markup = {
      "\\begin{table}\n\\centering\n\\setlength{\\tabcolsep}{3pt}\n\\caption{",
      ": ",
      "}\n\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n",
      "}\n\\end{table}\n\n",
      "% ",
      latex_text,
      table_write_latex};
  fputs("% Needs \\usepackage{booktabs,graphicx}.\n", out);
  write_document(report, &markup, out);
}

static void write_csv(const Report *report, FILE *out) {
  for (int32_t i = 0; i < report->ranking_count; i++) {
    Table table = tabulate(report, &report->rankings[i]);
    table_write_csv(&table, i == 0, out);
    table_free(&table);
  }
}

static void write_svg(const Report *report, FILE *out) {
  plot_write(report->options.plot, report->rankings, report->ranking_count, NULL, out);
}

const ReportFormat *report_format_at(size_t index) {
  static const ReportFormat formats[] = {{"txt", write_text},    {"csv", write_csv},
                                         {"md", write_markdown}, {"tex", write_latex},
                                         {"svg", write_svg},     {"html", report_write_page}};
  return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
