// A state that already meets the next row passes on. Any other takes one more of the row's columns,
// again and again until it does, or under a budget misses the row.
//
// A key holds what was spent, then which rows of the frontier are met, the hits of those that are
// not, whether each open cut has an odd number of rows met, and which sites are shut. A site is
// shut by choosing from it, or once it has nothing more to give.
#include "backends/sides/sweep.h"

#include "backends/sides/sweep_plan.h"
#include "backends/sides/sweep_states.h"

#include <string.h>

#define MET 1 // the key's word at which the rows begin
#define CROWD_PER_STATE 3
#define WORK_BETWEEN_POLLS 200000
#define MOST_RIVALS 32 // that may outdo a choice
#define WORK_PER_STATE 50
#define WORK_PER_CHOICE 30
#define WORK_PER_ENTRY 10

// A column of the row in hand, or the site of one.
typedef struct {
  int64_t floor; // of the loss that it adds
  int64_t price; // the loss that it adds before what it gains; for a site, its refund
  Cost cost;
  int32_t column, site;
  int32_t shut;   // the key's bit for its site, or NO_SLOT
  bool is_alone;  // in its site
  bool is_last;   // for a site: this is its last row
  uint64_t *rows; // the frontier's that it covers
} Move;

typedef struct {
  Move *at;
  int32_t count;
} Moves;

// The row in a slot.
typedef struct {
  int64_t price;
  int32_t demand;
  const int32_t *cuts, *cuts_end;
} Seat;

typedef struct {
  const SweepPass *pass;
  const SetCover *cover;
  const Multipliers *multipliers;
  SweepPlan plan;
  Lists cuts_of_row;
  int32_t counts_at, cuts_at, sites_at; // words of the key
  bool counts_spending;
  int64_t slack;

  // For the row in hand.
  int32_t step, slot;
  Seat *seats;
  Moves choices, sites;
  uint64_t *masks;   // of those moves
  uint64_t *kept;    // the bits of a key that outlast the step
  int64_t ahead;     // the least loss of the untouched rows
  int64_t most_loss; // of a state that is worth making

  SweepStates states, short_of_row, next;
  Trail trail;
  int64_t least_dropped;       // the least loss of a state that the beam left out
  int64_t least_dropped_total; // the same, with the loss ahead of it
  int64_t work, next_poll;
} Sweep;

static bool has_bit(const uint64_t *words, int32_t bit) {
  return words[bit >> 6] >> (bit & 63) & 1;
}

static void flip_bit(uint64_t *words, int32_t bit) {
  words[bit >> 6] ^= (uint64_t)1 << (bit & 63);
}

// Marks the rows of some columns, from step `from` on. Returns the prices of the others.
static int64_t seat_rows(Sweep *sweep, int32_t first, int32_t end, int32_t from, uint64_t *mask) {
  const Lists *rows = &sweep->cover->rows_of_column;
  const int64_t *prices = sweep->multipliers->duals.of_row;
  int64_t wasted = 0;
  memset(mask, 0, (size_t)sweep->plan.rows.words * sizeof *mask);
  for (const int32_t *row = lists_begin(rows, first); row < lists_begin(rows, end); row++) {
    const int32_t slot = sweep->plan.rows.slot[*row];
    if (sweep->plan.rows.last[*row] < from) {
      wasted += prices[*row];
    } else {
      mask[slot >> 6] |= (uint64_t)1 << (slot & 63);
      sweep->seats[slot] =
          (Seat){prices[*row], bounded_demand(sweep->cover, *row),
                 lists_begin(&sweep->cuts_of_row, *row), lists_end(&sweep->cuts_of_row, *row)};
    }
  }
  sweep->work += WORK_PER_ENTRY * (lists_begin(rows, end) - lists_begin(rows, first));
  return wasted;
}

// The choices stay in order of their floors.
static void add_choice(Sweep *sweep, Move move) {
  int32_t place = sweep->choices.count++;
  for (; place > 0 && move.floor < sweep->choices.at[place - 1].floor; place--) {
    sweep->choices.at[place] = sweep->choices.at[place - 1];
  }
  sweep->choices.at[place] = move;
}

