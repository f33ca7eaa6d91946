// Multinomial logistic regression, fitted online. An aim's score is the sum of one weight for each
// cue. Aims are not seen, so a step counts for each aim by how well that explains it. The weights
// move by the error of the forecast: a rival that changes its ways is followed in a few ticks.
#include "play/saws/strategy/rival_model.h"

#include <math.h>
#include <string.h>

#define LEARNING_RATE 0.15F
#define DOUBT 0.15F       // the least chance of an aim that is worth following
#define STRAY_CHANCE 0.1F // that a waiting rival happens to make a given step towards a coin

enum { BEHIND, LEVEL, AHEAD, STANDINGS };

static int32_t standing(int32_t arrival, int32_t other) {
  return LEVEL + (arrival < other) - (arrival > other);
}

static int32_t clamped(int32_t value, int32_t most) {
  return MAX(0, MIN(value, most));
}

typedef struct {
  int32_t cases[RIVAL_CUES];
} Cues;

// All from the rival's side.
static Cues cues_of(const Race *race) {
  const int32_t *mine = race->mine, *theirs = race->theirs;
  const int32_t near = nearer_coin(theirs), far = 1 - near;
  const int32_t contest = standing(theirs[near], mine[near]) +
                          STANDINGS * standing(theirs[far], mine[far]) +
                          STANDINGS * STANDINGS * standing(mine[near], mine[far]) +
                          STANDINGS * STANDINGS * STANDINGS * (theirs[near] == theirs[far]);
  const int32_t last_aim = race->heading < SAWS_COINS ? race->heading ^ near : race->heading;
  const int32_t distance = clamped(theirs[near] - 1, 3);
  const int32_t slack = clamped(mine[near] - theirs[near] + 1, 5);
  const int32_t better_fed = race->their_last_meal > race->my_last_meal;
  const int32_t hunger = clamped((race->their_last_meal - race->tick) / 25, 7);
  const int32_t detour = clamped((theirs[far] - theirs[near] + 1) / 2, 5);
  const int32_t beside = distance == 0 && slack > 2;
  return (Cues){{contest, contest * HEADINGS + last_aim,
                 ((slack * 4 + distance) * 2 + better_fed) * 2 + (race->lead < 0),
                 ((last_aim * 2 + (race_age(race) == 0)) * 2 + beside) * 2 + better_fed,
                 ((hunger * 2 + beside) * 2 + better_fed) * STANDINGS + contest % STANDINGS,
                 detour * STANDINGS * STANDINGS + contest % (STANDINGS * STANDINGS)}};
}

void rival_model_init(RivalModel *model) {
  *model = (RivalModel){.preferred = {MOVE_RIGHT, MOVE_LEFT, MOVE_DOWN, MOVE_UP, MOVE_WAIT}};
  for (int32_t contest = 0; contest < CUE_CASES; contest++) {
    const bool concedes =
        contest % STANDINGS == BEHIND && contest / (STANDINGS * STANDINGS) % STANDINGS != BEHIND;
    model->weights[0][contest][concedes ? AIM_FARTHER : AIM_NEARER] = 1.5F;
    model->weights[0][contest][AIM_NEITHER] = -1.5F;
  }
}

static void score_aims(const RivalModel *model, const Cues *cues, float scores[AIM_COUNT]) {
  for (int32_t aim = 0; aim < AIM_COUNT; aim++) {
    scores[aim] = 0;
    for (int32_t cue = 0; cue < RIVAL_CUES; cue++) {
      scores[aim] += model->weights[cue][cues->cases[cue]][aim];
    }
  }
}

