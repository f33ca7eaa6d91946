// Ranks by PAR-2, as the SAT Competition does. All configurations of a contest face the same trials
// and the same penalty, so that none gains from a run that is missing or from a shorter limit.
#include "lab/report/ranking.h"

#include <math.h>

// Keeps a cost of 0 from deciding a geometric mean.
#define LEAST_SECONDS 1e-4

static double cost_of(const Ranking *ranking, const Finding *finding) {
  const bool counts =
      finding && finding->outcome == OUTCOME_DONE && !isnan(finding->measures[ranking->cost]);
  return counts ? finding->measures[ranking->cost] : INFINITY;
}

static const Finding *trial_finding(const Ranking *ranking, int32_t trial, int32_t config) {
  const int32_t repeats = ranking->contest->repeat_count;
  return contest_finding(ranking->contest, trial / repeats, config, trial % repeats);
}

int compare_doubles(const void *left, const void *right) {
  const double a = *(const double *)left;
  const double b = *(const double *)right;
  return (a > b) - (a < b);
}

double quantile(const double *values, int32_t count, double share) {
  if (count == 0) {
    return NAN;
  }
  const double place = share * (count - 1);
  const double below = values[(int32_t)floor(place)];
  const double above = values[(int32_t)ceil(place)];
  return isfinite(above) ? below + (above - below) * (place - floor(place)) : NAN;
}

// By trial, the cheapest solved run, or NULL.
static const Finding **find_winners(const Ranking *ranking) {
  const Finding **winners = NEW(const Finding *, ranking->trial_count);
  for (int32_t config = 0; config < ranking->contest->config_count; config++) {
    for (int32_t trial = 0; trial < ranking->trial_count; trial++) {
      const Finding *finding = trial_finding(ranking, trial, config);
      if (cost_of(ranking, finding) < cost_of(ranking, winners[trial])) {
        winners[trial] = finding;
      }
    }
  }
  return winners;
}

static void tally(const Ranking *ranking, const Finding *const *winners, Score *score) {
  for (int32_t trial = 0; trial < ranking->trial_count; trial++) {
    const Finding *finding = score->config == VIRTUAL_BEST
                                 ? winners[trial]
                                 : trial_finding(ranking, trial, score->config);
    const double cost = score->costs[trial] = cost_of(ranking, finding);
    if (!finding) {
      score->missing += score->config != VIRTUAL_BEST;
      continue;
    }
    score->outcomes[finding->outcome]++;
    if (isfinite(cost)) {
      score->solved++;
      score->satisfiable += !isnan(finding->objective);
      score->wins += cost == cost_of(ranking, winners[trial]);
    }
  }
}

// Needs the costs in the order of trials.
static void average(const Ranking *ranking, Score *score) {
  const int32_t repeats = ranking->contest->repeat_count;
  const double least = ranking->contest->sizes_only ? 1 : LEAST_SECONDS;
  double *par2_of_repeat = NEW(double, repeats);
  double logarithms = 0;
  for (int32_t trial = 0; trial < ranking->trial_count; trial++) {
    const double cost = isfinite(score->costs[trial]) ? score->costs[trial] : 2 * ranking->limit;
    par2_of_repeat[trial % repeats] += cost / ranking->contest->case_count;
    score->par2 += cost / ranking->trial_count;
    logarithms += log(fmax(cost, least));
  }
  double squares = 0;
  for (int32_t repeat = 0; repeat < repeats; repeat++) {
    squares += pow(par2_of_repeat[repeat] - score->par2, 2);
  }
  score->par2_deviation = repeats > 1 ? sqrt(squares / (repeats - 1)) : NAN;
  score->geometric_mean = exp(logarithms / ranking->trial_count);
  memory_free(par2_of_repeat);
}

static double measured(const Ranking *ranking, int32_t trial, int32_t config, Measure measure) {
  const Finding *finding = config == VIRTUAL_BEST ? NULL : trial_finding(ranking, trial, config);
  return finding ? finding->measures[measure] : NAN;
}

