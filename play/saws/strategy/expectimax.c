// Expectimax over both players' places, tick by tick, until someone takes a coin. The bot tries its
// safe moves, and steps into a saw where that decides a race; the rival makes each step to which
// its model gives a fair chance; the utility values the end. Contesting or conceding a coin,
// waiting beside one, and taking up a post for the next are not rules here, but lines that this
// search finds.
#include "play/saws/strategy/expectimax.h"

#include "play/saws/strategy/hunger.h"

#include <math.h>
#include <string.h>

enum {
  SHORT_CUT_TICKS = 30, // a life may be worth saving this many
  HOVERING_TICKS = 3,   // this near to a coin, the bot may go any way
};
// The horizon: this long after either player could be at the farther coin, but no longer than that
// after one could be at the nearer.
#define SLACK_JOURNEYS 0.2F
#define WAITING_JOURNEYS 0.8F
// The least odds, against the rival's likeliest step, of another that is followed.
#define FIRST_DOUBT 0.08F
#define LATER_DOUBT 0.25F
#define DOUBT_PER_JOURNEY 0.5F
#define TOLERANCE 0.002F

static Race race_at(const Expectimax *search, const StateRow *row, int32_t me) {
  Race race = search->race;
  race.tick = search->first_tick + row->key.depth;
  race.me = me;
  race.rival = row->key.rival;
  race.heading = row->key.heading;
  race.theirs[0] = row->theirs[0];
  race.theirs[1] = row->theirs[1];
  return race;
}

static bool dies(const Expectimax *search, RowKey key) {
  return key.hits >= search->utility->lives ||
         search->first_tick + key.depth > search->race.my_last_meal;
}

static bool rival_starves(const Expectimax *search, RowKey key) {
  return key.rival != NO_TILE && search->first_tick + key.depth > search->race.their_last_meal;
}

static uint16_t *index_entry(Expectimax *search, RowKey key) {
  return &search->row_index[key.depth][key.hits][key.rival][key.heading];
}

// Adds the row if it is new. Returns 0 if there is no room.
static uint16_t row_of(Expectimax *search, RowKey key) {
  if (key.depth == EXPECTIMAX_MAX_TICKS) {
    return 0;
  }
  uint16_t *index = index_entry(search, key);
  if (*index == 0 && search->row_count < EXPECTIMAX_MAX_ROWS) {
    *index = (uint16_t)++search->row_count;
    search->depth = MAX(search->depth, key.depth);
    StateRow *row = &search->rows[*index];
    row->key = key;
    Race race = race_at(search, row, search->race.me);
    race_measure(&race, search->utility->timetable);
    row->theirs[0] = (uint8_t)race.theirs[0];
    row->theirs[1] = (uint8_t)race.theirs[1];
    row->over = dies(search, key) || rival_starves(search, key) || race_has_coin(&race, key.rival);
    row->runs[0] = row->runs[1] = 0;
    memset(row->forks, 0, sizeof row->forks);
    memset(row->values, UINT8_MAX, sizeof row->values);
  }
  return *index;
}

static void work_out_fork(Expectimax *search, const StateRow *row, const Race *race, float doubt,
                          Fork *fork) {
  Forecast forecast;
  rival_forecast(search->model, search->utility->timetable, race, doubt, &forecast);
  fork->count = (uint16_t)forecast.count;
  for (int32_t i = 0; i < forecast.count; i++) {
    const RivalStep step = forecast.steps[i];
    fork->rows[i] = row_of(
        search, (RowKey){(uint8_t)(row->key.depth + 1), row->key.hits, step.tile, step.heading});
    fork->chances[i] = forecast.chances[i];
  }
}

// If there is no room to keep the fork, it is good only until the next call.
static const Fork *fork_at(Expectimax *search, StateRow *row, const Race *race) {
  uint16_t *slot = &row->forks[rival_view(race)];
  if (*slot == 0) {
    *slot = search->fork_count < EXPECTIMAX_MAX_FORKS ? (uint16_t)++search->fork_count : 0;
    const float doubt =
        LATER_DOUBT + DOUBT_PER_JOURNEY * (float)row->key.depth / search->utility->pace;
    work_out_fork(search, row, race, row->key.hits > 0 ? 1 : doubt, &search->forks[*slot]);
  }
  return &search->forks[*slot];
}

