// Every contest gets the same columns, so that they can share a CSV file. Those that do not apply
// stay empty, and the other notations leave them out.
#include "lab/report/tabulate.h"

#include "base/output.h"

#include <math.h>

#define BYTES_PER_MB 1048576.0

static void add_count(Table *table, const char *key, const char *heading, double count) {
  table_number(table, (TableColumn){key, heading, CELL_COUNT, false}, count);
}

static void add_decimal(Table *table, const char *key, const char *heading, double number) {
  table_number(table, (TableColumn){key, heading, CELL_DECIMAL, false}, number);
}

static void add_mishaps(Table *table, const char *key, const char *heading, double count) {
  table_number(table, (TableColumn){key, heading, CELL_COUNT, true}, count);
}

static double only_if(bool applies, double number) {
  return applies ? number : NAN;
}

static void add_sizes(Table *table, const double measures[MEASURE_COUNT], bool timed) {
  add_count(table, "variables", "Vars", measures[MEASURE_VARIABLES]);
  add_count(table, "constraints", "Constrs", measures[MEASURE_CONSTRAINTS]);
  add_count(table, "literals", timed ? NULL : "Literals", measures[MEASURE_LITERALS]);
  add_count(table, "peak_mb", "MB", only_if(timed, measures[MEASURE_PEAK_BYTES] / BYTES_PER_MB));
}

static void add_times(Table *table, const Ranking *ranking, const Score *score) {
  const bool timed = !ranking->contest->sizes_only;
  const int32_t count = timed ? ranking->trial_count : 0;
  add_decimal(table, "par2", "PAR-2", only_if(timed, score->par2));
  add_decimal(table, "par2_sd", "SD", only_if(timed, score->par2_deviation));
  add_decimal(table, "geometric_mean", "Geomean", only_if(timed, score->geometric_mean));
  add_decimal(table, "q1", "Q1", quantile(score->costs, count, 0.25));
  add_decimal(table, "median", "Median", quantile(score->costs, count, 0.5));
  add_decimal(table, "q3", "Q3", quantile(score->costs, count, 0.75));
}

Table tabulate_ranking(const Ranking *ranking) {
  const StudyContest *contest = ranking->contest;
  const bool timed = !contest->sizes_only;
  const bool decides = timed && contest->bounded;
  Table table = {.has_footer = timed && ranking->score_count > contest->config_count};
  for (int32_t i = 0; i < contest->config_count + table.has_footer; i++) {
    const Score *score = &ranking->scores[i];
    const int32_t *outcomes = score->outcomes;
    const bool real = score->config != VIRTUAL_BEST;
    table_text(&table, "contest", NULL, contest->title);
    add_count(&table, "rank", "#", only_if(real, i + 1));
    table_text(&table, "config", "Configuration", score->label);
    add_count(&table, "runs", NULL, ranking->trial_count);
    add_count(&table, "solved", timed ? "Solved" : "Counted", score->solved);
    add_count(&table, "sat", "SAT", only_if(decides, score->satisfiable));
    add_count(&table, "unsat", "UNSAT", only_if(decides, score->solved - score->satisfiable));
    add_count(&table, "best", "Best", only_if(real && contest->config_count > 1, score->wins));
    add_times(&table, ranking, score);
    add_sizes(&table, timed ? score->medians : score->totals, timed);
    add_mishaps(&table, "timeouts", NULL, only_if(real, outcomes[OUTCOME_TIMEOUT]));
    add_mishaps(&table, "memouts", "Memout", only_if(real, outcomes[OUTCOME_MEMOUT]));
    add_mishaps(&table, "failed", "Failed",
                only_if(real, outcomes[OUTCOME_CRASH] + outcomes[OUTCOME_ERROR]));
    add_mishaps(&table, "wrong", "Wrong", only_if(real, outcomes[OUTCOME_WRONG]));
    add_mishaps(&table, "missing", "Missing", only_if(real, score->missing));
    table_end_row(&table);
  }
  return table;
}

static void add_case(Table *table, const Ranking *ranking, int32_t case_index, int32_t config) {
  static const Finding nothing = {
      .objective = NAN, .bound = NAN, .measures = {NAN, NAN, NAN, NAN, NAN, NAN}};
  const StudyContest *contest = ranking->contest;
  const bool timed = !contest->sizes_only;
  const bool repeated = timed && contest->repeat_count > 1;
  const CaseScore score = ranking_case(ranking, case_index, config);
  const Finding *finding = score.typical ? score.typical : &nothing;
  const bool answered = timed && finding->outcome == OUTCOME_DONE;
  const char *result = answered ? status_name(finding->status) : outcome_name(finding->outcome);
  table_text(table, "contest", NULL, contest->title);
  table_text(table, "instance", "Instance", contest->cases[case_index].instance);
  table_text(table, "at_most", "At most", contest->cases[case_index].question);
  table_text(table, "config", "Configuration", contest->labels[config]);
  table_text(table, "result", "Result", score.typical ? result : "missing");
  table_number(table, (TableColumn){"objective", "Objective", CELL_EXACT, false},
               finding->objective);
  table_number(table, (TableColumn){"lower_bound", "Bound", CELL_EXACT, false}, finding->bound);
  add_count(table, "solved", repeated ? "Solved" : NULL, score.solved);
  add_decimal(table, "median", repeated ? "Median" : "Seconds", only_if(timed, score.median));
  add_decimal(table, "min", "Min", only_if(repeated, score.least));
  add_decimal(table, "max", "Max", only_if(repeated, score.most));
  add_sizes(table, finding->measures, timed);
  table_end_row(table);
}

Table tabulate_cases(const Ranking *ranking) {
  Table table = {0};
  for (int32_t case_index = 0; case_index < ranking->contest->case_count; case_index++) {
    for (int32_t i = 0; i < ranking->contest->config_count; i++) {
      add_case(&table, ranking, case_index, ranking->scores[i].config);
    }
  }
  return table;
}

const char *ranking_unit(const Ranking *ranking) {
  static const char *const units[MEASURE_COUNT] = {[MEASURE_WALL] = "wall-clock seconds",
                                                   [MEASURE_CPU] = "CPU seconds",
                                                   [MEASURE_CONSTRAINTS] = "constraints"};
  return units[ranking->cost];
}

char *ranking_caption(const Ranking *ranking) {
  const StudyContest *contest = ranking->contest;
  Capture caption;
  capture_open(&caption);
  fprintf(caption.stream, "%d %s%s", contest->case_count,
          contest->bounded ? "question" : "instance", PLURAL(contest->case_count));
  if (contest->repeat_count > 1) {
    fprintf(caption.stream, " with %d seeds each, %d runs a configuration", contest->repeat_count,
            ranking->trial_count);
  }
  if (contest->sizes_only) {
    fputs(". A ranking's sizes are totals.", caption.stream);
  } else {
    fprintf(caption.stream, ", in %s; PAR-2 counts an unsolved run as %g.", ranking_unit(ranking),
            2 * ranking->limit);
  }
  if (*contest->shared_words) {
    fprintf(caption.stream, " Settings: %s.", contest->shared_words);
  }
  capture_close(&caption);
  return caption.text;
}
