// A conditional logit model, fitted online. Each safe step of the rival is described by what it
// does to the two races, and its score is the sum of one weight for each cue. So one model learns
// rivals that run, wait, mark the bot or keep both coins in play. The cues are coarse, since there
// are only a few hundred steps to learn from before it matters.
#include "play/saws/strategy/rival_model.h"

#include <math.h>
#include <string.h>

enum { BEHIND, LEVEL, AHEAD };
enum { NEARER, FARTHER }; // coins are ranked by the rival's arrival

typedef struct {
  Move move;
  uint8_t tile;
  int32_t delays[SAWS_COINS]; // the ticks that it loses on the way to each coin, by rank
  int32_t progress;           // bit r is set if it loses none to the coin of rank r
  uint8_t cases[RIVAL_CUES];
} SafeStep;

typedef struct {
  int32_t count;
  SafeStep at[MOVE_COUNT]; // in the order that the rival prefers
} SafeSteps;

enum {
  CUE_DIRECTION,  // its habits among equal routes
  CUE_ROUTE,      // whether it takes its usual route, or the one that leaves most tiles near
  CUE_CONTEST,    // which coin it goes for, by who leads at its nearer one
  CUE_HABIT,      // the same, if by its usual route
  CUE_DAWDLING,   // whether it hurries to that one
  CUE_SPOILING,   // whether it goes for the bot's nearer coin
  CUE_MARKING,    // whether it stays in the race for that one
  CUE_HEDGING,    // and in the race for the other
  CUE_WAITING,    // what it does while it can outwait the bot
  CUE_POST,       // whether it makes for the middle, by its hunger
  CUE_PERSISTING, // whether it keeps to the coin that it was heading for
};

static const float learning_rates[RIVAL_CUES] = {
    [CUE_DIRECTION] = 0.2F, [CUE_ROUTE] = 0.4F,   [CUE_CONTEST] = 0.35F,  [CUE_DAWDLING] = 0.4F,
    [CUE_SPOILING] = 0.6F,  [CUE_MARKING] = 1.8F, [CUE_HEDGING] = 0.9F,   [CUE_WAITING] = 0.4F,
    [CUE_POST] = 0.2F,      [CUE_HABIT] = 0.5F,   [CUE_PERSISTING] = 0.3F};
#define FIRST_EVIDENCE 1.5F
#define MOST_EVIDENCE 30.0F // so that it still follows a rival that changes its ways

static int32_t standing(int32_t margin) {
  return LEVEL + (margin > 0) - (margin < 0);
}

static int32_t clamped(int32_t value, int32_t most) {
  return MAX(0, MIN(value, most));
}

static void list_safe_steps(const RivalModel *model, Timetable *timetable, const Race *race,
                            SafeSteps *steps) {
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  const int32_t near = nearer_coin(race->theirs);
  steps->count = 0;
  for (int32_t i = 0; race->rival != NO_TILE && i < MOVE_COUNT; i++) {
    const uint8_t tile = timetable->next[race->rival][model->preferred[i]];
    if (!later->safe[tile]) {
      continue;
    }
    SafeStep *step = &steps->at[steps->count++];
    *step = (SafeStep){.move = model->preferred[i], .tile = tile};
    for (int32_t rank = NEARER; rank <= FARTHER; rank++) {
      const int32_t goal = race->coins[near ^ rank];
      const int32_t arrival = tile == goal ? 1 : 1 + later->arrival[tile][goal];
      step->delays[rank] = MAX(arrival - race->theirs[near ^ rank], 0);
      step->progress |= (step->delays[rank] == 0) << rank;
    }
  }
}

static bool serves_as_well(const SafeStep *other, const SafeStep *step) {
  return (other->progress & step->progress) == step->progress;
}

static bool is_best_placed(const SafeSteps *steps, const SafeStep *step, const Sheet *later) {
  bool best = true;
  for (const SafeStep *other = steps->at; other < steps->at + steps->count; other++) {
    best &= !serves_as_well(other, step) |
            (later->journeys[other->tile] >= later->journeys[step->tile]);
  }
  return best;
}