static void list_moves(Sweep *sweep, int32_t row) {
  const SetCover *cover = sweep->cover;
  const Multipliers *multipliers = sweep->multipliers;
  const SweepPlan *plan = &sweep->plan;
  uint64_t *mask = sweep->masks;
  sweep->choices.count = sweep->sites.count = 0;
  const int32_t *last = lists_end(&cover->columns_of_row, row);
  for (const int32_t *column = lists_begin(&cover->columns_of_row, row); column < last; column++) {
    const int32_t site = plan->site_of[*column], end = set_cover_site_end(cover, *column);
    const int32_t slot = plan->sites.slot[site];
    Move move = {.price = multipliers->refund[site],
                 .cost = set_cover_cost(cover, *column),
                 .column = *column,
                 .site = site,
                 .shut = slot == NO_SLOT ? NO_SLOT : 64 * sweep->sites_at + slot,
                 .is_alone = end - site == 1,
                 .is_last = plan->sites.last[site] == sweep->step,
                 .rows = mask};
    Moves *sites = &sweep->sites;
    if (slot != NO_SLOT && (sites->count == 0 || sites->at[sites->count - 1].site != site)) {
      seat_rows(sweep, site, end, sweep->step + 1, move.rows);
      sites->at[sites->count++] = move;
      move.rows = mask += plan->rows.words;
    }
    if (multipliers->reduced[*column] <= sweep->slack) {
      move.price += multipliers->rate * move.cost;
      move.floor = multipliers->reduced[*column] +
                   seat_rows(sweep, *column, *column + 1, sweep->step, move.rows);
      add_choice(sweep, move);
      mask += plan->rows.words;
    }
  }
}

static void open_step(Sweep *sweep, int32_t step) {
  const SweepPlan *plan = &sweep->plan;
  const int32_t row = sweep->plan.order[step];
  sweep->step = step;
  sweep->slot = plan->rows.slot[row];
  const Seat seat = sweep->seats[sweep->slot] =
      (Seat){sweep->multipliers->duals.of_row[row], bounded_demand(sweep->cover, row),
             lists_begin(&sweep->cuts_of_row, row), lists_end(&sweep->cuts_of_row, row)};
  list_moves(sweep, row);
  memset(sweep->kept, 0xff, (size_t)sweep->states.key_words * sizeof(uint64_t));
  flip_bit(sweep->kept + MET, sweep->slot);
  for (const int32_t *cut = seat.cuts; cut < seat.cuts_end; cut++) {
    if (plan->cuts.last[*cut] == step) {
      flip_bit(sweep->kept + sweep->cuts_at, plan->cuts.slot[*cut]);
    }
  }
  for (int32_t i = 0; i < sweep->sites.count; i++) {
    if (sweep->sites.at[i].is_last) {
      flip_bit(sweep->kept, sweep->sites.at[i].shut);
    }
  }
  const int64_t *ahead = sweep->pass->ahead;
  sweep->ahead = ahead ? ahead[sweep->cover->row_count - plan->untouched[step]] : 0;
  sweep->most_loss = sweep->slack - sweep->ahead;
}

// Gives a row that is not met one more hit, and takes what that is worth off the loss.
static inline __attribute__((always_inline)) void hit(const Sweep *sweep, SweepState *state,
                                                      int32_t slot) {
  const Seat *seat = &sweep->seats[slot];
  state->loss -= seat->price;
  if (seat->demand > 1) {
    const int32_t bits = sweep->plan.count_bits, shift = slot * bits & 63;
    uint64_t *word = &state->key[sweep->counts_at + (slot * bits >> 6)];
    const uint64_t hits = *word >> shift & (((uint64_t)1 << bits) - 1);
    const uint64_t is_met = hits + 1 == (uint64_t)seat->demand;
    *word += (is_met ? -hits : 1) << shift;
    state->key[MET + (slot >> 6)] |= is_met << (slot & 63);
    return;
  }
  flip_bit(state->key + MET, slot);
  uint64_t *const is_odd = state->key + sweep->cuts_at;
  const int64_t *const prices = sweep->multipliers->of_cut;
  int64_t gained = 0;
  for (const int32_t *cut = seat->cuts; cut < seat->cuts_end; cut++) {
    const int32_t bit = sweep->plan.cuts.slot[*cut];
    flip_bit(is_odd, bit);
    gained += prices[*cut] & -(int64_t)has_bit(is_odd, bit);
  }
  state->loss -= gained;
}

