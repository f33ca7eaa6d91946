// A style is one rule for choosing a coin, and perhaps one for waiting; docs/internals/bot.md lists
// them. Routes are the earliest unhurt ones.
#include "play/saws/baseline.h"

#include <stdlib.h>
#include <string.h>

enum { MARKING_MARGIN_TICKS = 70 }; // a hungrier player no longer plays against its rival

static bool loses(const Race *race, int32_t coin) {
  return race->theirs[coin] < race->mine[coin];
}

static MoveSet greedy_moves(Timetable *timetable, const Race *race) {
  return race_moves_towards(timetable, race, nearer_coin(race->mine));
}

static MoveSet racer_moves(Timetable *timetable, const Race *race) {
  const int32_t near = nearer_coin(race->mine), far = 1 - near;
  const bool concedes = loses(race, near) && race->theirs[near] <= race->theirs[far];
  return race_moves_towards(timetable, race, concedes && race->mine[far] < NO_ARRIVAL ? far : near);
}

static MoveSet spoiler_moves(Timetable *timetable, const Race *race) {
  const int32_t wanted = nearer_coin(race->theirs);
  const int32_t coin = loses(race, wanted) ? 1 - wanted : wanted;
  const bool alone = race->rival == NO_TILE || race->mine[coin] == NO_ARRIVAL;
  return race_moves_towards(timetable, race, alone ? nearer_coin(race->mine) : coin);
}

static MoveSet camper_moves(Timetable *timetable, const Race *race) {
  const int32_t near = nearer_coin(race->mine);
  if (!loses(race, near) || !loses(race, 1 - near)) {
    return race_moves_towards(timetable, race, loses(race, near) ? 1 - near : near);
  }
  int32_t centre = saws_tile((Point){SAWS_WIDTH / 2, SAWS_HEIGHT / 2});
  while (!timetable->floor[centre] && centre > 0) {
    centre--;
  }
  return timetable_moves_towards(timetable, race->tick, race->me, centre);
}

static MoveSet idle_moves(Timetable *timetable, const Race *race) {
  return timetable_safe_moves(timetable, race->tick, race->me) & 1U << MOVE_WAIT;
}

static MoveSet wary_moves(Timetable *timetable, const Race *race) {
  enum { HUNGRY_TICKS = 50 };
  return (race->my_last_meal - race->tick < HUNGRY_TICKS ? greedy_moves : racer_moves)(timetable,
                                                                                       race);
}

// Rates the race as it would stand after a step, with arrivals counted from before that step.
typedef int32_t PostRating(const Race *race);

static Race after_step(Timetable *timetable, const Race *race, int32_t move) {
  Race then = *race;
  then.me = timetable->next[race->me][move];
  then.mine[0] = race_arrival_via(timetable, race, then.me, 0);
  then.mine[1] = race_arrival_via(timetable, race, then.me, 1);
  return then;
}

// Those of the moves that are rated highest; none if all are rated below 0.
static MoveSet best_moves(Timetable *timetable, const Race *race, MoveSet left, PostRating *rate) {
  MoveSet best = 0;
  for (int32_t highest = 0; left != 0; left &= left - 1) {
    const Race then = after_step(timetable, race, first_move(left));
    const int32_t rating = rate(&then);
    best = (rating > highest ? 0 : best) | (rating >= highest ? left & -left : 0);
    highest = MAX(highest, rating);
  }
  return best;
}

// While it has eaten more lately than the rival, and so can outwait it, a player makes the best of
// the safe steps that take no coin.
static MoveSet waiting_moves(Timetable *timetable, const Race *race, PostRating *rate) {
  enum { MARGIN_TICKS = 10 };
  const bool better_fed = race->my_last_meal > race->their_last_meal;
  MoveSet waits = 0;
  for (MoveSet left = better_fed ? timetable_safe_moves(timetable, race->tick, race->me) : 0;
       left != 0; left &= left - 1) {
    const Race then = after_step(timetable, race, first_move(left));
    const bool in_time =
        race->tick + then.mine[nearer_coin(then.mine)] + MARGIN_TICKS < race->my_last_meal;
    waits |= in_time && !race_has_coin(race, then.me) ? left & -left : 0;
  }
  return best_moves(timetable, race, waits, rate);
}

static int32_t beside_a_coin(const Race *race) {
  const int32_t near = nearer_coin(race->mine);
  return race->mine[near] < race->theirs[near] ? 4 - race->mine[near] : -1;
}

static MoveSet sitter_moves(Timetable *timetable, const Race *race) {
  const bool close = race->mine[nearer_coin(race->mine)] <= 2;
  const MoveSet waits = close ? waiting_moves(timetable, race, beside_a_coin) : 0;
  return waits != 0 ? waits : racer_moves(timetable, race);
}