// All from the rival's side. Of the bot's tile, it may use only what rival_view() numbers.
static void describe(Timetable *timetable, const Race *race, SafeSteps *steps) {
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  const int32_t near = nearer_coin(race->theirs);
  const int32_t margins[] = {rival_margin(race, near), rival_margin(race, 1 - near)};
  const int32_t wanted = nearer_coin(race->mine) ^ near, other = 1 - wanted;
  const int32_t at_near = standing(margins[NEARER]), lost = (margins[0] < 0) + (margins[1] < 0);
  const int32_t contest = at_near * 3 + standing(race->mine[1 - near] - race->mine[near]);
  const int32_t better_fed = race->their_last_meal > race->my_last_meal;
  const int32_t time_left = clamped((race->their_last_meal - race->tick) / 50, 3);
  int32_t served = 0;
  for (SafeStep *step = steps->at; step < steps->at + steps->count; step++) {
    const int32_t *delays = step->delays, progress = step->progress;
    const int32_t then[] = {standing(margins[0] - delays[0]), standing(margins[1] - delays[1])};
    const int32_t lost_then = (then[0] == BEHIND) + (then[1] == BEHIND);
    const int32_t takes = race_has_coin(race, step->tile), usual = (progress & ~served) != 0;
    const int32_t drift = standing(remoteness(race->rival) - remoteness(step->tile));
    const int32_t persists =
        race->heading < SAWS_COINS ? 1 + (delays[race->heading ^ near] == 0) : 0;
    const int32_t cases[RIVAL_CUES] = {
        [CUE_DIRECTION] = (int32_t)step->move * 4 + progress,
        [CUE_ROUTE] = (usual + (progress != 0)) * 2 + is_best_placed(steps, step, later),
        [CUE_CONTEST] = contest * 4 + progress,
        [CUE_HABIT] = contest * 4 + (progress & ~served),
        [CUE_DAWDLING] = (at_near * 3 + MIN(delays[NEARER], 2)) * 2 + takes,
        [CUE_SPOILING] =
            standing(margins[wanted]) * 4 + (delays[wanted] == 0) * 2 + (delays[other] == 0),
        [CUE_MARKING] = (at_near * 3 + then[wanted]) * 2 + takes,
        [CUE_HEDGING] = ((lost * 3 + then[wanted]) * 3 + then[other]) * 3 + MIN(delays[other], 2),
        [CUE_WAITING] =
            ((lost_then * 3 + then[NEARER]) * 2 + (delays[NEARER] == 0)) * 2 + better_fed,
        [CUE_POST] = ((time_left * 3 + lost_then) * 3 + drift) * 2 + takes,
        [CUE_PERSISTING] = (lost * 3 + persists) * 2 + (race_age(race) == 0)};
    for (int32_t cue = 0; cue < RIVAL_CUES; cue++) {
      step->cases[cue] = (uint8_t)cases[cue];
    }
    served |= progress;
  }
}

void rival_model_init(RivalModel *model) {
  *model = (RivalModel){.preferred = {MOVE_RIGHT, MOVE_LEFT, MOVE_DOWN, MOVE_UP, MOVE_WAIT}};
  for (int32_t contest = 0; contest < 3 * 3; contest++) {
    const bool concedes = contest / 3 == BEHIND && contest % 3 != BEHIND;
    for (int32_t progress = 1; progress < 4; progress++) {
      model->weights[CUE_CONTEST][contest * 4 + progress] = 2 + (float)(progress >> concedes & 1);
    }
  }
}

// Leaves each step's odds against the likeliest, and returns that one. (1 + x/16)^-16 stands in for
// exp(-x): it is the same with every C library, so that matches and training are repeatable.
static int32_t weigh(const RivalModel *model, const SafeSteps *steps, float odds[MOVE_COUNT]) {
  int32_t best = 0;
  float highest = -INFINITY;
  for (int32_t i = 0; i < steps->count; i++) {
    float score = 0;
#pragma GCC unroll 11
    for (int32_t cue = 0; cue < RIVAL_CUES; cue++) {
      score += model->weights[cue][steps->at[i].cases[cue]];
    }
    odds[i] = score;
    best = score > highest ? i : best;
    highest = MAX(highest, score);
  }
  for (int32_t i = 0; i < steps->count; i++) {
    const float root = 1 / (1 + (highest - odds[i]) / 16), fourth = root * root * (root * root);
    odds[i] = fourth * fourth * (fourth * fourth);
  }
  return best;
}