static Options work_out_options(Timetable *timetable, Race race) {
  race_measure(&race, timetable);
  const Sheet *later = timetable_at(timetable, race.tick + 1);
  Options options = {.known = true, .arrivals = {(uint8_t)race.mine[0], (uint8_t)race.mine[1]}};
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[race.me][move];
    const uint8_t bit = (uint8_t)(1U << move), safe = later->safe[tile] ? bit : 0;
    options.safe |= safe;
    options.sensible |= remoteness(tile) <= remoteness(race.me) ? safe : 0;
    for (int32_t coin = 0; tile != NO_TILE && coin < SAWS_COINS; coin++) {
      const int32_t arrival = race_arrival_via(timetable, &race, tile, coin);
      options.sensible |= arrival <= MAX(race.mine[coin], HOVERING_TICKS) ? safe : 0;
      options.faster |= safe == 0 && arrival < race.mine[coin] ? bit : 0;
      if (options.straight[coin] == 0 && arrival <= race.mine[coin]) {
        options.straight[coin] = safe;
      }
    }
  }
  options.sensible = options.sensible != 0 ? options.sensible : options.safe;
  return options;
}

static inline const Options *options_at(Expectimax *search, const StateRow *row, int32_t me) {
  Options *options = &search->options[row->key.depth][me];
  if (!options->known) {
    *options = work_out_options(search->utility->timetable, race_at(search, row, me));
  }
  return options;
}

// Whether reaching the coin in `ticks`, rather than unhurt, wins it, beats hunger or saves long.
static bool pays(const Race *race, int32_t coin, int32_t ticks) {
  const int32_t unhurt = race->mine[coin];
  const int32_t needed = MIN(race->theirs[coin], race->my_last_meal - race->tick);
  return ticks + (ticks <= needed && needed <= unhurt ? 0 : SHORT_CUT_TICKS) < unhurt;
}

// The unsafe moves that are worth a look. The last life may go only for a coin, and unless the bot
// is hungry, none to make up for time that it wasted in this search.
static MoveSet short_cuts(const Expectimax *search, const Race *race, int32_t lives,
                          Options options) {
  Timetable *timetable = search->utility->timetable;
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  MoveSet moves = 0;
  for (MoveSet left = options.safe != 0 ? options.faster : ALL_MOVES; left != 0; left &= left - 1) {
    const int32_t move = first_move(left), tile = timetable->next[race->me][move];
    for (int32_t coin = 0; tile != NO_TILE && coin < SAWS_COINS; coin++) {
      const int32_t ticks = race_arrival_via(timetable, race, tile, coin);
      const bool needed = race->tick >= search->hungry_tick ||
                          race->tick + ticks < search->race.tick + search->race.mine[coin];
      const bool useful =
          needed && (ticks == 1 || later->saws[tile] < lives) && pays(race, coin, ticks);
      moves |= (MoveSet)(useful || options.safe == 0) << move;
    }
  }
  return moves;
}

static inline MoveSet moves_to_try(const Expectimax *search, const Race *race, int32_t hits,
                                   Options options) {
  const int32_t lives = search->utility->lives - hits;
  MoveSet moves = hits > 0                          ? options.straight[0] | options.straight[1]
                  : race->tick == search->race.tick ? options.safe
                                                    : options.sensible;
  if (options.faster != 0 || options.safe == 0) {
    moves |= short_cuts(search, race, lives, options);
  }
  const MoveSet allowed = race->tick < search->hungry_tick
                              ? moves
                              : moves & hunger_allows(search->utility->timetable, race, lives);
  return allowed != 0 ? allowed : moves;
}

static float work_out(Expectimax *search, StateRow *row, int32_t me) __attribute__((noinline));

static inline float state_value(Expectimax *search, StateRow *row, int32_t me) {
  if (isnan(row->values[me])) {
    search->states++;
    row->values[me] = work_out(search, row, me);
  }
  return row->values[me];
}

