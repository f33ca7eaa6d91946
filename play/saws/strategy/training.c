// A lull is worth what the search makes of the position once the new coin has appeared, less the
// mean gain from one lull to the next (differential temporal-difference learning). Each round
// plays many matches on one map, so that they share a timetable, then fits the network to recent
// lulls with Adam. The network that plays is a running average of the one that is fitted.
#include "play/saws/strategy/training.h"

#include "base/deadline.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "play/saws/baseline.h"
#include "play/saws/referee.h"
#include "play/saws/strategy/strategy.h"

#include <math.h>

enum {
  ROUND_MATCHES = 16,
  KEPT_LESSONS = 400000,
  BATCH = 64,
  REPEATS = 8,
  AVERAGED_BATCHES = 2000,
  EXPLORATION_TICKS = 60
};
// Late ticks are slow to search and hold few coins, so most rounds stop early.
enum { SHORT_ROUND_TICKS = 1500, LONG_ROUND_TICKS = 2600, LONG_ROUND_PERIOD = 3 };
#define LEARNING_RATE 0.001F
#define DISCOUNT 0.95F // keeps values from drifting
#define MEAN_TARGET_LESSONS 2000
#define LUCK_RATE 0.0003F
#define LARGEST_TARGET 5.0F
#define FIRST_WEIGHT_RANGE 0.3F
#define TRAINING_EFFORT ((StrategyEffort){.states = 20000})

typedef struct {
  Features features;
  float target;
} Lesson;

typedef union {
  EvaluationNetwork network;
  float at[EVALUATION_WEIGHTS];
} FlatNetwork;

typedef struct {
  FlatNetwork fitted, average, momentum, variance;
  Random random;
  float mean_target;
  float luck_weights[FEATURE_COUNT];
  int64_t lesson_count;
  Lesson lessons[KEPT_LESSONS]; // a ring
} Trainer;

// The learner is on side 0.
typedef struct {
  SawsGame game;
  Strategy *strategy;
  Baseline baseline;
  int32_t kept_coin; // the one that stayed in the last tick; -1 if both did
} Sparring;

// Most of a target's variance is the luck of where the coin fell. A control variate takes that out:
// any weighted sum of how the features then differ from their means has mean 0. The weights are
// fitted on the way, by least mean squares.
static float without_luck(Trainer *trainer, const Features *mean, const Features *given,
                          float target) {
  for (int32_t i = 0; i < FEATURE_COUNT; i++) {
    target -= trainer->luck_weights[i] * (given->at[i] - mean->at[i]);
  }
  for (int32_t i = 0; i < FEATURE_COUNT; i++) {
    trainer->luck_weights[i] += LUCK_RATE * target * (given->at[i] - mean->at[i]);
  }
  return target;
}

static void add_lesson(Trainer *trainer, const Sparring *sparring, float value) {
  const Frame *frame = &sparring->game.frame;
  const Utility *utility = strategy_utility(sparring->strategy);
  const Lull lull = {frame->tick, saws_tile(frame->units[0].at), saws_tile(frame->units[1].at),
                     saws_tile(frame->coins[sparring->kept_coin])};
  Lesson *lesson = &trainer->lessons[trainer->lesson_count++ % KEPT_LESSONS];
  lesson->features = features_of(&utility->spawns, utility->timetable, lull, utility->pace);
  const float hunger = utility_of_hunger(utility, lull, 0, frame_last_meal(frame, 0) - frame->tick,
                                         frame_last_meal(frame, 1) - frame->tick);
  const float target =
      MAX(-LARGEST_TARGET, MIN(value - hunger - trainer->mean_target, LARGEST_TARGET));
  trainer->mean_target += target / MEAN_TARGET_LESSONS;
  const Features given = features_given(&utility->spawns, utility->timetable, lull, utility->pace,
                                        saws_tile(frame->coins[1 - sparring->kept_coin]));
  lesson->target = DISCOUNT * without_luck(trainer, &lesson->features, &given, target);
}

// Now and then the learner strays, to see positions that it would not choose.
static Move learner_move(Trainer *trainer, Sparring *sparring, Timetable *timetable) {
  const Frame *frame = &sparring->game.frame;
  const Order order = strategy_decide(sparring->strategy, frame, TRAINING_EFFORT);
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
    steps[0] = step_with(steps[0], learner_move(trainer, sparring, timetable));
    steps[1] = step_with(steps[1], baseline_move(&sparring->baseline, timetable, &before, 1));
  }
  game_advance(&sparring->game, steps);
  // The network does not see the score, so that must not change what things are worth.
  sparring->game.frame.units[0].points = sparring->game.frame.units[1].points = 0;
  // If both were taken, either new coin serves as the one that is known.
  const Point *coins = sparring->game.frame.coins;
  sparring->kept_coin = !same_point(coins[0], before.coins[0])   ? 1
                        : !same_point(coins[1], before.coins[1]) ? 0
                                                                 : -1;
}

