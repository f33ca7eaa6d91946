// A lull is worth what the search makes of the position once the new coin has appeared. Each round
// plays many matches on one map, so that they share a timetable, then fits the judge to recent
// lulls with Adam. The judge that plays is a running average of the one that is fitted.
#include "play/saws/strategy/training.h"

#include "base/deadline.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "play/saws/baseline.h"
#include "play/saws/referee.h"
#include "play/saws/strategy/strategy.h"

#include <math.h>

enum {
  ROUND_MATCHES = 32,
  KEPT_LESSONS = 400000,
  BATCH = 64,
  REPEATS = 4,
  AVERAGED_BATCHES = 10000,
  EXPLORATION_TICKS = 60
};
// Late ticks are slow to search and hold few coins, so most rounds stop early.
enum { SHORT_ROUND_TICKS = 1500, LONG_ROUND_TICKS = 2700, LONG_ROUND_PERIOD = 6 };
#define LEARNING_RATE 0.0005F
#define DISCOUNT 0.98F // keeps values from drifting
#define LARGEST_TARGET 5.0F

typedef struct {
  Outlook outlook;
  float target;
} Lesson;

typedef union {
  Judge judge;
  float at[JUDGE_WEIGHTS];
} Weights;

typedef struct {
  Weights fitted, average, momentum, variance;
  Random random;
  int64_t lesson_count;
  Lesson lessons[KEPT_LESSONS]; // a ring
} Trainer;

// The learner is on side 0.
typedef struct {
  Game game;
  Strategy *strategies[SAWS_SIDES]; // the second is NULL against a baseline
  Baseline baseline;
  int32_t kept_coin; // the one that stayed in the last tick; -1 if both did
} Sparring;

static void add_lesson(Trainer *trainer, const Sparring *sparring, float value) {
  const Frame *frame = &sparring->game.frame;
  const Stakes *stakes = strategy_stakes(sparring->strategies[0]);
  const Lull lull = {frame->tick, saws_tile(frame->units[0].at), saws_tile(frame->units[1].at),
                     saws_tile(frame->coins[sparring->kept_coin])};
  Lesson *lesson = &trainer->lessons[trainer->lesson_count++ % KEPT_LESSONS];
  const float hunger = stakes_of_lull(stakes, lull, stakes->my_last_meal - frame->tick,
                                      stakes->their_last_meal - frame->tick, &lesson->outlook);
  lesson->target = DISCOUNT * fmaxf(-LARGEST_TARGET, fminf(value - hunger, LARGEST_TARGET));
}

// Now and then the learner strays, to see positions that it would not choose.
static Move learner_move(Trainer *trainer, Sparring *sparring, Timetable *timetable) {
  const Frame *frame = &sparring->game.frame;
  const Order order = strategy_decide(sparring->strategies[0], frame, false);
  if (sparring->kept_coin >= 0) {
    add_lesson(trainer, sparring, order.value);
  }
  const MoveSet safe = timetable_safe_moves(timetable, frame->tick, saws_tile(frame->units[0].at));
  const int32_t stray = random_below(&trainer->random, MOVE_COUNT * EXPLORATION_TICKS);
  return (Move)(stray < MOVE_COUNT && move_set_has(safe, stray) ? stray
                                                                : first_move(order.openings));
}

static void spar(Trainer *trainer, Sparring *sparring, Timetable *timetable) {
  const Frame before = sparring->game.frame;
  if (before.units[0].lives == 0 || before.units[1].lives == 0) {
    return;
  }
  Step steps[SAWS_SIDES] = {0};
  if (before.tick >= 0) {
    Strategy *rival = sparring->strategies[1];
    steps[0] = step_with(steps[0], learner_move(trainer, sparring, timetable));
    steps[1] = step_with(steps[1],
                         rival ? (Move)first_move(strategy_decide(rival, &before, false).openings)
                               : baseline_move(&sparring->baseline, timetable, &before, 1));
  }
  game_advance(&sparring->game, steps);
  // If both were taken, either new coin serves as the one that is known.
  const Point *coins = sparring->game.frame.coins;
  sparring->kept_coin = !same_point(coins[0], before.coins[0])   ? 1
                        : !same_point(coins[1], before.coins[1]) ? 0
                                                                 : -1;
}