static StateRow *row_after_hits(Expectimax *search, StateRow *row, int32_t hits) {
  RowKey key = row->key;
  key.hits = (uint8_t)MIN(key.hits + hits, SAWS_LIVES);
  return row == search->rows ? row : &search->rows[row_of(search, key)];
}

typedef struct {
  MoveSet tried;
  float values[MOVE_COUNT]; // of those tried
  StateRow *likeliest;      // the row after the rival's likeliest step
} MoveValues;

// Tries the moves that are worth it, and returns the best value, or -INFINITY.
static float weigh_moves(Expectimax *search, StateRow *row, int32_t me, MoveValues *choice) {
  const Utility *utility = search->utility;
  Race race = race_at(search, row, me);
  const Options *options = options_at(search, row, me);
  race.mine[0] = options->arrivals[0];
  race.mine[1] = options->arrivals[1];
  Fork fork = {0};
  if (race.tick == search->race.tick) {
    work_out_fork(search, row, &race, FIRST_DOUBT, &fork);
  } else {
    fork = *fork_at(search, row, &race);
  }
  choice->likeliest = &search->rows[fork.rows[0]];
  choice->tried = moves_to_try(search, &race, row->key.hits, *options);
  float best = -INFINITY;
  for (MoveSet left = choice->tried; left != 0; left &= left - 1) {
    const int32_t move = first_move(left), tile = utility->timetable->next[me][move];
    const int32_t hits = move_set_has(options->safe, move)
                             ? 0
                             : MIN(timetable_at(utility->timetable, race.tick + 1)->saws[tile],
                                   SAWS_LIVES - row->key.hits);
    float value = -utility->tick_cost - (float)hits * utility->life_cost;
    for (int32_t i = 0; i < fork.count; i++) {
      StateRow *next = &search->rows[fork.rows[i]];
      value += fork.chances[i] *
               state_value(search, hits > 0 ? row_after_hits(search, next, hits) : next, tile);
    }
    choice->values[move] = value;
    best = MAX(best, value);
  }
  return best;
}

// The row after the rival's step straight to its nearer coin, or to the other if the bot would take
// that one.
static StateRow *row_after_run(Expectimax *search, StateRow *row, const uint8_t mine[SAWS_COINS]) {
  const int32_t near = row->theirs[1] < row->theirs[0], far = 1 - near;
  const bool concedes = mine[near] < row->theirs[near] && mine[near] <= mine[far];
  const int32_t coin = concedes && row->theirs[far] < NO_ARRIVAL ? far : near;
  if (row->runs[coin] == 0) {
    RowKey key = {(uint8_t)(row->key.depth + 1), row->key.hits, row->key.rival, HEADING_UNKNOWN};
    const MoveSet moves =
        key.rival == NO_TILE ? 0 : options_at(search, row, key.rival)->straight[coin];
    key.rival =
        moves != 0 ? search->utility->timetable->next[key.rival][first_move(moves)] : key.rival;
    row->runs[coin] = row_of(search, key);
  }
  return &search->rows[row->runs[coin]];
}

// The value if neither player has a choice any more, and the bot runs for its nearer coin.
static float run_out(Expectimax *search, StateRow *row, int32_t me) {
  const Utility *utility = search->utility;
  const Options *options = options_at(search, row, me);
  const MoveSet straight = options->straight[options->arrivals[1] < options->arrivals[0]];
  if (options->safe == 0) {
    return utility->defeat;
  }
  const int32_t tile =
      utility->timetable->next[me][first_move(straight != 0 ? straight : options->safe)];
  return state_value(search, row_after_run(search, row, options->arrivals), tile) -
         utility->tick_cost;
}

static bool ends_line(const Expectimax *search, const StateRow *row, int32_t me) {
  return row->over || race_has_coin(&search->race, me);
}

