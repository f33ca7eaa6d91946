// Expectimax over both players' places, tick by tick, until someone takes a coin. The bot tries all
// its safe moves, and steps into a saw where that decides a race; the rival moves as its habits
// suggest; the stakes value the end. Contesting or conceding a coin, waiting beside one, and taking
// up a post for the next are not rules here, but lines that this search finds.
#include "play/saws/strategy/lines.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
  // After this many states, the bot only goes straight for a coin.
  WIDE_STATES = 40000,
  HURRIED_STATES = 300,
  // The horizon: this long after either player could be at the farther coin, but no longer than
  // that after one could be at the nearer.
  SLACK_TICKS = 3,
  PREDICTABLE_SLACK_TICKS = 14,
  WAITING_TICKS = 36,
  DOUBTING_TICKS = 2, // further ahead, the rival is only taken to race for its likelier coin
  SHORT_CUT_TICKS = 30,
};
#define TOLERANCE 0.002F

typedef struct {
  int32_t tick;
  uint8_t me, rival;
  uint8_t hits; // lives spent on the way
} State;

static Race race_at(const Lines *lines, State state) {
  const int32_t *coins = lines->race.coins;
  return (Race){
      .tick = state.tick, .me = state.me, .rival = state.rival, .coins = {coins[0], coins[1]}};
}

static State state_after(const Lines *lines, State state, int32_t move, int32_t rival) {
  Timetable *timetable = lines->stakes->timetable;
  const uint8_t me = timetable->next[state.me][move];
  const int32_t hits = state.hits + timetable_at(timetable, state.tick + 1)->saws[me];
  return (State){state.tick + 1, me, (uint8_t)rival, (uint8_t)MIN(hits, SAWS_LIVES)};
}

// Whether reaching the coin in `ticks`, rather than unhurt, wins it, beats hunger or saves long.
static bool pays(const Stakes *stakes, const Race *race, int32_t coin, int32_t ticks) {
  const int32_t unhurt = race->mine[coin];
  const int32_t needed = MIN(race->theirs[coin], stakes->my_last_meal - race->tick);
  return ticks + (ticks <= needed && needed <= unhurt ? 0 : SHORT_CUT_TICKS) < unhurt;
}

// The unsafe moves that are worth a look. The last life may go only for a coin.
static MoveSet short_cuts(const Stakes *stakes, const Race *race, int32_t lives, MoveSet safe) {
  const Sheet *later = timetable_at(stakes->timetable, race->tick + 1);
  MoveSet moves = 0;
  for (MoveSet left = ALL_MOVES & ~safe; left != 0; left &= left - 1) {
    const int32_t move = first_move(left), tile = stakes->timetable->next[race->me][move];
    for (int32_t coin = 0; tile != NO_TILE && coin < SAWS_COINS; coin++) {
      const bool there = tile == race->coins[coin];
      const int32_t ticks = there ? 1 : later->arrival[tile][race->coins[coin]] + 1;
      const bool useful = (there || later->saws[tile] < lives) && pays(stakes, race, coin, ticks);
      moves |= (MoveSet)(useful || safe == 0) << move;
    }
  }
  return moves;
}

static MoveSet straight_for(Timetable *timetable, const Race *race, int32_t coin) {
  const MoveSet moves = timetable_moves_towards(timetable, race->tick, race->me, race->coins[coin]);
  return moves & -moves;
}

static MoveSet moves_to_try(const Lines *lines, const Race *race, int32_t hits) {
  Timetable *timetable = lines->stakes->timetable;
  if (race->tick >= lines->horizon || lines->states > lines->wide_states) {
    return straight_for(timetable, race, nearer_coin(race->mine));
  }
  const MoveSet safe = timetable_safe_moves(timetable, race->tick, race->me);
  const MoveSet unsafe = short_cuts(lines->stakes, race, lines->stakes->lives - hits, safe);
  return unsafe |
         (hits == 0 ? safe : straight_for(timetable, race, 0) | straight_for(timetable, race, 1));
}

static float work_out(Lines *lines, State state) __attribute__((noinline));

static inline float state_value(Lines *lines, State state) {
  const int32_t depth = state.tick - lines->first_tick;
  if (depth >= LINES_MAX_TICKS) {
    return -DEATH_COST;
  }
  uint16_t *chain = &lines->chains[depth][state.me];
  for (int32_t i = *chain; i != 0; i = lines->memos[i].next) {
    if (lines->memos[i].rival == state.rival && lines->memos[i].hits == state.hits) {
      return lines->memos[i].value;
    }
  }
  if (lines->states == LINES_MAX_STATES) {
    return -DEATH_COST;
  }
  Memo *memo = &lines->memos[++lines->states];
  *memo = (Memo){.next = *chain, .rival = state.rival, .hits = state.hits};
  *chain = (uint16_t)lines->states;
  lines->depth = MAX(lines->depth, depth);
  return memo->value = work_out(lines, state);
}

typedef struct {
  MoveSet tried;
  float values[MOVE_COUNT]; // of those tried
  int32_t rival;            // its likeliest next tile
} Choice;