// Most matches are against the first style, which is the strongest and the quickest to search.
static void play_round(Trainer *trainer, int64_t seed, int32_t round, size_t count) {
  enum { STYLES_THAT_RACE = 4 };
  const int32_t ticks = round % LONG_ROUND_PERIOD == 0 ? LONG_ROUND_TICKS : SHORT_ROUND_TICKS;
  const bool self_play = round % LONG_ROUND_PERIOD == LONG_ROUND_PERIOD / 2;
  const Game game = game_start(seed);
  Timetable *timetable = timetable_new(game.floor);
  Sparring sparrings[ROUND_MATCHES];
  for (size_t i = 0; i < count; i++) {
    const Judge *judge = &trainer->average.judge;
    const Style *style = style_at(i < STYLES_THAT_RACE ? i : 0);
    sparrings[i] = (Sparring){game,
                              {strategy_new(timetable, judge, 0),
                               self_play && i == 0 ? strategy_new(timetable, judge, 1) : NULL},
                              baseline_new(style, random_next(&trainer->random)),
                              -1};
    sparrings[i].game.random = java_random((int64_t)(random_next(&trainer->random) >> 1));
  }
  // A stretch of each match at a time, which the timetable holds at once.
  for (int32_t first = 0; first < ticks; first += TIMETABLE_BLOCK) {
    for (size_t i = 0; i < count; i++) {
      for (int32_t tick = 0; tick < TIMETABLE_BLOCK; tick++) {
        spar(trainer, &sparrings[i], timetable);
      }
    }
  }
  for (size_t i = 0; i < count; i++) {
    strategy_free(sparrings[i].strategies[0]);
    strategy_free(sparrings[i].strategies[1]);
  }
  memory_free(timetable);
}

// Adds the gradient of half the squared error, and returns the squared error.
static float add_gradient(const Judge *judge, const Lesson *lesson, Judge *restrict gradient) {
  float hidden[JUDGE_UNITS], blame[JUDGE_UNITS];
  const float miss = judge_value(judge, &lesson->outlook, hidden) - lesson->target;
  for (int32_t unit = 0; unit < JUDGE_UNITS; unit++) {
    blame[unit] = hidden[unit] > 0 ? miss * judge->output[unit] : 0;
    gradient->output[unit] += miss * hidden[unit];
    gradient->bias[unit] += blame[unit];
  }
  for (int32_t measure = 0; measure < OUTLOOK_MEASURES; measure++) {
    for (int32_t unit = 0; unit < JUDGE_UNITS; unit++) {
      gradient->input[measure][unit] += blame[unit] * lesson->outlook.measures[measure];
    }
  }
  return miss * miss;
}

// The average moves by that share of the way to the fitted judge. Returns the batch's mean squared
// error.
static float fit_batch(Trainer *trainer, float rate, float share) {
  const int32_t kept = (int32_t)MIN(trainer->lesson_count, KEPT_LESSONS);
  Weights gradient = {.at = {0}};
  float loss = 0;
  for (int32_t i = 0; i < BATCH; i++) {
    const Lesson *lesson = &trainer->lessons[random_below(&trainer->random, kept)];
    loss += add_gradient(&trainer->fitted.judge, lesson, &gradient.judge) / BATCH;
  }
  for (int32_t i = 0; i < JUDGE_WEIGHTS; i++) {
    const float slope = gradient.at[i];
    float *momentum = &trainer->momentum.at[i], *variance = &trainer->variance.at[i];
    *momentum += 0.1F * (slope - *momentum);
    *variance += 0.005F * (slope * slope + 1e-6F - *variance);
    trainer->fitted.at[i] -= rate * *momentum / sqrtf(*variance);
    trainer->average.at[i] += share * (trainer->fitted.at[i] - trainer->average.at[i]);
  }
  return loss;
}

void judge_train(Judge *judge, int64_t first_seed, int32_t matches, FILE *log) {
  enum { LOG_PERIOD = 20 };
  const int32_t rounds = (matches + ROUND_MATCHES - 1) / ROUND_MATCHES;
  Trainer *trainer = NEW(Trainer, 1);
  trainer->fitted.judge = trainer->average.judge = *judge;
  trainer->random.state = (uint64_t)first_seed;
  int64_t batches = 0;
  float loss = 0;
  for (int32_t round = 1; round <= rounds && !interrupt_received(); round++) {
    play_round(trainer, first_seed + round - 1, round,
               (size_t)MIN(matches - (round - 1) * ROUND_MATCHES, ROUND_MATCHES));
    const float rate = LEARNING_RATE * (1 - (float)(round - 1) / (float)rounds);
    for (; batches * BATCH < trainer->lesson_count * REPEATS; batches++) {
      const float share = 1 / (float)MIN(batches + 1, AVERAGED_BATCHES);
      loss += share * (fit_batch(trainer, rate, share) - loss);
    }
    if (log && round % LOG_PERIOD == 0) {
      fprintf(log, "round %d of %d: %lld lulls, mean squared error %.3f\n", round, rounds,
              (long long)trainer->lesson_count, (double)loss);
    }
  }
  *judge = trainer->average.judge;
  memory_free(trainer);
}