static inline bool is_open(const SweepState *state, const Move *move) {
  return move->shut == NO_SLOT || !has_bit(state->key, move->shut);
}

// Whether another choice gains all that this one does at no more cost, and can take its place in
// any solution. A solution that holds both takes the other first. Of equals, the first stays.
static bool is_outdone(const Sweep *sweep, const SweepState *state, const Move *own) {
  const Moves *choices = &sweep->choices;
  for (const Move *other = choices->at; other < choices->at + MIN(choices->count, MOST_RIVALS);
       other++) {
    uint64_t only_own = 0, only_other = 0;
    for (int32_t word = 0; word < sweep->plan.rows.words; word++) {
      only_own |= own->rows[word] & ~other->rows[word] & ~state->key[MET + word];
      only_other |= other->rows[word] & ~own->rows[word] & ~state->key[MET + word];
    }
    if (!only_own && other->cost <= own->cost &&
        (only_other || other < own || other->cost < own->cost) &&
        (other->is_alone || other->site == own->site) && is_open(state, other)) {
      return true;
    }
  }
  return false;
}

// Keeps the state that was written past the end of `next`, and that meets the row in hand.
static inline void pass_on(Sweep *sweep, SweepState *state) {
  for (const Move *site = sweep->sites.at; site < sweep->sites.at + sweep->sites.count; site++) {
    uint64_t to_give = 0;
    for (int32_t word = 0; word < sweep->plan.rows.words; word++) {
      to_give |= site->rows[word] & ~state->key[MET + word];
    }
    const uint64_t shuts = !to_give & !has_bit(state->key, site->shut);
    state->key[site->shut >> 6] |= shuts << (site->shut & 63);
    state->loss += site->price & -(int64_t)shuts;
  }
  for (int32_t word = MET; word < sweep->next.key_words; word++) {
    state->key[word] &= sweep->kept[word];
  }
  sweep->next.count += state->loss <= sweep->most_loss;
}

static inline SweepState *draft(const Sweep *sweep, const SweepState *state) {
  SweepState *copy = sweep_state_at(&sweep->next, sweep->next.count);
  sweep_state_copy(copy, state, sweep->next.key_words);
  return copy;
}

static void miss(Sweep *sweep, const SweepState *state) {
  SweepState *child = draft(sweep, state);
  child->loss +=
      sweep->cover->sides.values[sweep->plan.order[sweep->step]] * sweep->multipliers->duals.unit;
  while (!has_bit(child->key + MET, sweep->slot)) {
    hit(sweep, child, sweep->slot);
  }
  pass_on(sweep, child);
}

// The prices of the choice's rows that are met already: it adds that much loss beyond its floor.
static inline int64_t waste(const Sweep *sweep, const SweepState *state, const Move *move) {
  int64_t sum = 0;
  for (int32_t word = 0; word < sweep->plan.rows.words; word++) {
    for (uint64_t rest = move->rows[word] & state->key[MET + word]; rest; rest &= rest - 1) {
      sum += sweep->seats[64 * word + __builtin_ctzll(rest)].price;
    }
  }
  return sum;
}

static void branch(Sweep *sweep, const SweepState *state) {
  const Cost money =
      sweep->counts_spending ? sweep->cover->sides.budget - (Cost)state->key[0] : COST_INFINITE;
  SweepStates *still_short = &sweep->short_of_row;
  sweep_states_reserve(still_short, sweep->choices.count);
  int32_t before = NO_LINK;
  const Move *move = sweep->choices.at, *const end = move + sweep->choices.count;
  for (; move < end && state->loss + move->floor <= sweep->most_loss; move++) {
    if (!is_open(state, move) || move->cost > money ||
        state->loss + move->floor + waste(sweep, state, move) > sweep->most_loss) {
      continue;
    }
    SweepState *child = draft(sweep, state);
    child->loss += move->price;
    for (int32_t word = 0; word < sweep->plan.rows.words; word++) {
      for (uint64_t rest = move->rows[word] & ~state->key[MET + word]; rest; rest &= rest - 1) {
        hit(sweep, child, 64 * word + __builtin_ctzll(rest));
      }
    }
    if (child->loss > sweep->most_loss || is_outdone(sweep, state, move)) {
      continue;
    }
    before = before == NO_LINK ? trail_add(&sweep->trail, state->columns) : before;
    child->columns = (Link){move->column, before};
    child->key[0] += sweep->counts_spending ? (uint64_t)move->cost : 0;
    if (move->shut != NO_SLOT) {
      flip_bit(child->key, move->shut);
    }
    if (has_bit(child->key + MET, sweep->slot)) {
      pass_on(sweep, child);
    } else {
      sweep_state_copy(sweep_state_at(still_short, still_short->count++), child,
                       still_short->key_words);
    }
  }
  sweep->work += WORK_PER_CHOICE * (move - sweep->choices.at);
}

