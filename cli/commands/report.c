// gridc report: merges results files, and writes their ranking as a table, a plot or a page.
#include "lab/report/report.h"

#include "base/compression.h"
#include "base/label.h"
#include "base/output.h"
#include "base/source.h"
#include "cli/options.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *format_choice(size_t index) {
  return report_format_at(index) ? report_format_at(index)->name : NULL;
}

static const char *clock_choice(size_t index) {
  static const char *const names[] = {[MEASURE_WALL] = "wall", [MEASURE_CPU] = "cpu"};
  return index < COUNT_OF(names) ? names[index] : NULL;
}

static const Option report_format = {.name = "format",
                                     .kind = OPTION_TEXT,
                                     .value_name = "NAME",
                                     .choice = format_choice,
                                     .help = "what to write, if not by the extension of -o"};
static const Option report_clock = {.name = "clock",
                                    .kind = OPTION_TEXT,
                                    .value_name = "NAME",
                                    .fallback = "wall",
                                    .choice = clock_choice,
                                    .help = "the time to rank by"};
static const Option report_plot = {.name = "plot",
                                   .kind = OPTION_TEXT,
                                   .value_name = "NAME",
                                   .choice = plot_name_at,
                                   .help = "the SVG's plot, if not the cactus"};
static const Option report_only = {
    .name = "only",
    .kind = OPTION_TEXT,
    .value_name = "KEY=VALUE",
    .repeats = true,
    .help = "keep the rows whose config has this, such as card=totalizer; may be repeated"};
static const Option by_instance = {.name = "by-instance",
                                   .help = "give tables a row for each instance and configuration"};
static const Option name_all = {.name = "verbose", .help = "name every missing run"};

static bool choose_format(const Arguments *arguments, const ReportFormat **format, Error *error) {
  const char *path = arguments_text(arguments, &option_output);
  const char *given = arguments_text(arguments, &report_format);
  const char *unnamed = arguments_has(arguments, &report_plot) ? "svg" : "";
  const Span name = given                            ? span_of(given)
                    : path && strcmp(path, "-") != 0 ? path_extension(path)
                                                     : span_of(unnamed);
  for (size_t i = 0; (*format = report_format_at(i)); i++) {
    Span rest = name;
    if (span_size(name) == 0 || (span_take_text(&rest, (*format)->name) && span_size(rest) == 0)) {
      return true;
    }
  }
  return FAIL(error, ERROR_INPUT, "cannot write a report as %s: use txt, csv, md, tex, svg or html",
              span_quote(name).text);
}

static bool choose_options(const Arguments *arguments, ReportOptions *options, Error *error) {
  const char *clock = arguments_text(arguments, &report_clock);
  const bool by_cpu = strcmp(clock, clock_choice(MEASURE_CPU)) == 0;
  *options = (ReportOptions){.clock = by_cpu ? MEASURE_CPU : MEASURE_WALL,
                             .by_instance = arguments_has(arguments, &by_instance),
                             .verbose = arguments_has(arguments, &name_all)};
  return strcmp(clock, clock_choice(options->clock)) == 0 ||
         FAIL(error, ERROR_INPUT, "--clock takes wall or cpu, not %s",
              span_quote(span_of(clock)).text);
}

static bool choose_plot(const Arguments *arguments, const ReportFormat *format, PlotKind *plot,
                        Error *error) {
  const char *name = arguments_text(arguments, &report_plot);
  const Choices plots = choices_of(plot_name_at);
  size_t index = PLOT_CACTUS;
  const bool known = !name || choices_find(&plots, "plot", name, &index, error);
  *plot = (PlotKind)index;
  return known && (!name || strcmp(format->name, "svg") == 0 || strcmp(format->name, "html") == 0 ||
                   FAIL(error, ERROR_INPUT, "--plot needs an SVG file, not %s", format->name));
}

