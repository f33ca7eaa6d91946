// Expectimax over both players' places, tick by tick, until someone takes a coin. The bot tries all
// its safe moves, and steps into a saw where that is a short cut; the rival moves as its habits
// suggest; the stakes value the end. Contesting or conceding a coin, waiting beside one, and taking
// up a post for the next are not rules here, but lines that this search finds.
// Values are remembered by state, and stay good for as long as the rival moves as expected.
#include "play/saws/strategy/strategy.h"

#include "core/memory.h"
#include "play/saws/strategy/habits.h"
#include "play/saws/strategy/stakes.h"

#include <math.h>
#include <string.h>

enum {
  WIDE_STATES = 20000, // after this many, only the fastest way to a coin is followed
  HURRIED_STATES = 300,
  MAX_STATES = 60000,
  MAX_DEPTH = TIMETABLE_SPAN - FAR_ARRIVAL - 2,
  DOUBTING_TICKS = 3, // how far ahead the rival's less likely aims are followed too
};
#define DOUBT 0.15F
#define TOLERANCE 0.001F

typedef struct {
  int32_t tick;
  uint8_t me, rival;
  uint8_t hits; // lives spent on the way
} State;

// The value of a state. Those of one tick and one tile of the bot are chained.
typedef struct {
  uint16_t next;
  uint8_t rival, hits;
  float value;
} Memo;

struct Strategy {
  Timetable *timetable;
  int32_t side;
  Habits habits;
  Stakes stakes;
  Race race;        // as of the last decision
  int32_t expected; // the rival's next tile
  // The search in hand.
  int32_t revision, first_tick, horizon, depth, states, wide_states;
  uint16_t chains[MAX_DEPTH][SAWS_TILES]; // 0 ends a chain
  Memo memos[MAX_STATES + 1];
};

Strategy *strategy_new(Timetable *timetable, const Judge *judge, int32_t side) {
  Strategy *strategy = NEW(Strategy, 1);
  strategy->timetable = timetable;
  strategy->side = side;
  strategy->habits = habits_unknown();
  strategy->race.tick = INT32_MIN;
  stakes_init(&strategy->stakes, timetable, judge);
  return strategy;
}

void strategy_free(Strategy *strategy) {
  free(strategy);
}

static Race race_at(const Strategy *strategy, State state) {
  const int32_t *coins = strategy->race.coins;
  return (Race){
      .tick = state.tick, .me = state.me, .rival = state.rival, .coins = {coins[0], coins[1]}};
}

static bool on_coin(const Race *race, int32_t tile) {
  return tile == race->coins[0] || tile == race->coins[1];
}

// The moves into a saw, or into a trap, that reach a coin sooner than any safe move.
static MoveSet short_cuts(const Strategy *strategy, const Race *race, int32_t lives, MoveSet safe) {
  const Sheet *later = timetable_at(strategy->timetable, race->tick + 1);
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = strategy->timetable->next[race->me][move];
    if (tile == NO_TILE || move_set_has(safe, move)) {
      continue;
    }
    const uint8_t *arrival = later->arrival[tile];
    bool pays = false;
    for (int32_t coin = 0; coin < SAWS_COINS; coin++) {
      const bool there = tile == race->coins[coin];
      const int32_t ticks = there ? 1 : arrival[race->coins[coin]] + 1;
      const int32_t needed = MIN(race->theirs[coin], strategy->stakes.my_last_meal - race->tick);
      const bool decides =
          ticks <= needed && race->mine[coin] >= needed && ticks < race->mine[coin];
      pays |= (decides || ticks + 30 < race->mine[coin]) && (there || later->saws[tile] < lives);
    }
    moves |= (MoveSet)(pays || safe == 0) << move;
  }
  return moves;
}

static MoveSet first_move_towards(const Strategy *strategy, const Race *race, int32_t coin) {
  const MoveSet moves =
      timetable_moves_towards(strategy->timetable, race->tick, race->me, race->coins[coin]);
  return moves & -moves;
}

static MoveSet moves_to_try(const Strategy *strategy, const Race *race, int32_t hits) {
  if (race->tick >= strategy->horizon || strategy->states > strategy->wide_states) {
    return first_move_towards(strategy, race, nearer_coin(race->mine));
  }
  const MoveSet safe = timetable_safe_moves(strategy->timetable, race->tick, race->me);
  if (safe != 0 && strategy->stakes.life_cost > 2.6F) {
    return safe;
  }
  const MoveSet risky = short_cuts(strategy, race, strategy->stakes.lives - hits, safe);
  if (hits > 0) {
    return risky | first_move_towards(strategy, race, 0) | first_move_towards(strategy, race, 1);
  }
  return risky | safe;
}

static inline float state_value(Strategy *strategy, State state);

static State state_after(const Strategy *strategy, State state, int32_t move, int32_t rival) {
  const uint8_t me = strategy->timetable->next[state.me][move];
  const int32_t hits = state.hits + timetable_at(strategy->timetable, state.tick + 1)->saws[me];
  return (State){state.tick + 1, me, (uint8_t)rival, (uint8_t)MIN(hits, SAWS_LIVES)};
}

typedef struct {
  MoveSet tried;
  float values[MOVE_COUNT]; // of those tried
  int32_t rival;            // its likeliest next tile
} Choice;