// Once the beam has left out a state, none with as much loss is made in that step.
static void sift(Sweep *sweep, SweepStates *states) {
  sweep_states_merge(states);
  if (states->count > sweep->pass->beam) {
    const int64_t dropped = sweep_states_keep_best(states, sweep->pass->beam);
    sweep->least_dropped = MIN(sweep->least_dropped, dropped);
    sweep->least_dropped_total = MIN(sweep->least_dropped_total, dropped + sweep->ahead);
    sweep->most_loss =
        states == &sweep->next ? MIN(sweep->most_loss, dropped - 1) : sweep->most_loss;
  }
}

static void exchange(SweepStates *states, SweepStates *successors) {
  const SweepStates spent = *states;
  *states = *successors;
  *successors = spent;
  successors->count = 0;
}

static bool must_stop(Sweep *sweep) {
  if (sweep->work < sweep->next_poll) {
    return false;
  }
  sweep->next_poll = sweep->work + WORK_BETWEEN_POLLS;
  return deadline_passed(sweep->pass->deadline);
}

// Moves each state on by one column. False if the deadline has passed.
static bool advance(Sweep *sweep, bool may_miss) {
  const int32_t crowd = CROWD_PER_STATE * sweep->pass->beam;
  for (int32_t i = 0; i < sweep->states.count; i++) {
    if (must_stop(sweep)) {
      return false;
    }
    if (sweep->next.count > crowd) {
      sift(sweep, &sweep->next);
    }
    if (sweep->short_of_row.count > crowd) {
      sift(sweep, &sweep->short_of_row);
    }
    sweep->work += WORK_PER_STATE;
    const SweepState *state = sweep_state_at(&sweep->states, i);
    sweep_states_reserve(&sweep->next, sweep->choices.count + 2);
    if (has_bit(state->key + MET, sweep->slot)) {
      pass_on(sweep, draft(sweep, state));
      continue;
    }
    branch(sweep, state);
    if (may_miss) {
      miss(sweep, state);
    }
  }
  sift(sweep, &sweep->short_of_row);
  exchange(&sweep->states, &sweep->short_of_row);
  return true;
}

static bool take_row(Sweep *sweep, int32_t step) {
  open_step(sweep, step);
  for (bool may_miss = sweep->cover->sides.values; sweep->states.count > 0; may_miss = false) {
    if (!advance(sweep, may_miss)) {
      return false;
    }
  }
  sift(sweep, &sweep->next);
  exchange(&sweep->states, &sweep->next);
  int64_t *behind = sweep->pass->behind;
  if (behind) {
    int64_t least = sweep->least_dropped;
    for (int32_t i = 0; i < sweep->states.count; i++) {
      least = MIN(least, sweep_state_at(&sweep->states, i)->loss);
    }
    behind[step + 1] = MAX(behind[step + 1], least);
  }
  return !must_stop(sweep);
}

// The last states differ only in what they have spent.
static FrontierOutcome conclude(const Sweep *sweep) {
  const Duals *duals = &sweep->multipliers->duals;
  const SweepState *best = NULL;
  int64_t least = sweep->slack + 1;
  for (int32_t i = 0; i < sweep->states.count; i++) {
    const SweepState *state = sweep_state_at(&sweep->states, i);
    const Cost unspent =
        sweep->counts_spending ? sweep->cover->sides.budget - (Cost)state->key[0] : 0;
    const int64_t loss = state->loss + sweep->multipliers->rate * unspent;
    best = loss < least ? state : best;
    least = MIN(least, loss);
  }
  FrontierOutcome outcome = {.found = best, .lower_bound = cost_plus(sweep->pass->wanted, 1)};
  if (best) {
    outcome.solution = trail_columns(&sweep->trail, best->columns);
    outcome.lower_bound = duals_round_up(duals, duals->total + least);
  }
  if (sweep->least_dropped_total < REDUCED_COST_INFINITE) {
    outcome.lower_bound =
        MIN(outcome.lower_bound, duals_round_up(duals, duals->total + sweep->least_dropped_total));
  }
  outcome.lower_bound = sweep->pass->rival ? 0 : outcome.lower_bound;
  return outcome;
}

