// Expectimax over both players' places, tick by tick, until someone takes a coin. The bot tries all
// its safe moves, and steps into a saw where that decides a race; the rival moves as its model
// suggests; the utility values the end. Contesting or conceding a coin, waiting beside one, and
// taking up a post for the next are not rules here, but lines that this search finds.
#include "play/saws/strategy/expectimax.h"

#include "play/saws/strategy/hunger.h"

#include <math.h>
#include <string.h>

enum {
  // The horizon: this long after either player could be at the farther coin, but no longer than
  // that after one could be at the nearer.
  SLACK_TICKS = 3,
  WAITING_TICKS = 36,
  DOUBTING_TICKS = 2, // further ahead, the rival is taken to do what is likeliest
  SHORT_CUT_TICKS = 30,
};
#define TOLERANCE 0.002F

typedef struct {
  int32_t tick;
  uint8_t me, rival, heading;
  uint8_t hits; // lives spent on the way
} PlayState;

static Race race_at(const Expectimax *search, PlayState state) {
  Race race = search->race;
  race.tick = state.tick;
  race.me = state.me;
  race.rival = state.rival;
  race.heading = state.heading;
  return race;
}

static PlayState state_after(const Expectimax *search, PlayState state, int32_t move,
                             RivalStep rival) {
  Timetable *timetable = search->utility->timetable;
  const uint8_t me = timetable->next[state.me][move];
  const int32_t hits = state.hits + timetable_at(timetable, state.tick + 1)->saws[me];
  return (PlayState){state.tick + 1, me, rival.tile, rival.heading, (uint8_t)MIN(hits, SAWS_LIVES)};
}

// Whether reaching the coin in `ticks`, rather than unhurt, wins it, beats hunger or saves long.
static bool pays(const Race *race, int32_t coin, int32_t ticks) {
  const int32_t unhurt = race->mine[coin];
  const int32_t needed = MIN(race->theirs[coin], race->my_last_meal - race->tick);
  return ticks + (ticks <= needed && needed <= unhurt ? 0 : SHORT_CUT_TICKS) < unhurt;
}

// The unsafe moves that are worth a look. The last life may go only for a coin.
static MoveSet short_cuts(const Utility *utility, const Race *race, int32_t lives, MoveSet safe) {
  const Sheet *later = timetable_at(utility->timetable, race->tick + 1);
  MoveSet moves = 0;
  for (MoveSet left = ALL_MOVES & ~safe; left != 0; left &= left - 1) {
    const int32_t move = first_move(left), tile = utility->timetable->next[race->me][move];
    for (int32_t coin = 0; tile != NO_TILE && coin < SAWS_COINS; coin++) {
      const bool there = tile == race->coins[coin];
      const int32_t ticks = there ? 1 : later->arrival[tile][race->coins[coin]] + 1;
      const bool useful = (there || later->saws[tile] < lives) && pays(race, coin, ticks);
      moves |= (MoveSet)(useful || safe == 0) << move;
    }
  }
  return moves;
}

static MoveSet straight_for(Timetable *timetable, const Race *race, int32_t coin) {
  const MoveSet moves = race_moves_towards(timetable, race, coin);
  return moves & -moves;
}

static MoveSet moves_to_try(const Expectimax *search, const Race *race, int32_t hits) {
  Timetable *timetable = search->utility->timetable;
  const bool at_root = race->tick == search->race.tick;
  if (!at_root && (race->tick >= search->horizon || search->states > search->wide_states)) {
    return straight_for(timetable, race, nearer_coin(race->mine));
  }
  const MoveSet safe = timetable_safe_moves(timetable, race->tick, race->me);
  const MoveSet unsafe = short_cuts(search->utility, race, search->utility->lives - hits, safe);
  const MoveSet moves =
      unsafe |
      (hits == 0 ? safe : straight_for(timetable, race, 0) | straight_for(timetable, race, 1));
  const MoveSet allowed = moves & hunger_allows(timetable, race, search->utility->lives - hits);
  return allowed != 0 ? allowed : moves;
}

static float work_out(Expectimax *search, PlayState state) __attribute__((noinline));

static inline float state_value(Expectimax *search, PlayState state) {
  const int32_t depth = state.tick - search->first_tick;
  if (depth >= EXPECTIMAX_MAX_TICKS) {
    return -search->utility->death_cost;
  }
  uint16_t *chain = &search->chains[depth][state.me];
  for (int32_t i = *chain; i != 0; i = search->memos[i].next) {
    const SolvedState *memo = &search->memos[i];
    if (memo->rival == state.rival && memo->hits == state.hits && memo->heading == state.heading) {
      return memo->value;
    }
  }
  if (search->states == EXPECTIMAX_MAX_STATES) {
    return -search->utility->death_cost;
  }
  SolvedState *memo = &search->memos[++search->states];
  *memo = (SolvedState){
      .next = *chain, .rival = state.rival, .hits = state.hits, .heading = state.heading};
  *chain = (uint16_t)search->states;
  search->depth = MAX(search->depth, depth);
  return memo->value = work_out(search, state);
}

typedef struct {
  MoveSet tried;
  float values[MOVE_COUNT]; // of those tried
  RivalStep rival;          // its likeliest
} MoveValues;