static int32_t ahead_at_both(const Race *race) {
  return MIN(race->theirs[0] - race->mine[0], race->theirs[1] - race->mine[1]) - 1;
}

static MoveSet shadow_moves(Timetable *timetable, const Race *race) {
  const MoveSet waits = waiting_moves(timetable, race, ahead_at_both);
  return waits != 0 ? waits : spoiler_moves(timetable, race);
}

static int32_t central_with_a_coin_in_hand(const Race *race) {
  enum { REACH_TICKS = 6, BEST = SAWS_WIDTH + SAWS_HEIGHT + REACH_TICKS };
  const int32_t own = loses(race, 0), arrival = race->mine[own];
  const Point at = saws_point(race->me), opposite = saws_mirror(at);
  const bool holds = loses(race, 1 - own) && arrival < race->theirs[own] && arrival <= REACH_TICKS;
  return holds ? BEST - abs(at.x - opposite.x) - abs(at.y - opposite.y) - arrival : -1;
}

static MoveSet poacher_moves(Timetable *timetable, const Race *race) {
  const MoveSet waits = waiting_moves(timetable, race, central_with_a_coin_in_hand);
  return waits != 0 ? waits : camper_moves(timetable, race);
}

// The best safe steps, for as long as there is a rival to mark and no hunger.
static MoveSet marking_moves(Timetable *timetable, const Race *race, PostRating *rate) {
  const bool fed =
      race->tick + race->mine[nearer_coin(race->mine)] + MARKING_MARGIN_TICKS <= race->my_last_meal;
  const MoveSet safe = timetable_safe_moves(timetable, race->tick, race->me);
  return fed && race->rival != NO_TILE ? best_moves(timetable, race, safe, rate) : 0;
}

static int32_t away_but_able_to_turn_back(const Race *race) {
  const int32_t wanted = nearer_coin(race->theirs);
  return race->mine[wanted] < race->theirs[wanted] ? NO_ARRIVAL + 1 - race->mine[1 - wanted] : -1;
}

static MoveSet feinter_moves(Timetable *timetable, const Race *race) {
  const MoveSet marks = marking_moves(timetable, race, away_but_able_to_turn_back);
  return marks != 0 ? marks : spoiler_moves(timetable, race);
}

static int32_t level_at_both(const Race *race) {
  enum { TAKEN = 9000, BASE = 5000, HOLDS_WANTED = 1000, HOLDS_OTHER = 500, LAG_COST = 3 };
  const int32_t wanted = nearer_coin(race->theirs);
  const int32_t holds =
      HOLDS_WANTED * !loses(race, wanted) + HOLDS_OTHER * !loses(race, 1 - wanted);
  const int32_t lag = MAX(race->mine[0] - race->theirs[0], race->mine[1] - race->theirs[1]);
  const int32_t rating =
      BASE + holds - LAG_COST * MAX(lag, 0) - race->mine[nearer_coin(race->mine)];
  return race_has_coin(race, race->me) ? TAKEN : holds > 0 ? rating : -1;
}

static MoveSet leech_moves(Timetable *timetable, const Race *race) {
  const MoveSet marks = marking_moves(timetable, race, level_at_both);
  return marks != 0 ? marks : camper_moves(timetable, race);
}

// Those of the moves after which the player is first at the most tiles, less those where the rival
// is.
static MoveSet widest_moves(Timetable *timetable, const Race *race, MoveSet left) {
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  const uint8_t *theirs = later->arrival[race->rival];
  MoveSet best = 0;
  for (int32_t widest = -SAWS_TILES; left != 0; left &= left - 1) {
    const uint8_t *mine = later->arrival[timetable->next[race->me][first_move(left)]];
    int32_t tiles = 0;
    for (int32_t tile = 0; tile < TILE_ROW; tile++) {
      tiles += (mine[tile] < theirs[tile]) - (mine[tile] > theirs[tile]);
    }
    best = (tiles > widest ? 0 : best) | (tiles >= widest ? left & -left : 0);
    widest = MAX(widest, tiles);
  }
  return best;
}

static bool must_eat(const Race *race) {
  return race->rival == NO_TILE || race->my_last_meal - race->tick < MARKING_MARGIN_TICKS;
}

static MoveSet landlord_moves(Timetable *timetable, const Race *race) {
  if (must_eat(race)) {
    return greedy_moves(timetable, race);
  }
  const bool beaten = loses(race, 0) && loses(race, 1);
  return widest_moves(timetable, race,
                      beaten ? timetable_safe_moves(timetable, race->tick, race->me)
                             : spoiler_moves(timetable, race));
}