static int32_t likeliest(const float scores[AIM_COUNT]) {
  const int32_t coin = scores[AIM_FARTHER] > scores[AIM_NEARER] ? AIM_FARTHER : AIM_NEARER;
  return scores[AIM_NEITHER] > scores[coin] ? AIM_NEITHER : coin;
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

// The softmax of the scores. (1 + x/8)^-8 stands in for exp(-x): it is the same with every C
// library, so that matches and training are repeatable, and it never rounds to 0.
static void aim_chances(const RivalModel *model, const Cues *cues, float chances[AIM_COUNT]) {
  score_aims(model, cues, chances);
  const float best = chances[likeliest(chances)];
  for (int32_t aim = 0; aim < AIM_COUNT; aim++) {
    const float root = 1 / (1 + (best - chances[aim]) / 8), fourth = root * root * root * root;
    chances[aim] = fourth * fourth;
  }
  normalise(chances, AIM_COUNT);
}

static int32_t heading_for(const Race *race, int32_t aim) {
  return aim == AIM_NEITHER ? HEADING_NEITHER : nearer_coin(race->theirs) ^ aim;
}

static MoveSet moves_for(Timetable *timetable, const Race *race, int32_t aim) {
  if (aim == AIM_NEITHER || race->rival == NO_TILE) {
    return 0;
  }
  const int32_t coin = race->coins[heading_for(race, aim)];
  return timetable_moves_towards(timetable, race->tick, race->rival, coin);
}

// Puts the move before all that it was preferred to.
static void promote(Move preferred[MOVE_COUNT], Move move, MoveSet over) {
  int32_t first = 0;
  while (!move_set_has(over, (int32_t)preferred[first])) {
    first++;
  }
  int32_t place = first;
  while (preferred[place] != move) {
    place++;
  }
  memmove(&preferred[first + 1], &preferred[first], (size_t)(place - first) * sizeof(Move));
  preferred[first] = move;
}

int32_t rival_learn(RivalModel *model, Timetable *timetable, const Race *race, int32_t tile) {
  const Move move = move_between(saws_point(race->rival), saws_point(tile));
  if (move == MOVE_COUNT || race->theirs[nearer_coin(race->theirs)] == NO_ARRIVAL) {
    return HEADING_UNKNOWN;
  }
  const Cues cues = cues_of(race);
  float before[AIM_COUNT], after[AIM_COUNT];
  aim_chances(model, &cues, before);
  for (int32_t aim = 0; aim < AIM_NEITHER; aim++) {
    after[aim] = move_set_has(moves_for(timetable, race, aim), (int32_t)move) ? before[aim] : 0;
  }
  after[AIM_NEITHER] = before[AIM_NEITHER] * STRAY_CHANCE;
  normalise(after, AIM_COUNT);
  for (int32_t cue = 0; cue < RIVAL_CUES; cue++) {
    for (int32_t aim = 0; aim < AIM_COUNT; aim++) {
      model->weights[cue][cues.cases[cue]][aim] += LEARNING_RATE * (after[aim] - before[aim]);
    }
  }
  const int32_t aim = likeliest(after);
  if (aim != AIM_NEITHER) {
    promote(model->preferred, move, moves_for(timetable, race, aim));
  }
  return heading_for(race, aim);
}

static RivalStep step_for(const RivalModel *model, Timetable *timetable, const Race *race,
                          int32_t aim) {
  const MoveSet moves = moves_for(timetable, race, aim);
  for (int32_t i = 0; moves != 0 && i < MOVE_COUNT; i++) {
    if (move_set_has(moves, (int32_t)model->preferred[i])) {
      return (RivalStep){timetable->next[race->rival][model->preferred[i]],
                         (uint8_t)heading_for(race, aim)};
    }
  }
  return (RivalStep){(uint8_t)race->rival, HEADING_NEITHER};
}

RivalStep rival_likeliest_step(const RivalModel *model, Timetable *timetable, const Race *race) {
  const Cues cues = cues_of(race);
  float scores[AIM_COUNT];
  score_aims(model, &cues, scores);
  return step_for(model, timetable, race, likeliest(scores));
}

void rival_forecast(const RivalModel *model, Timetable *timetable, const Race *race,
                    Forecast *forecast) {
  const Cues cues = cues_of(race);
  float chances[AIM_COUNT];
  aim_chances(model, &cues, chances);
  forecast->count = 0;
  for (int32_t i = 0; i < AIM_COUNT; i++) {
    const int32_t aim = (likeliest(chances) + i) % AIM_COUNT;
    if (chances[aim] >= DOUBT) {
      forecast->steps[forecast->count] = step_for(model, timetable, race, aim);
      forecast->chances[forecast->count++] = chances[aim];
    }
  }
  normalise(forecast->chances, forecast->count);
}