// By trial, whether some configuration lacks a measure that it has in other trials.
static bool *find_uneven_trials(const Ranking *ranking, Measure measure) {
  bool *uneven = NEW(bool, ranking->trial_count);
  for (int32_t config = 0; config < ranking->contest->config_count; config++) {
    bool has_any = false;
    for (int32_t trial = 0; trial < ranking->trial_count && !has_any; trial++) {
      has_any = !isnan(measured(ranking, trial, config, measure));
    }
    for (int32_t trial = 0; trial < ranking->trial_count && has_any; trial++) {
      uneven[trial] |= isnan(measured(ranking, trial, config, measure)) != 0;
    }
  }
  return uneven;
}

static void summarise(Ranking *ranking, Measure measure) {
  bool *uneven = find_uneven_trials(ranking, measure);
  double *values = NEW(double, ranking->trial_count);
  for (Score *score = ranking->scores; score < ranking->scores + ranking->score_count; score++) {
    int32_t count = 0;
    double total = 0;
    for (int32_t trial = 0; trial < ranking->trial_count; trial++) {
      const double value = measured(ranking, trial, score->config, measure);
      if (!uneven[trial] && !isnan(value)) {
        values[count++] = value;
        total += value;
      }
    }
    qsort(values, (size_t)count, sizeof(double), compare_doubles);
    score->medians[measure] = quantile(values, count, 0.5);
    score->totals[measure] = count ? total / ranking->contest->repeat_count : NAN;
  }
  memory_free(values);
  memory_free(uneven);
}

static int compare_scores(const void *left, const void *right) {
  const Score *a = left;
  const Score *b = right;
  const int order = compare_doubles(&a->par2, &b->par2);
  return order ? order : a->config - b->config;
}

static double find_limit(const Ranking *ranking) {
  const StudyContest *contest = ranking->contest;
  if (contest->time_limit > 0 && !contest->sizes_only) {
    return contest->time_limit;
  }
  double highest = 0;
  for (int32_t i = 0; i < contest->run_count; i++) {
    highest = fmax(highest, contest->runs[i].finding.measures[ranking->cost]);
  }
  return highest;
}

Ranking ranking_of(const StudyContest *contest, Measure clock) {
  const int32_t configs = contest->config_count;
  Ranking ranking = {.contest = contest,
                     .cost = contest->sizes_only ? MEASURE_CONSTRAINTS : clock,
                     .trial_count = contest->case_count * contest->repeat_count,
                     .score_count = configs + (configs > 1),
                     .scores = NEW(Score, configs + 1)};
  ranking.limit = find_limit(&ranking);
  const Finding **winners = find_winners(&ranking);
  for (int32_t i = 0; i < ranking.score_count; i++) {
    Score *score = &ranking.scores[i];
    score->config = i < configs ? i : VIRTUAL_BEST;
    score->label = i < configs ? contest->labels[i] : "virtual best";
    score->costs = NEW(double, ranking.trial_count);
    tally(&ranking, winners, score);
    average(&ranking, score);
    qsort(score->costs, (size_t)ranking.trial_count, sizeof(double), compare_doubles);
  }
  memory_free(winners);
  for (Measure measure = MEASURE_PEAK_BYTES; measure < MEASURE_COUNT; measure++) {
    summarise(&ranking, measure);
  }
  qsort(ranking.scores, (size_t)configs, sizeof(Score), compare_scores);
  return ranking;
}

void ranking_free(Ranking *ranking) {
  for (int32_t i = 0; i < ranking->score_count; i++) {
    memory_free(ranking->scores[i].costs);
  }
  memory_free(ranking->scores);
}

CaseScore ranking_case(const Ranking *ranking, int32_t case_index, int32_t config) {
  const int32_t repeats = ranking->contest->repeat_count;
  double costs[RESULTS_MAX_REPEATS];
  CaseScore score = {0};
  for (int32_t repeat = 0; repeat < repeats; repeat++) {
    costs[repeat] = cost_of(ranking, contest_finding(ranking->contest, case_index, config, repeat));
    score.solved += isfinite(costs[repeat]) != 0;
  }
  qsort(costs, (size_t)repeats, sizeof(double), compare_doubles);
  score.least = quantile(costs, repeats, 0);
  score.median = quantile(costs, repeats, 0.5);
  score.most = quantile(costs, repeats, 1);
  for (int32_t repeat = 0; repeat < repeats && !score.typical; repeat++) {
    const Finding *finding = contest_finding(ranking->contest, case_index, config, repeat);
    score.typical = cost_of(ranking, finding) == costs[repeats / 2] ? finding : NULL;
  }
  return score;
}