static bool choose_rows(const Arguments *arguments, CommandLine *only, Error *error) {
  for (size_t i = 0; i < arguments->given.count; i++) {
    const GivenOption *given = &arguments->given.at[i];
    if (given->option != &report_only) {
      continue;
    }
    if (label_size(given->value) == 0) {
      return FAIL(error, ERROR_INPUT, "--only takes KEY=VALUE, such as backend=picosat, not %s",
                  span_quote(span_of(given->value)).text);
    }
    command_line_add(only, given->value);
  }
  return true;
}

static bool has_plot(const Report *report, Error *error) {
  for (int32_t i = 0; i < report->ranking_count; i++) {
    if (plot_panel_count(report->options.plot, &report->rankings[i]) > 0) {
      return true;
    }
  }
  return FAIL(error, ERROR_INPUT,
              "--plot scaling needs the rows' \"instance_size\", which none of these has; "
              "run bench again into a new file");
}

// A plain file of results may be larger than any other input, so it is never held whole. NULL for
// a pipe, a packed file, or one that cannot be read.
static FILE *open_plain_file(const char *path) {
  struct stat status;
  const bool is_file =
      strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
  FILE *stream = is_file ? fopen(path, "re") : NULL;
  char start[4096];
  if (stream &&
      (compression_is_packed((Span){start, start + fread(start, 1, sizeof start, stream)}) ||
       fseek(stream, 0, SEEK_SET) != 0)) {
    fclose(stream);
    return NULL;
  }
  return stream;
}

static bool read_file(Study *study, const char *path, Error *error) {
  if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
    fputs("Paste the results, then press Ctrl-D.\n", stderr);
  }
  Source source = {.name = path};
  FILE *stream = open_plain_file(path);
  if (!stream && !source_read_bytes(&source, path, error)) {
    return false;
  }
  stream = stream ? stream : fmemopen(source.bytes, source.size, "r");
  if (!stream) {
    memory_exhausted();
  }
  bool torn = false;
  const bool read = results_read(stream, source.name, &study->reader, &torn, error);
  if (torn) {
    fprintf(stderr, "gridc: warning: the last line of %s is cut off, and was skipped\n", path);
  }
  fclose(stream);
  source_free(&source);
  return read;
}

static bool write_report(const Study *study, ReportOptions options, const ReportFormat *format,
                         const char *path, Error *error) {
  Output output;
  Report report = report_of(study, options);
  if (!has_plot(&report, error) || !output_open(&output, path, error)) {
    report_free(&report);
    return false;
  }
  format->write(&report, output.stream);
  const bool on_screen = format == report_format_at(0) && output.stream == stdout;
  const bool written = output_close(&output, true, error);
  fputs(on_screen ? "" : report.gaps, stderr);
  const bool sound = written && report_is_consistent(&report, error);
  report_free(&report);
  return sound;
}

static ExitCode run_report(const Arguments *arguments, Error *error) {
  const char *path = arguments_text(arguments, &option_output);
  const ReportFormat *format;
  ReportOptions options;
  Study study;
  study_init(&study);
  bool done = choose_format(arguments, &format, error) &&
              choose_options(arguments, &options, error) &&
              choose_plot(arguments, format, &options.plot, error) &&
              choose_rows(arguments, &study.only, error);
  for (size_t i = 0; done && i < MAX(arguments->operand_count, 1); i++) {
    done = read_file(&study, arguments_operand(arguments, i), error);
  }
  done = done && study_finish(&study, error) && write_report(&study, options, format, path, error);
  study_free(&study);
  return done ? EXIT_OK : exit_for(error);
}

const Command report_command = {
    .name = "report",
    .operands = "RESULTS...",
    .most_operands = SIZE_MAX,
    .summary = "rank the configurations in the results of bench",
    .details = "Merges the files, names missing runs, and ranks each puzzle's configurations by "
               "PAR-2. The extension of -o chooses a table (txt, csv, md, tex), a plot "
               "(svg) or a page with plots and a table by instance (html). Exits with 5 if runs "
               "contradict each other.",
    .example = "gridc report results.jsonl -o report.html",
    .option_groups = OPTION_GROUPS(OPTIONS(&option_output, &report_format, &report_plot,
                                           &report_only, &report_clock, &by_instance, &name_all)),
    .run = run_report,
};