static float final_value(Expectimax *search, StateRow *row, int32_t me) {
  const Utility *utility = search->utility;
  const RowKey key = row->key;
  const Race race = race_at(search, row, me);
  if (dies(search, key)) {
    // The lives and the time that are left go too, so it saves nothing to die sooner.
    return utility_after_death(utility, race, true,
                               key.rival == NO_TILE || rival_starves(search, key)) -
           (float)(utility->lives - key.hits) * utility->life_cost -
           (float)(race.my_last_meal - race.tick) * utility->tick_cost;
  }
  if (rival_starves(search, key)) {
    return utility_after_death(utility, race, false, true);
  }
  // Neither the heading nor the lives spent matter after a coin, so one row serves for all.
  StateRow *shared =
      &search->rows[row_of(search, (RowKey){key.depth, 0, key.rival, HEADING_UNKNOWN})];
  return shared == row || shared == search->rows ? utility_after_coin(utility, &race)
                                                 : state_value(search, shared, me);
}

static float work_out(Expectimax *search, StateRow *row, int32_t me) {
  if (ends_line(search, row, me)) {
    return final_value(search, row, me);
  }
  if (search->first_tick + row->key.depth >= search->horizon ||
      search->states > search->wide_states || search->row_count > EXPECTIMAX_MAX_ROWS / 2) {
    return run_out(search, row, me);
  }
  MoveValues choice;
  const float best = weigh_moves(search, row, me, &choice);
  return choice.tried != 0 ? best : search->utility->defeat;
}

void expectimax_begin(Expectimax *search, const Race *race) {
  const Utility *utility = search->utility;
  for (; search->row_count > 0; search->row_count--) {
    *index_entry(search, search->rows[search->row_count].key) = 0;
  }
  memset(search->options, 0, (size_t)(search->depth + 1) * sizeof(search->options[0]));
  search->rows[0].over = true;
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    search->rows[0].values[tile] = utility->defeat;
  }
  search->states = search->depth = search->fork_count = 0;
  search->first_tick = race->tick;
  search->hungry_tick = hunger_first_tick(utility->timetable, race);
  const int32_t *mine = race->mine, *theirs = race->theirs;
  const int32_t nearer = MIN(MIN(mine[0], mine[1]), MIN(theirs[0], theirs[1]));
  const int32_t farther = MIN(MAX(mine[0], mine[1]), MAX(theirs[0], theirs[1]));
  search->horizon = race->tick + MIN(farther + (int32_t)(SLACK_JOURNEYS * utility->pace),
                                     nearer + (int32_t)(WAITING_JOURNEYS * utility->pace));
  if (utility->famine_tick - race->tick <= CLOSING_TICKS) {
    search->horizon = MAX(search->horizon, utility->famine_tick);
  }
}

static StateRow *root_row(Expectimax *search, const Race *race) {
  if (search->row_count == EXPECTIMAX_MAX_ROWS ||
      race->tick - search->first_tick >= SAWS_STARVATION) {
    expectimax_begin(search, race);
  }
  const RowKey key = {(uint8_t)(race->tick - search->first_tick), 0, (uint8_t)race->rival,
                      (uint8_t)race->heading};
  return &search->rows[row_of(search, key)];
}

static MoveSet moves_worth(const MoveValues *choice, float least) {
  MoveSet moves = 0;
  for (int32_t move = 0; move < MOVE_COUNT; move++) {
    moves |= (MoveSet)(move_set_has(choice->tried, move) && choice->values[move] >= least) << move;
  }
  return moves;
}

Order expectimax_order(Expectimax *search, const Race *race, int32_t wide_states) {
  Timetable *timetable = search->utility->timetable;
  search->race = *race;
  search->wide_states = wide_states;
  MoveValues choice;
  float best = weigh_moves(search, root_row(search, race), race->me, &choice);
  if (choice.tried == 0) {
    return (Order){.tile = race->me, .ticks = 1, .openings = 1U << MOVE_WAIT};
  }
  // The order leads along the best line, as far as a route can follow it unhurt.
  Order order = {
      .tile = race->me, .openings = moves_worth(&choice, best - TOLERANCE), .value = best};
  while (choice.tried != 0) {
    order.tile = timetable->next[order.tile][first_move(moves_worth(&choice, best))];
    if (++order.ticks == ORDER_MAX_TICKS || race->tick + order.ticks >= search->horizon ||
        ends_line(search, choice.likeliest, order.tile) ||
        timetable_at(timetable, race->tick + order.ticks)->saws[order.tile] > 0) {
      break;
    }
    best = weigh_moves(search, choice.likeliest, order.tile, &choice);
  }
  return order;
}
