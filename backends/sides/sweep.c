// A state that already meets the next row passes on. Any other takes one more of the row's columns,
// again and again until it does, or under a budget misses the row.
#include "backends/sides/sweep.h"

#include "backends/sides/sweep_step.h"

#define CROWD_PER_STATE 3
#define WORK_BETWEEN_POLLS 200000
#define MOST_RIVALS 32 // that may outdo a choice
#define WORK_PER_STATE 50
#define WORK_PER_CHOICE 30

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

static inline bool is_open(const SweepState *state, const SweepMove *move) {
  return move->shut == NO_SLOT || !has_bit(state->key, move->shut);
}

// Whether another choice gains all that this one does at no more cost, and can take its place in
// any solution. A solution that holds both takes the other first. Of equals, the first stays.
static bool is_outdone(const Sweep *sweep, const SweepState *state, const SweepMove *own) {
  const Moves *choices = &sweep->choices;
  for (const SweepMove *other = choices->at; other < choices->at + MIN(choices->count, MOST_RIVALS);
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
  for (const SweepMove *site = sweep->sites.at; site < sweep->sites.at + sweep->sites.count;
       site++) {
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
static inline int64_t waste(const Sweep *sweep, const SweepState *state, const SweepMove *move) {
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
  const SweepMove *move = sweep->choices.at, *const end = move + sweep->choices.count;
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
  sweep_open_step(sweep, step);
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
  sweep->choices.at = NEW(SweepMove, longest);
  sweep->sites.at = NEW(SweepMove, longest);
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