// The rivals keep to one order among equal routes, as each surprise would cost a new search.
static void play_round(Trainer *trainer, int64_t seed, int32_t round, size_t count) {
  static const char *const rivals[] = {"racer",    "spoiler", "tourist", "camper",
                                       "landlord", "greedy",  "tourist", "feinter"};
  const int32_t ticks = round % LONG_ROUND_PERIOD == 0 ? LONG_ROUND_TICKS : SHORT_ROUND_TICKS;
  const SawsGame game = game_start(seed);
  Timetable *timetable = timetable_new(game.floor);
  Sparring sparrings[ROUND_MATCHES];
  for (size_t i = 0; i < count; i++) {
    const Style *style = style_named(rivals[i % COUNT_OF(rivals)]);
    sparrings[i] = (Sparring){game, strategy_new(timetable, &trainer->average.network, 0),
                              baseline_new(style, random_next(&trainer->random)), -1};
    sparrings[i].baseline.fickle = false;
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
    strategy_free(sparrings[i].strategy);
  }
  memory_free(timetable);
}

// Adds the gradient of half the squared error, and returns the squared error.
static float add_gradient(const EvaluationNetwork *network, const Lesson *lesson,
                          EvaluationNetwork *restrict gradient) {
  float hidden[HIDDEN_UNITS], blame[HIDDEN_UNITS];
  const float miss = evaluation_value(network, &lesson->features, hidden) - lesson->target;
  for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
    blame[unit] = hidden[unit] > 0 ? miss * network->output[unit] : 0;
    gradient->output[unit] += miss * hidden[unit];
    gradient->bias[unit] += blame[unit];
  }
  for (int32_t feature = 0; feature < FEATURE_COUNT; feature++) {
    for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
      gradient->input[feature][unit] += blame[unit] * lesson->features.at[feature];
    }
  }
  return miss * miss;
}

// The average moves by that share of the way to the fitted network. Returns the batch's mean
// squared error.
static float fit_batch(Trainer *trainer, float rate, float share) {
  const int32_t kept = (int32_t)MIN(trainer->lesson_count, KEPT_LESSONS);
  FlatNetwork gradient = {.at = {0}};
  float loss = 0;
  for (int32_t i = 0; i < BATCH; i++) {
    const Lesson *lesson = &trainer->lessons[random_below(&trainer->random, kept)];
    loss += add_gradient(&trainer->fitted.network, lesson, &gradient.network) / BATCH;
  }
  for (int32_t i = 0; i < EVALUATION_WEIGHTS; i++) {
    const float slope = gradient.at[i];
    float *momentum = &trainer->momentum.at[i], *variance = &trainer->variance.at[i];
    *momentum += 0.1F * (slope - *momentum);
    *variance += 0.005F * (slope * slope + 1e-6F - *variance);
    trainer->fitted.at[i] -= rate * *momentum / sqrtf(*variance);
    trainer->average.at[i] += share * (trainer->fitted.at[i] - trainer->average.at[i]);
  }
  return loss;
}

void evaluation_randomise(EvaluationNetwork *network, int64_t seed) {
  Random random = {(uint64_t)seed};
  *network = (EvaluationNetwork){0}; // with no output weights, it values every lull at 0
  for (int32_t feature = 0; feature < FEATURE_COUNT; feature++) {
    for (int32_t unit = 0; unit < HIDDEN_UNITS; unit++) {
      network->input[feature][unit] = FIRST_WEIGHT_RANGE * ((float)random_unit(&random) - 0.5F);
    }
  }
}

void evaluation_train(EvaluationNetwork *network, int64_t first_seed, int32_t matches, FILE *log) {
  enum { LOG_PERIOD = 20 };
  const int32_t rounds = (matches + ROUND_MATCHES - 1) / ROUND_MATCHES;
  Trainer *trainer = NEW(Trainer, 1);
  trainer->fitted.network = trainer->average.network = *network;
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
  *network = trainer->average.network;
  memory_free(trainer);
}