// Tries the given moves and those worth trying, and returns the best value, if any, or -INFINITY.
static float weigh_moves(Strategy *strategy, State state, MoveSet moves, Choice *choice) {
  const Stakes *stakes = &strategy->stakes;
  Race race = race_at(strategy, state);
  race_measure(&race, strategy->timetable);
  const float doubt = state.tick < strategy->race.tick + DOUBTING_TICKS ? DOUBT : 1;
  Guess guess;
  habits_guess(&strategy->habits, strategy->timetable, &race, doubt, &guess);
  choice->rival = guess.tiles[0];
  choice->tried = moves | moves_to_try(strategy, &race, state.hits);
  float best = -INFINITY;
  for (MoveSet left = choice->tried; left != 0; left &= left - 1) {
    const int32_t move = __builtin_ctz(left);
    float value = -stakes->tick_cost;
    for (int32_t i = 0; i < guess.count; i++) {
      const State next = state_after(strategy, state, move, guess.tiles[i]);
      const float spent = (float)(next.hits - state.hits) * stakes->life_cost;
      value += guess.chances[i] * (state_value(strategy, next) - spent);
    }
    choice->values[move] = value;
    best = MAX(best, value);
  }
  return best;
}

static MoveSet moves_worth(const Choice *choice, float least) {
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    moves |= (MoveSet)(move_set_has(choice->tried, move) && choice->values[move] >= least) << move;
  }
  return moves;
}

static bool is_dead(const Strategy *strategy, State state) {
  return state.hits >= strategy->stakes.lives || state.tick > strategy->stakes.my_last_meal;
}

static bool ends_line(const Strategy *strategy, State state) {
  return is_dead(strategy, state) || on_coin(&strategy->race, state.me) ||
         on_coin(&strategy->race, state.rival);
}

__attribute__((noinline)) static float work_out(Strategy *strategy, State state) {
  const Race race = race_at(strategy, state);
  if (is_dead(strategy, state)) {
    // Lives are worth nothing to the starving, so those spent are not held against the line.
    return (float)on_coin(&race, state.me) - DEATH_COST -
           (float)(strategy->stakes.lives - state.hits) * strategy->stakes.life_cost;
  }
  if (ends_line(strategy, state)) {
    return stakes_after_coin(&strategy->stakes, &race);
  }
  Choice choice;
  const float best = weigh_moves(strategy, state, 0, &choice);
  return MAX(best, -DEATH_COST - SAWS_LIVES * strategy->stakes.life_cost);
}

static inline float state_value(Strategy *strategy, State state) {
  const int32_t depth = state.tick - strategy->first_tick;
  if (depth >= MAX_DEPTH) {
    return -DEATH_COST;
  }
  uint16_t *chain = &strategy->chains[depth][state.me];
  for (int32_t i = *chain; i != 0; i = strategy->memos[i].next) {
    if (strategy->memos[i].rival == state.rival && strategy->memos[i].hits == state.hits) {
      return strategy->memos[i].value;
    }
  }
  if (strategy->states == MAX_STATES) {
    return -DEATH_COST;
  }
  Memo *memo = &strategy->memos[++strategy->states];
  *memo = (Memo){.next = *chain, .rival = state.rival, .hits = state.hits};
  *chain = (uint16_t)strategy->states;
  strategy->depth = MAX(strategy->depth, depth);
  memo->value = work_out(strategy, state);
  return memo->value;
}

static void begin_search(Strategy *strategy, const Frame *frame) {
  const Race *race = &strategy->race;
  const int32_t *mine = race->mine, *theirs = race->theirs;
  const int32_t first_coin = MIN(MIN(mine[0], mine[1]), MIN(theirs[0], theirs[1]));
  const int32_t both_coins = MIN(MAX(mine[0], mine[1]), MAX(theirs[0], theirs[1]));
  stakes_update(&strategy->stakes, frame, strategy->side);
  memset(strategy->chains, 0, (size_t)(strategy->depth + 1) * sizeof(strategy->chains[0]));
  strategy->states = strategy->depth = 0;
  strategy->revision = strategy->timetable->revision;
  strategy->first_tick = race->tick;
  strategy->horizon = race->tick + MIN(both_coins + 4, first_coin + 24);
}

// Takes in the new frame, and says whether the search in hand foresaw it.
static bool observe(Strategy *strategy, const Frame *frame) {
  const Race before = strategy->race;
  const Race race = strategy->race = race_of(frame, strategy->side, strategy->timetable);
  if (race.tick != before.tick + 1 || strategy->revision != strategy->timetable->revision) {
    return false;
  }
  if (before.rival != NO_TILE && race.rival != NO_TILE) {
    habits_learn(&strategy->habits, strategy->timetable, &before, race.rival);
  }
  return race.rival == strategy->expected && race.tick < strategy->horizon &&
         memcmp(race.coins, before.coins, sizeof(race.coins)) == 0 &&
         frame->units[strategy->side].lives == strategy->stakes.lives;
}

Order strategy_decide(Strategy *strategy, const Frame *frame, bool hurry) {
  strategy->wide_states = hurry ? HURRIED_STATES : WIDE_STATES;
  if (!observe(strategy, frame)) {
    begin_search(strategy, frame);
  }
  const Race *race = &strategy->race;
  State state = {race->tick, (uint8_t)race->me, (uint8_t)race->rival, 0};
  const MoveSet safe = timetable_safe_moves(strategy->timetable, race->tick, race->me);
  Choice choice;
  float best = weigh_moves(strategy, state, safe, &choice);
  strategy->expected = choice.rival;
  if (choice.tried == 0) {
    return (Order){.tile = race->me, .ticks = 1, .openings = 1U << MOVE_WAIT};
  }
  Order order = {.openings = moves_worth(&choice, best - TOLERANCE), .value = best};
  while (choice.tried != 0) {
    state = state_after(strategy, state, __builtin_ctz(moves_worth(&choice, best)), choice.rival);
    order.tile = state.me;
    if (++order.ticks == ORDER_MAX_TICKS || state.hits > 0 || ends_line(strategy, state)) {
      break;
    }
    best = weigh_moves(strategy, state, 0, &choice);
  }
  return order;
}
