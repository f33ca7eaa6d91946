// Dynamic programming along an order of the rows. A state that already covers the next row passes
// on, and any other branches on that row's columns. Equal states merge after every row; the dearer
// test for dominance waits until the states have multiplied.
#include "backends/cover/frontier_pass.h"

#include "backends/cover/frontier_dominance.h"

#define GROWTH_BETWEEN_FILTERS 2.5
#define SCOUTS_AT_LEAST 16
#define STATES_PER_SCOUT 8
#define CROWD_PER_STATE 6
#define TESTED_PER_STATE 2 // with costs, where dominance seldom drops more than half
#define PAIRS_PER_WORK 64
#define WORK_BETWEEN_POLLS 20000

typedef struct {
  const FrontierPass *pass;
  Slots slots;
  Duals duals;
  int64_t dual_in[MASK_SLOTS];
  Mask priced;           // the slots whose duals are not 0
  int32_t *position;     // of each row in the order
  int32_t untouched;     // no row from this position on has had a slot
  ColumnChoices choices; // for the row in hand
  States states, next;
  Trail trail;
  IntVec table;
  DominanceFilter *filter;
  int32_t sifted;              // the fewest states since the last filter
  int64_t slack;               // the most reduced cost of a wanted cover
  Cost tolerated;              // so far, in all
  int64_t least_dropped;       // the least reduced cost of a state that the beam left out
  int64_t least_dropped_total; // the same, with the reduced cost ahead of it
  int64_t work, next_poll;
} FrontierSearch;

static int64_t reduced_cost_ahead(const FrontierSearch *search) {
  const FrontierPass *pass = search->pass;
  return pass->ahead ? pass->ahead[pass->cover->row_count - search->untouched] : 0;
}

static int64_t sum_duals(const FrontierSearch *search, Mask rows) {
  int64_t sum = 0;
  for (Mask rest = mask_and(rows, search->priced); mask_any(rest);) {
    sum += search->dual_in[mask_take(&rest)];
  }
  return sum;
}

static bool open_row(FrontierSearch *search, int32_t row) {
  Mask filled;
  if (!slots_open(&search->slots, row, &filled)) {
    return false;
  }
  search->priced = mask_minus(search->priced, filled);
  while (mask_any(filled)) {
    const int32_t slot = mask_take(&filled);
    const int32_t seated = search->slots.row_in[slot];
    search->dual_in[slot] = search->duals.of_row ? search->duals.of_row[seated] : 0;
    if (search->dual_in[slot] > 0) {
      search->priced = mask_or(search->priced, mask_of(slot));
    }
    search->untouched = MAX(search->untouched, search->position[seated] + 1);
  }
  search->choices.count = 0;
  slots_list_choices(&search->slots, slots_find(&search->slots, row), &search->choices);
  for (int32_t i = 0; i < search->choices.count; i++) {
    Choice *choice = &search->choices.at[i];
    choice->reduced_cost = choice->cost * search->duals.unit - sum_duals(search, choice->mask);
  }
  return true;
}

// Whether another choice adds all that this one adds to the state, and costs no more. Of
// equals, the first stays.
static bool is_outdone(const ColumnChoices *choices, int32_t index, Mask covered) {
  const Mask own = mask_or(covered, choices->at[index].mask);
  const Cost cost = choices->at[index].cost;
  for (int32_t i = 0; i < choices->count; i++) {
    const Mask other = mask_or(covered, choices->at[i].mask);
    if (mask_within(own, other) && choices->at[i].cost <= cost &&
        (i < index || choices->at[i].cost < cost || !mask_equal(own, other))) {
      return true;
    }
  }
  return false;
}

static void branch(FrontierSearch *search, const State *state, Mask done, int64_t slack) {
  const ColumnChoices *choices = &search->choices;
  const int32_t before = trail_add(&search->trail, state->columns);
  for (int32_t i = 0; i < choices->count; i++) {
    int64_t reduced_cost = state->reduced_cost + choices->at[i].reduced_cost;
    if (reduced_cost <= slack) { // rows that are covered already pay nothing back
      reduced_cost += sum_duals(search, mask_and(choices->at[i].mask, state->covered));
    }
    if (reduced_cost <= slack && !is_outdone(choices, i, state->covered)) {
      search->next.at[search->next.count++] = (State){
          .covered = mask_minus(mask_or(state->covered, choices->at[i].mask), done),
          .reduced_cost = reduced_cost,
          .cost = state->cost + choices->at[i].cost,
          .columns = {choices->at[i].column, before},
      };
    }
  }
  search->work += choices->count + choices->count * choices->count / PAIRS_PER_WORK;
}

static bool must_stop(FrontierSearch *search) {
  if (search->work < search->next_poll) {
    return false;
  }
  search->next_poll = MIN(search->work + WORK_BETWEEN_POLLS, search->pass->max_work);
  return search->work > search->pass->max_work || deadline_passed(search->pass->deadline);
}

// In a pass that is run for its bounds, states of more reduced cost than one that was dropped add
// nothing. Only a few of them go on, as scouts for a good cover.
static int32_t beam_room(const FrontierSearch *search) {
  const int32_t most = search->pass->max_states;
  if (!search->pass->behind || search->least_dropped == REDUCED_COST_INFINITE) {
    return most;
  }
  int32_t bounding = 0;
  for (int32_t i = 0; i < search->next.count; i++) {
    bounding += search->next.at[i].reduced_cost < search->least_dropped;
  }
  return MIN(most, MAX(bounding, SCOUTS_AT_LEAST + most / STATES_PER_SCOUT));
}

