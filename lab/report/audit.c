// Every run brackets its instance's optimum between a bound and a checked answer. The runs on one
// instance agree if and only if the tightest bound is no worse than the best answer.
#include "lab/report/audit.h"

#include "lab/report/table.h"

#include <math.h>

// A figure, and the run that vouches for it.
typedef struct {
  double value;
  const StudyRun *run;
  bool is_reference; // it is the optimum that the run's question came from
} VouchedFigure;

typedef struct {
  VouchedFigure bound, answer;
} Bracket;

static bool is_worse(const StudyRun *run, double objective, double other) {
  return run->finding.maximises ? objective < other : objective > other;
}

static void narrow(Bracket *bracket, const StudyRun *run, double bound, double answer,
                   bool is_reference) {
  if (!isnan(bound) && (!bracket->bound.run || is_worse(run, bound, bracket->bound.value))) {
    bracket->bound = (VouchedFigure){bound, run, is_reference};
  }
  if (!isnan(answer) && (!bracket->answer.run || is_worse(run, bracket->answer.value, answer))) {
    bracket->answer = (VouchedFigure){answer, run, is_reference};
  }
}

static const char *claimant(const StudyContest *contest, const VouchedFigure *claim) {
  return claim->is_reference ? "the search for the optimum" : contest->labels[claim->run->config];
}

static void write_contradiction(const StudyContest *contest, const Case *subject,
                                const Bracket *bracket, FILE *out) {
  fprintf(out, "CONTRADICTION on %s: %s found an answer of %s, but %s says that ",
          subject->instance, claimant(contest, &bracket->answer),
          figure_text(bracket->answer.value).text, claimant(contest, &bracket->bound));
  if (isinf(bracket->bound.value)) {
    fputs("there is none\n", out);
  } else {
    fprintf(out, "none is %s %s\n", bracket->bound.run->finding.maximises ? "above" : "below",
            figure_text(bracket->bound.value).text);
  }
}

static int32_t audit_contest(const StudyContest *contest, FILE *out) {
  Bracket *brackets = NEW(Bracket, contest->case_count);
  int32_t count = 0;
  for (const StudyRun *run = contest->runs; run != contest->runs + contest->run_count; run++) {
    const Case *asked = &contest->cases[run->case_index];
    const Finding *finding = &run->finding;
    narrow(&brackets[asked->subject], run, finding->bound, finding->objective, false);
    narrow(&brackets[asked->subject], run, finding->optimum, finding->optimum, true);
    if (finding->outcome == OUTCOME_WRONG) {
      fprintf(out, "WRONG ANSWER on %s from %s\n", asked->instance, contest->labels[run->config]);
      count++;
    }
  }
  for (int32_t i = 0; i < contest->case_count; i++) {
    const Bracket *bracket = &brackets[i];
    if (bracket->bound.run && bracket->answer.run &&
        is_worse(bracket->bound.run, bracket->bound.value, bracket->answer.value)) {
      write_contradiction(contest, &contest->cases[i], bracket, out);
      count++;
    }
  }
  memory_free(brackets);
  return count;
}

int32_t audit_contradictions(const Study *study, FILE *out) {
  int32_t count = 0;
  for (int32_t i = 0; i < study->contest_count; i++) {
    count += study->contests[i].run_count ? audit_contest(&study->contests[i], out) : 0;
  }
  return count;
}

// Returns how many more may be named.
static int64_t name_missing(const StudyContest *contest, int64_t most, FILE *out) {
  const int32_t per_case = contest->config_count * contest->repeat_count;
  for (int32_t i = 0; i < contest->case_count * per_case && most > 0; i++) {
    const Case *asked = &contest->cases[i / per_case];
    const int32_t config = i % per_case / contest->repeat_count;
    const int32_t repeat = i % contest->repeat_count;
    if (!contest_finding(contest, i / per_case, config, repeat)) {
      fprintf(out, "missing: %s%s%s with %s, repeat %d\n", asked->instance,
              !asked->question          ? ""
              : *asked->question == '>' ? " "
                                        : " at most ",
              asked->question ? asked->question : "", contest->labels[config], repeat + 1);
      most--;
    }
  }
  return most;
}

// A configuration names an encoding if and only if it gives a model to a solver.
static bool uses_solver(const CommandLine *method) {
  for (size_t i = 0; i < method->count; i++) {
    if (span_starts_with(span_of(method->words[i]), "encoding=")) {
      return true;
    }
  }
  return false;
}

static void count_needless_solvers(const StudyContest *contest, FILE *out) {
  int32_t meant = 0, needless = 0;
  for (int32_t i = 0; i < contest->run_count; i++) {
    const Finding *finding = &contest->runs[i].finding;
    if (uses_solver(&contest->methods[contest->runs[i].config])) {
      meant++;
      needless += finding->outcome == OUTCOME_DONE && isnan(finding->measures[MEASURE_VARIABLES]);
    }
  }
  if (needless > 0) {
    fprintf(out,
            "%s: %d of the solvers' %d runs needed no solver, as presolve or the start sufficed\n",
            contest->title, needless, meant);
  }
}

void audit_gaps(const Study *study, int64_t most, FILE *out) {
  int64_t planned = 0;
  int64_t found = 0;
  int64_t repeated = 0;
  int64_t unnamed = most;
  for (int32_t i = 0; i < study->contest_count; i++) {
    const StudyContest *contest = &study->contests[i];
    planned += contest->case_count * contest->config_count * contest->repeat_count;
    found += contest->run_count - contest->repeated_count;
    repeated += contest->repeated_count;
    count_needless_solvers(contest, out);
    unnamed = name_missing(contest, unnamed, out);
  }
  if (found < planned) {
    fprintf(out, "%lld of %lld runs are missing and count as unsolved%s\n",
            (long long)(planned - found), (long long)planned,
            planned - found > most ? "; report --verbose names them all" : "");
  }
  if (repeated > 0) {
    fprintf(out, "%lld rows repeat an earlier run and are not ranked\n", (long long)repeated);
  }
}