// Tries the moves that are worth it, and returns the best value, or -INFINITY.
static float weigh_moves(Expectimax *search, PlayState state, MoveValues *choice) {
  const Utility *utility = search->utility;
  Race race = race_at(search, state);
  race_measure(&race, utility->timetable);
  Forecast forecast = {.count = 1, .chances = {1}};
  if (state.tick < search->race.tick + DOUBTING_TICKS) {
    rival_forecast(search->model, utility->timetable, &race, &forecast);
  } else {
    forecast.steps[0] = rival_likeliest_step(search->model, utility->timetable, &race);
  }
  choice->rival = forecast.steps[0];
  choice->tried = moves_to_try(search, &race, state.hits);
  float best = -INFINITY;
  for (MoveSet left = choice->tried; left != 0; left &= left - 1) {
    const int32_t move = first_move(left);
    float value = -utility->tick_cost;
    for (int32_t i = 0; i < forecast.count; i++) {
      const PlayState next = state_after(search, state, move, forecast.steps[i]);
      const float spent = (float)(next.hits - state.hits) * utility->life_cost;
      value += forecast.chances[i] * (state_value(search, next) - spent);
    }
    choice->values[move] = value;
    best = MAX(best, value);
  }
  return best;
}

static bool dies(const Expectimax *search, PlayState state) {
  return state.hits >= search->utility->lives || state.tick > search->race.my_last_meal;
}

static bool rival_starves(const Expectimax *search, PlayState state) {
  return state.rival != NO_TILE && state.tick > search->race.their_last_meal;
}

static bool ends_line(const Expectimax *search, PlayState state) {
  return dies(search, state) || rival_starves(search, state) ||
         race_has_coin(&search->race, state.me) || race_has_coin(&search->race, state.rival);
}

// Whether the rival starves, and the bot then either has won or can eat to catch up alone.
static bool outlasts(const Expectimax *search, PlayState state, Race race, int32_t gain) {
  const int32_t lead = search->race.lead + gain;
  if (!rival_starves(search, state) || dies(search, state)) {
    return rival_starves(search, state) && lead > 0;
  }
  race_measure(&race, search->utility->timetable);
  return lead >= 0 || race_has_coin(&race, state.me) ||
         (!race_has_coin(&race, state.rival) &&
          race.tick + race.mine[nearer_coin(race.mine)] <= search->race.my_last_meal);
}

static float work_out(Expectimax *search, PlayState state) {
  const Utility *utility = search->utility;
  // Dying loses the lives that are left, so those spent before make it no worse.
  const float death =
      -utility->death_cost - (float)(utility->lives - state.hits) * utility->life_cost;
  if (!ends_line(search, state)) {
    MoveValues choice;
    const float best = weigh_moves(search, state, &choice);
    return choice.tried != 0 ? best : death;
  }
  const Race race = race_at(search, state);
  if (!rival_starves(search, state) && !dies(search, state)) {
    return utility_after_coin(utility, &race);
  }
  // A unit scores even in the tick in which it dies.
  const int32_t gain = race_has_coin(&race, state.me) - race_has_coin(&race, state.rival);
  return (float)gain + (outlasts(search, state, race, gain) ? utility->death_cost : death);
}

void expectimax_begin(Expectimax *search, const Race *race) {
  memset(search->chains, 0, (size_t)(search->depth + 1) * sizeof(search->chains[0]));
  search->states = search->depth = 0;
  search->first_tick = race->tick;
  const int32_t *mine = race->mine, *theirs = race->theirs;
  const int32_t nearer = MIN(MIN(mine[0], mine[1]), MIN(theirs[0], theirs[1]));
  const int32_t farther = MIN(MAX(mine[0], mine[1]), MAX(theirs[0], theirs[1]));
  search->horizon = race->tick + MIN(farther + SLACK_TICKS, nearer + WAITING_TICKS);
  if (search->utility->famine_tick - race->tick <= CLOSING_TICKS) {
    search->horizon = MAX(search->horizon, search->utility->famine_tick);
  }
}

static MoveSet moves_worth(const MoveValues *choice, float least) {
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    moves |= (MoveSet)(move_set_has(choice->tried, move) && choice->values[move] >= least) << move;
  }
  return moves;
}

Order expectimax_order(Expectimax *search, const Race *race, int32_t wide_states) {
  search->race = *race;
  search->wide_states = wide_states;
  PlayState state = {race->tick, (uint8_t)race->me, (uint8_t)race->rival, (uint8_t)race->heading,
                     0};
  MoveValues choice;
  float best = weigh_moves(search, state, &choice);
  if (choice.tried == 0) {
    return (Order){.tile = race->me, .ticks = 1, .openings = 1U << MOVE_WAIT};
  }
  // The order leads along the best line, as far as a route can follow it unhurt.
  Order order = {.openings = moves_worth(&choice, best - TOLERANCE), .value = best};
  while (choice.tried != 0) {
    state = state_after(search, state, first_move(moves_worth(&choice, best)), choice.rival);
    order.tile = state.me;
    if (++order.ticks == ORDER_MAX_TICKS || state.hits > 0 || ends_line(search, state)) {
      break;
    }
    best = weigh_moves(search, state, &choice);
  }
  return order;
}