// With costs, reduced cost drops most of the states that a long search would find dominated.
static void filter_next(FrontierSearch *search, Cost tolerance) {
  const DominanceEffort effort = {tolerance, .is_brief = search->pass->duals};
  search->work += dominance_filter_states(search->filter, &search->slots, effort,
                                          search->pass->deadline, &search->next);
  search->tolerated = MIN(search->tolerated + tolerance, REDUCED_COST_INFINITE);
}

// Leaves half the room free, so that the states need not be thinned again at once.
static void thin(FrontierSearch *search) {
  const FrontierPass *pass = search->pass;
  for (Cost tolerance = pass->tolerance;
       search->next.count > (pass->max_states + 1) / 2 && !deadline_passed(pass->deadline);
       tolerance *= 2) {
    filter_next(search, tolerance);
  }
}

static void narrow_beam(FrontierSearch *search, int32_t count) {
  const int64_t dropped = states_keep_best(&search->next, count);
  search->least_dropped = MIN(search->least_dropped, dropped);
  search->least_dropped_total =
      MIN(search->least_dropped_total, dropped + reduced_cost_ahead(search));
}

// Brings the next states down to max_states; false if the pass gives up.
static bool sift(FrontierSearch *search) {
  States *states = &search->next;
  const FrontierPass *pass = search->pass;
  if (pass->beam && pass->cover->costs && states->count > TESTED_PER_STATE * pass->max_states) {
    narrow_beam(search, TESTED_PER_STATE * pass->max_states);
  }
  filter_next(search, 0);
  if (pass->tolerance > 0 && states->count > pass->max_states) {
    thin(search);
  }
  const int32_t room = beam_room(search);
  if (states->count > room) {
    if (!pass->beam) {
      return false;
    }
    narrow_beam(search, room);
  }
  search->sifted = states->count;
  return true;
}

static bool cover_row(FrontierSearch *search, int32_t row) {
  const Mask done = mask_of(slots_find(&search->slots, row));
  const int64_t slack = search->slack - reduced_cost_ahead(search);
  const int64_t crowd = CROWD_PER_STATE * (int64_t)search->pass->max_states;
  States *next = &search->next;
  next->count = 0;
  for (int32_t i = 0; i < search->states.count; i++) {
    const State *state = &search->states.at[i];
    if (must_stop(search) || (next->count > crowd && !sift(search))) {
      return false;
    }
    RESERVE(State, next->at, next->capacity, next->count + search->choices.count + 1);
    if (!mask_within(done, state->covered)) {
      branch(search, state, done, slack);
    } else if (state->reduced_cost <= slack) {
      next->at[next->count] = *state;
      next->at[next->count++].covered = mask_minus(state->covered, done);
    }
  }
  search->work += search->states.count;
  return true;
}

static bool take_row(FrontierSearch *search, int32_t row) {
  if (!open_row(search, row) || !cover_row(search, row)) {
    return false;
  }
  slots_close(&search->slots, row);
  states_merge_equals(&search->next, &search->table);
  if (search->next.count > GROWTH_BETWEEN_FILTERS * search->sifted + 4 && !sift(search)) {
    return false;
  }
  const States spent = search->states;
  search->states = search->next;
  search->next = spent;
  search->sifted = MIN(search->sifted, search->states.count);
  trail_collect(&search->trail, &search->states);
  return !must_stop(search);
}

static bool take_rows(FrontierSearch *search) {
  const FrontierPass *pass = search->pass;
  for (int32_t step = 0; step < pass->cover->row_count; step++) {
    if (search->states.count > 0 && !take_row(search, pass->rows[step])) {
      return false;
    }
    if (pass->behind) {
      const int64_t kept = states_least_reduced_cost(&search->states);
      const int64_t least = MIN(kept, search->least_dropped);
      pass->behind[step + 1] = MAX(pass->behind[step + 1], least);
    }
  }
  return true;
}

// With the frontier empty, all states are equal, and so at most one is left.
static FrontierOutcome conclude(const FrontierSearch *search) {
  FrontierOutcome outcome = {
      .found = search->states.count > 0 && search->states.at->cost <= search->pass->wanted,
      .lower_bound = cost_less(search->pass->wanted, -1),
  };
  if (outcome.found) {
    outcome.solution = trail_columns(&search->trail, search->states.at->columns);
    outcome.lower_bound = MAX(search->states.at->cost - search->tolerated, 0);
  }
  if (search->least_dropped_total < REDUCED_COST_INFINITE) {
    const Cost dropped =
        duals_round_up(&search->duals, search->duals.total + search->least_dropped_total);
    outcome.lower_bound = MIN(outcome.lower_bound, dropped);
  }
  return outcome;
}

FrontierOutcome frontier_pass_run(const FrontierPass *pass) {
  const SetCover *cover = pass->cover;
  FrontierSearch search = {
      .pass = pass,
      .slots = slots_new(cover),
      .duals = pass->duals ? *pass->duals : (Duals){.unit = 1, .divisor = 1},
      .position = NEW(int32_t, cover->row_count),
      .states = {NEW(State, 1), 1, 1},
      .filter = dominance_filter_new(),
      .least_dropped = REDUCED_COST_INFINITE,
      .least_dropped_total = REDUCED_COST_INFINITE,
  };
  search.slack = duals_slack(&search.duals, pass->wanted);
  search.states.at->columns = (Link){NO_ITEM, NO_LINK};
  for (int32_t i = 0; i < cover->row_count; i++) {
    search.position[pass->rows[i]] = i;
  }
  FrontierOutcome outcome = take_rows(&search) ? conclude(&search) : (FrontierOutcome){0};
  outcome.work = search.work;
  slots_free(&search.slots);
  memory_free(search.position);
  memory_free(search.choices.at);
  memory_free(search.states.at);
  memory_free(search.next.at);
  memory_free(search.trail.at);
  vec_free(&search.table);
  dominance_filter_free(search.filter);
  return outcome;
}