// Tries the given moves and those worth trying, and returns the best value, or -INFINITY.
static float weigh_moves(Lines *lines, State state, MoveSet moves, Choice *choice) {
  const Stakes *stakes = lines->stakes;
  Race race = race_at(lines, state);
  race_measure(&race, stakes->timetable);
  Guess guess;
  if (state.tick < lines->race.tick + DOUBTING_TICKS) {
    habits_guess(lines->habits, stakes->timetable, &race, &guess);
  } else {
    guess.count = 1;
    guess.chances[0] = 1;
    guess.tiles[0] = habits_racing(lines->habits, stakes->timetable, &race);
  }
  choice->rival = guess.tiles[0];
  choice->tried = moves | moves_to_try(lines, &race, state.hits);
  float best = -INFINITY;
  for (MoveSet left = choice->tried; left != 0; left &= left - 1) {
    const int32_t move = first_move(left);
    float value = -stakes->tick_cost;
    for (int32_t i = 0; i < guess.count; i++) {
      const State next = state_after(lines, state, move, guess.tiles[i]);
      const float spent = (float)(next.hits - state.hits) * stakes->life_cost;
      value += guess.chances[i] * (state_value(lines, next) - spent);
    }
    choice->values[move] = value;
    best = MAX(best, value);
  }
  return best;
}

static bool dies(const Stakes *stakes, State state) {
  return state.hits >= stakes->lives || state.tick > stakes->my_last_meal;
}

static bool rival_starves(const Stakes *stakes, State state) {
  return state.rival != NO_TILE && state.tick > stakes->their_last_meal;
}

static bool ends_line(const Lines *lines, State state) {
  return dies(lines->stakes, state) || rival_starves(lines->stakes, state) ||
         race_has_coin(&lines->race, state.me) || race_has_coin(&lines->race, state.rival);
}

// Whether the rival starves, and the bot then either has won or can eat to catch up alone.
static bool outlasts(const Stakes *stakes, State state, Race race, int32_t gain) {
  const int32_t lead = stakes->lead + gain;
  if (!rival_starves(stakes, state) || dies(stakes, state)) {
    return rival_starves(stakes, state) && lead > 0;
  }
  race_measure(&race, stakes->timetable);
  return lead >= 0 || race_has_coin(&race, state.me) ||
         (!race_has_coin(&race, state.rival) &&
          race.tick + race.mine[nearer_coin(race.mine)] <= stakes->my_last_meal);
}

static float work_out(Lines *lines, State state) {
  const Stakes *stakes = lines->stakes;
  // Dying loses the lives that are left, so those spent before make it no worse.
  const float death = -DEATH_COST - (float)(stakes->lives - state.hits) * stakes->life_cost;
  if (!ends_line(lines, state)) {
    Choice choice;
    const float best = weigh_moves(lines, state, 0, &choice);
    return choice.tried != 0 ? best : death;
  }
  const Race race = race_at(lines, state);
  if (!rival_starves(stakes, state) && !dies(stakes, state)) {
    return stakes_after_coin(stakes, &race);
  }
  // A unit scores even in the tick in which it dies.
  const int32_t gain = race_has_coin(&race, state.me) - race_has_coin(&race, state.rival);
  return (float)gain + (outlasts(stakes, state, race, gain) ? stakes->starving_gain : death);
}

void lines_begin(Lines *lines, const Race *race) {
  memset(lines->chains, 0, (size_t)(lines->depth + 1) * sizeof(lines->chains[0]));
  lines->states = lines->depth = 0;
  lines->first_tick = race->tick;
  const int32_t *mine = race->mine, *theirs = race->theirs;
  const int32_t nearer = MIN(MIN(mine[0], mine[1]), MIN(theirs[0], theirs[1]));
  const int32_t farther = MIN(MAX(mine[0], mine[1]), MAX(theirs[0], theirs[1]));
  const int32_t slack = lines->stakes->predictable ? PREDICTABLE_SLACK_TICKS : SLACK_TICKS;
  lines->horizon = race->tick + MIN(farther + slack, nearer + WAITING_TICKS);
  if (lines->stakes->famine_tick - race->tick <= CLOSING_TICKS) {
    lines->horizon = MAX(lines->horizon, lines->stakes->famine_tick);
  }
}

static MoveSet moves_worth(const Choice *choice, float least) {
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    moves |= (MoveSet)(move_set_has(choice->tried, move) && choice->values[move] >= least) << move;
  }
  return moves;
}

Order lines_order(Lines *lines, const Race *race, bool hurry) {
  Timetable *timetable = lines->stakes->timetable;
  lines->race = *race;
  lines->wide_states = hurry ? HURRIED_STATES : WIDE_STATES;
  State state = {race->tick, (uint8_t)race->me, (uint8_t)race->rival, 0};
  const MoveSet safe = timetable_safe_moves(timetable, race->tick, race->me);
  const MoveSet unsafe = short_cuts(lines->stakes, race, lines->stakes->lives, safe);
  Choice choice;
  float best = weigh_moves(lines, state, safe | unsafe, &choice);
  if (choice.tried == 0) {
    return (Order){.tile = race->me, .ticks = 1, .openings = 1U << MOVE_WAIT};
  }
  // The order leads along the best line, as far as a route can follow it unhurt.
  Order order = {.openings = moves_worth(&choice, best - TOLERANCE), .value = best};
  while (choice.tried != 0) {
    state = state_after(lines, state, first_move(moves_worth(&choice, best)), choice.rival);
    order.tile = state.me;
    if (++order.ticks == ORDER_MAX_TICKS || state.hits > 0 || ends_line(lines, state)) {
      break;
    }
    best = weigh_moves(lines, state, 0, &choice);
  }
  return order;
}
