// Dynamic programming down the rows. A state is a cost and the later rows that it has covered, in
// one word that shifts along. It is the frontier search with weights, which the narrow band keeps
// simple. Too many states are thinned with a tolerance, which is then taken off the bound.
#include "backends/cover/band.h"

#include "backends/cover/band_dominance.h"
#include "backends/cover/relaxation.h"

#include <string.h>

#define FIRST_TOLERANCE (COVER_UNIT / 8)
#define GROWTH_BETWEEN_SIEVES 4
#define ROWS_BETWEEN_SIEVES 64 // at most, which keeps the costs small
#define WORK_PER_ROW 180
#define WORK_PER_STATE 14
#define WORK_BETWEEN_POLLS 1000000
#define NO_TRAIL (-1)

typedef struct {
  BandChoice *all_choices;
  BandChoices *choices; // by row
  BandStates states, next;
  BandFilter filter;
  IntVec trail; // pairs: the trail before, and a column
  IntVec table; // a hash table of the next states: an index plus one
  int32_t table_shift;
  BandResult result;
} Sweep;

static bool outdoes(BandChoice a, BandChoice b) {
  return !(b.rows & ~a.rows) & (a.cost <= b.cost);
}

static void offer_choice(BandChoices *choices, BandChoice choice) {
  BandChoice *end = choices->begin;
  bool needless = false;
  for (const BandChoice *old = choices->begin; old < choices->end; old++) {
    needless |= outdoes(*old, choice);
  }
  if (needless) {
    return;
  }
  for (const BandChoice *old = choices->begin; old < choices->end; old++) {
    *end = *old;
    end += !outdoes(choice, *old);
  }
  choices->end = end + 1;
  for (; end > choices->begin && end[-1].cost > choice.cost; end--) {
    end[0] = end[-1];
  }
  *end = choice;
}

static void list_choices(Sweep *sweep, const Band *band) {
  int32_t *start = NEW(int32_t, band->row_count + 1);
  for (int32_t i = 0; i < band->column_count; i++) {
    for (uint64_t rows = band->columns[i].rows; rows; rows &= rows - 1) {
      start[band->columns[i].first + __builtin_ctzll(rows) + 1]++;
    }
  }
  for (int32_t row = 0; row < band->row_count; row++) {
    start[row + 1] += start[row];
  }
  sweep->all_choices = NEW(BandChoice, start[band->row_count]);
  sweep->choices = NEW(BandChoices, band->row_count);
  for (int32_t row = 0; row < band->row_count; row++) {
    sweep->choices[row].begin = sweep->choices[row].end = sweep->all_choices + start[row];
  }
  for (int32_t i = band->column_count - 1; i >= 0; i--) {
    const BandColumn column = band->columns[i];
    for (uint64_t rows = column.rows; rows; rows &= rows - 1) {
      const int32_t offset = __builtin_ctzll(rows);
      offer_choice(&sweep->choices[column.first + offset],
                   (BandChoice){rows >> offset, column.cost, i});
    }
  }
  memory_free(start);
}

static void make_room(Sweep *sweep, int32_t states) {
  const int32_t bits = 33 - __builtin_clz((uint32_t)states);
  RESERVE(BandState, sweep->next.at, sweep->next.capacity, states);
  RESERVE(int32_t, sweep->table.at, sweep->table.capacity, 1 << bits);
  RESERVE(int32_t, sweep->trail.at, sweep->trail.capacity, sweep->trail.count + 2 * states);
  memset(sweep->table.at, 0, sizeof(int32_t) << bits);
  sweep->table_shift = 64 - bits;
  sweep->next.count = 0;
}

// Says whether the state was added. Of two that cover the same rows the cheaper stays, as a rule:
// the table forgets a state on a collision, and leaves that pair to the filter.
static inline bool add_state(Sweep *sweep, BandState state) {
  int32_t *entry = &sweep->table.at[state.covered * 0x9e3779b97f4a7c15U >> sweep->table_shift];
  if (!*entry || sweep->next.at[*entry - 1].covered != state.covered) {
    *entry = ++sweep->next.count;
  } else if (sweep->next.at[*entry - 1].cost <= state.cost) {
    return false;
  }
  sweep->next.at[*entry - 1] = state;
  return true;
}