// The ticks to spare at the other coin, for a player that takes this one first.
static int32_t tour_slack(Timetable *timetable, const Race *race, int32_t first) {
  const int32_t arrival = MIN(race->mine[first], FAR_ARRIVAL);
  const Sheet *then = timetable_at(timetable, race->tick + arrival);
  return race->theirs[1 - first] - arrival -
         then->arrival[race->coins[first]][race->coins[1 - first]];
}

static MoveSet tourist_moves(Timetable *timetable, const Race *race) {
  const int32_t slacks[] = {tour_slack(timetable, race, 0), tour_slack(timetable, race, 1)};
  if (must_eat(race) || loses(race, 0) || loses(race, 1) || MAX(slacks[0], slacks[1]) < 0) {
    return landlord_moves(timetable, race);
  }
  return widest_moves(timetable, race, race_moves_towards(timetable, race, slacks[1] > slacks[0]));
}

// Whether reaching the coin in `ticks` steals it from a rival that is near it, or beats hunger.
static bool is_worth_a_life(const Race *race, int32_t coin, int32_t ticks) {
  enum { OWN_TICKS = 4, RIVAL_TICKS = 7 };
  const int32_t theirs = race->theirs[coin], time_left = race->my_last_meal - race->tick;
  return (loses(race, coin) && ticks < theirs && ticks <= OWN_TICKS && theirs <= RIVAL_TICKS) ||
         (ticks < time_left && race->mine[nearer_coin(race->mine)] > time_left);
}

static MoveSet daredevil_moves(Timetable *timetable, const Race *race) {
  const Sheet *later = timetable_at(timetable, race->tick + 1);
  for (int32_t move = 0; race->lives > 1 && move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[race->me][move];
    if (later->saws[tile] == 1 && timetable_safe_moves(timetable, race->tick + 1, tile) != 0) {
      const Race then = after_step(timetable, race, move);
      if (is_worth_a_life(race, 0, then.mine[0]) || is_worth_a_life(race, 1, then.mine[1])) {
        return 1U << move;
      }
    }
  }
  return tourist_moves(timetable, race);
}

// It borrows the styles that stand before it in the table.
static MoveSet switcher_moves(Timetable *timetable, const Race *race) {
  enum { SPELL_TICKS = 37, BORROWED_STYLES = 8 };
  const uint64_t spell = random_mix((uint64_t)race->tick / SPELL_TICKS);
  return style_at(spell % BORROWED_STYLES)->moves(timetable, race);
}

static const Style styles[] = {
    {"racer", racer_moves, false},      {"greedy", greedy_moves, false},
    {"spoiler", spoiler_moves, true},   {"camper", camper_moves, true},
    {"wary", wary_moves, false},        {"sitter", sitter_moves, false},
    {"shadow", shadow_moves, true},     {"poacher", poacher_moves, true},
    {"switcher", switcher_moves, true}, {"feinter", feinter_moves, true},
    {"leech", leech_moves, true},       {"landlord", landlord_moves, true},
    {"tourist", tourist_moves, true},   {"daredevil", daredevil_moves, true},
    {"idle", idle_moves, false},
};

const Style *style_at(size_t index) {
  return index < COUNT_OF(styles) ? &styles[index] : NULL;
}

const Style *style_named(const char *name) {
  size_t index = 0;
  while (style_at(index) && strcmp(styles[index].name, name) != 0) {
    index++;
  }
  return style_at(index);
}

Baseline baseline_new(const Style *style, uint64_t seed) {
  Baseline baseline = {
      style, style->fickle, {seed}, {MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_WAIT}};
  random_shuffle(&baseline.random, baseline.preferred, MOVE_COUNT - 1);
  return baseline;
}

Move baseline_move(Baseline *baseline, Timetable *timetable, const Frame *frame, int32_t side) {
  if (frame->tick < 0 || !unit_in_play(&frame->units[side])) {
    return MOVE_WAIT;
  }
  const Race race = race_of(frame, side, timetable);
  MoveSet moves = baseline->style->moves(timetable, &race);
  if (moves == 0) {
    moves = timetable_safe_moves(timetable, race.tick, race.me);
  }
  if (baseline->fickle) {
    random_shuffle(&baseline->random, baseline->preferred, MOVE_COUNT);
  }
  for (int32_t i = 0; i < MOVE_COUNT; i++) {
    if (move_set_has(moves, baseline->preferred[i])) {
      return (Move)baseline->preferred[i];
    }
  }
  return MOVE_WAIT;
}