static int64_t slack_of(const SweepPass *pass) {
  const SetCover *cover = pass->cover;
  const Multipliers *multipliers = pass->multipliers;
  if (!pass->rival) {
    return duals_slack(&multipliers->duals, pass->wanted);
  }
  int32_t *hits = set_cover_hits(cover, pass->rival);
  int64_t loss = multipliers->rate * (cover_cost_of(cover, pass->rival) - cover->sides.budget) -
                 multipliers->duals.total;
  bool is_solution = true;
  for (int32_t row = 0; row < cover->row_count; row++) {
    const bool is_short = hits[row] < set_cover_demand(cover, row);
    is_solution &= !is_short || cover->sides.values;
    loss += is_short && is_solution ? cover->sides.values[row] * multipliers->duals.unit : 0;
  }
  memory_free(hits);
  return is_solution ? loss : duals_slack(&multipliers->duals, COST_INFINITE);
}

static void lay_out(Sweep *sweep) {
  const SweepPlan *plan = &sweep->plan;
  int32_t longest = 0;
  for (int32_t row = 0; row < sweep->cover->row_count; row++) {
    longest = MAX(longest, lists_size(&sweep->cover->columns_of_row, row));
  }
  sweep->counts_at = MET + plan->rows.words;
  sweep->cuts_at = sweep->counts_at + plan->rows.words * plan->count_bits;
  sweep->sites_at = sweep->cuts_at + plan->cuts.words;
  const int32_t key_words = sweep->sites_at + plan->sites.words;
  sweep->states = sweep->short_of_row = sweep->next = (SweepStates){.key_words = key_words};
  sweep->seats = NEW(Seat, 64 * plan->rows.words);
  sweep->choices.at = NEW(Move, longest);
  sweep->sites.at = NEW(Move, longest);
  sweep->masks = NEW(uint64_t, 2 * (int64_t)longest * plan->rows.words);
  sweep->kept = NEW(uint64_t, key_words);
  sweep->states.words = NEW(uint64_t, sweep->states.capacity = sweep_state_words(&sweep->states));
  sweep->states.count = sweep->slack >= 0;
  sweep_state_at(&sweep->states, 0)->columns = (Link){NO_ITEM, NO_LINK};
}

FrontierOutcome sweep_run(const SweepPass *pass) {
  const SetCover *cover = pass->cover;
  Sweep sweep = {.pass = pass,
                 .cover = cover,
                 .multipliers = pass->multipliers,
                 .cuts_of_row = lists_transpose(&pass->multipliers->cuts, cover->row_count),
                 .counts_spending = cover->sides.values && !pass->rival,
                 .slack = slack_of(pass),
                 .least_dropped = REDUCED_COST_INFINITE,
                 .least_dropped_total = REDUCED_COST_INFINITE};
  sweep.plan = sweep_plan_new(cover, pass->rows, pass->multipliers, sweep.slack);
  lay_out(&sweep);
  bool is_whole = true;
  for (int32_t step = 0; step < cover->row_count && is_whole; step++) {
    is_whole = take_row(&sweep, step);
  }
  FrontierOutcome outcome = is_whole ? conclude(&sweep) : (FrontierOutcome){0};
  outcome.work = sweep.work;
  sweep_plan_free(&sweep.plan);
  lists_free(&sweep.cuts_of_row);
  memory_free(sweep.seats);
  memory_free(sweep.choices.at);
  memory_free(sweep.sites.at);
  memory_free(sweep.masks);
  memory_free(sweep.kept);
  sweep_states_free(&sweep.states);
  sweep_states_free(&sweep.short_of_row);
  sweep_states_free(&sweep.next);
  memory_free(sweep.trail.at);
  return outcome;
}