static void cover_row(Sweep *sweep, BandChoices choices) {
  make_room(sweep, sweep->states.count * (int32_t)(choices.end - choices.begin));
  IntVec *trail = &sweep->trail;
  for (int32_t i = 0; i < sweep->states.count; i++) {
    const BandState state = sweep->states.at[i];
    if (state.covered & 1) {
      add_state(sweep, (BandState){state.covered >> 1, state.cost, state.trail});
      continue;
    }
    for (const BandChoice *choice = choices.begin; choice < choices.end; choice++) {
      const uint64_t covered = (state.covered | choice->rows) >> 1;
      if (add_state(sweep, (BandState){covered, state.cost + choice->cost, trail->count})) {
        trail->at[trail->count++] = state.trail;
        trail->at[trail->count++] = choice->column;
      }
    }
  }
  const BandStates spent = sweep->states;
  sweep->states = sweep->next;
  sweep->next = spent;
  sweep->result.work += WORK_PER_ROW + (int64_t)WORK_PER_STATE * sweep->states.count;
}

static void thin_states(Sweep *sweep, const BandChoices *ahead, int32_t max_states) {
  BandStates *states = &sweep->states;
  band_filter_states(&sweep->filter, ahead, 0, states);
  const int32_t wanted = states->count > max_states ? (max_states + 1) / 2 : max_states;
  for (int32_t tolerance = FIRST_TOLERANCE; states->count > wanted; tolerance *= 2) {
    band_filter_states(&sweep->filter, ahead, tolerance, states);
    sweep->result.loss += tolerance;
  }
  const int32_t least = states->at[0].cost;
  for (int32_t i = 0; i < states->count; i++) {
    states->at[i].cost -= least;
  }
  sweep->result.bound += least;
}

// False if the deadline passed.
static bool cover_rows(Sweep *sweep, int32_t row_count, int32_t max_states,
                       const Deadline *deadline) {
  int32_t fewest = 1, last_sieve = 0;
  int64_t next_poll = 0;
  for (int32_t done = 1; done <= row_count; done++) {
    cover_row(sweep, sweep->choices[done - 1]);
    if (sweep->states.count > GROWTH_BETWEEN_SIEVES * fewest + 4 || done == row_count ||
        done - last_sieve == ROWS_BETWEEN_SIEVES) {
      thin_states(sweep, sweep->choices + done, max_states);
      fewest = sweep->states.count;
      last_sieve = done;
    }
    fewest = MIN(fewest, sweep->states.count);
    if (sweep->filter.work >= next_poll) {
      next_poll = sweep->filter.work + WORK_BETWEEN_POLLS;
      if (deadline_passed(deadline)) {
        return false;
      }
    }
  }
  return true;
}

BandResult band_solve(const Band *band, int32_t max_states, const Deadline *deadline, bool *used) {
  Sweep sweep = {
      .states = {NEW(BandState, 1), 1, 1},
      .next = {NEW(BandState, 1), 0, 1},
      .trail = {NEW(int32_t, 1), 0, 1},
      .table = {NEW(int32_t, 1), 0, 1},
  };
  sweep.states.at->trail = NO_TRAIL;
  list_choices(&sweep, band);
  if (cover_rows(&sweep, band->row_count, max_states, deadline)) {
    memset(used, 0, (size_t)band->column_count * sizeof *used);
    for (int32_t at = sweep.states.at->trail; at != NO_TRAIL; at = sweep.trail.at[at]) {
      used[sweep.trail.at[at + 1]] = true;
    }
  }
  sweep.result.bound -= sweep.result.loss;
  sweep.result.work += sweep.filter.work;
  memory_free(sweep.all_choices);
  memory_free(sweep.choices);
  memory_free(sweep.states.at);
  memory_free(sweep.next.at);
  band_filter_free(&sweep.filter);
  vec_free(&sweep.trail);
  vec_free(&sweep.table);
  return sweep.result;
}