static void normalise(float *shares, int32_t count) {
  float total = 0;
  for (int32_t i = 0; i < count; i++) {
    total += shares[i];
  }
  for (int32_t i = 0; i < count; i++) {
    shares[i] /= total;
  }
}

// One step of AdaGrad.
static void nudge(RivalModel *model, int32_t cue, int32_t which, float slope) {
  float *evidence = &model->evidence[cue][which];
  *evidence = MIN(*evidence + slope * slope, MOST_EVIDENCE);
  model->weights[cue][which] += learning_rates[cue] * slope / sqrtf(FIRST_EVIDENCE + *evidence);
}

static void fit(RivalModel *model, const SafeSteps *steps, const SafeStep *chosen) {
  float chances[MOVE_COUNT];
  weigh(model, steps, chances);
  normalise(chances, steps->count);
  for (int32_t i = 0; i < steps->count; i++) {
    for (int32_t cue = 0; cue < RIVAL_CUES; cue++) {
      if (steps->at[i].cases[cue] != chosen->cases[cue]) {
        nudge(model, cue, chosen->cases[cue], chances[i]);
        nudge(model, cue, steps->at[i].cases[cue], -chances[i]);
      }
    }
  }
}

// Puts the chosen move before all that would have served as well.
static void promote(Move preferred[MOVE_COUNT], const SafeSteps *steps, const SafeStep *chosen) {
  const SafeStep *passed = steps->at;
  while (!serves_as_well(passed, chosen)) {
    passed++;
  }
  int32_t first = 0, place = 0;
  for (int32_t i = 0; i < MOVE_COUNT; i++) {
    first = preferred[i] == passed->move ? i : first;
    place = preferred[i] == chosen->move ? i : place;
  }
  memmove(&preferred[first + 1], &preferred[first], (size_t)(place - first) * sizeof(Move));
  preferred[first] = chosen->move;
}

// A step that serves both coins shows no change of mind.
static RivalStep step_of(const Race *race, const SafeStep *step) {
  const int32_t near = nearer_coin(race->theirs);
  const int32_t kept = race->heading < SAWS_COINS ? race->heading : HEADING_UNKNOWN;
  const int32_t headings[] = {HEADING_NEITHER, near, 1 - near, kept};
  return (RivalStep){step->tile, (uint8_t)headings[step->progress]};
}

int32_t rival_learn(RivalModel *model, Timetable *timetable, const Race *race, int32_t tile) {
  SafeSteps steps;
  list_safe_steps(model, timetable, race, &steps);
  describe(timetable, race, &steps);
  for (const SafeStep *step = steps.at; step < steps.at + steps.count; step++) {
    if (step->tile == tile) {
      fit(model, &steps, step);
      if (step->progress != 0) {
        promote(model->preferred, &steps, step);
      }
      return step_of(race, step).heading;
    }
  }
  return HEADING_UNKNOWN;
}

void rival_forecast(const RivalModel *model, Timetable *timetable, const Race *race, float doubt,
                    Forecast *forecast) {
  SafeSteps steps;
  list_safe_steps(model, timetable, race, &steps);
  *forecast = (Forecast){1, {{(uint8_t)race->rival, HEADING_NEITHER}}, {1}};
  if (steps.count <= 1) {
    forecast->steps[0] = steps.count == 1 ? step_of(race, steps.at) : forecast->steps[0];
    return;
  }
  describe(timetable, race, &steps);
  float odds[MOVE_COUNT];
  const int32_t best = weigh(model, &steps, odds);
  forecast->steps[0] = step_of(race, &steps.at[best]);
  for (int32_t i = 0; i < steps.count; i++) {
    if (i != best && odds[i] > doubt) {
      forecast->steps[forecast->count] = step_of(race, &steps.at[i]);
      forecast->chances[forecast->count++] = odds[i];
    }
  }
  normalise(forecast->chances, forecast->count);
}

RivalStep rival_likeliest_step(const RivalModel *model, Timetable *timetable, const Race *race) {
  Forecast forecast;
  rival_forecast(model, timetable, race, 1, &forecast);
  return forecast.steps[0];
}
