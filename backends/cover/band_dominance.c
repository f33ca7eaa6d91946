// The states that are kept so far fill pages of 64, stored by row: one word says which of them
// cover that row. A state is then tested against a whole page at once, by walking its rows and
// buying a column whenever some rivals lack one.
#include "backends/cover/band_dominance.h"

#include <string.h>

#define PAGE_STATES 64
#define INSERTION_SORT_LIMIT 4
#define WORK_PER_STATE 42
#define WORK_PER_WALK 22

struct BandPage {
  uint64_t covering[BAND_SPAN];
  int32_t cost[PAGE_STATES];
};

typedef struct {
  const BandPage *page;
  const BandChoices *ahead;
  int64_t walks;
} Contest;

// Whether one of the page's `rivals`, with some more columns, covers `rows` within the budget.
static bool can_catch_up(Contest *contest, uint64_t rows, uint64_t rivals, int32_t budget) {
  const BandPage *page = contest->page;
  contest->walks++;
  while (rows && rivals) {
    const int32_t row = __builtin_ctzll(rows);
    const uint64_t lacking = rivals & ~page->covering[row];
    const int32_t spare = lacking ? budget - page->cost[__builtin_ctzll(lacking)] : -1;
    const BandChoices choices = contest->ahead[row];
    if (choices.begin->cost <= spare) {
      uint64_t gain = 0;
      int32_t price = 0;
      for (const BandChoice *at = choices.begin; at < choices.end && at->cost <= spare; at++) {
        const uint64_t offer = rows & (at->rows << row);
        price = offer > gain ? at->cost : price;
        gain = MAX(offer, gain);
      }
      if (can_catch_up(contest, rows & ~gain, lacking, budget - price)) {
        return true;
      }
    }
    rivals ^= lacking;
    rows &= rows - 1;
  }
  return rivals && page->cost[__builtin_ctzll(rivals)] <= budget;
}

static bool goes_before(const BandState *a, const BandState *b) {
  return (a->cost < b->cost) | ((a->cost == b->cost) & (a->covered > b->covered));
}

// By cost, and among equals every superset before its subsets. The result is in `states`.
static void sort_states(BandState *states, BandState *spare, int32_t count) {
  if (count <= INSERTION_SORT_LIMIT) {
    for (int32_t i = 1; i < count; i++) {
      const BandState state = states[i];
      int32_t place = i;
      for (; place > 0 && goes_before(&state, &states[place - 1]); place--) {
        states[place] = states[place - 1];
      }
      states[place] = state;
    }
    return;
  }
  const int32_t half = count / 2;
  sort_states(states, spare, half);
  sort_states(states + half, spare, count - half);
  memcpy(spare, states, (size_t)half * sizeof *states);
  const BandState *left = spare, *right = states + half;
  BandState *out = states;
  while (left < spare + half && right < states + count) {
    const bool from_right = goes_before(right, left);
    *out++ = *(from_right ? right : left);
    right += from_right;
    left += !from_right;
  }
  memcpy(out, left, (size_t)(spare + half - left) * sizeof *states);
}

static void file_state(BandPage *pages, int32_t place, uint64_t rows, int32_t cost) {
  BandPage *page = &pages[place / PAGE_STATES];
  if (place % PAGE_STATES == 0) {
    memset(page->covering, 0, sizeof page->covering);
  }
  page->cost[place % PAGE_STATES] = cost;
  for (; rows; rows &= rows - 1) {
    page->covering[__builtin_ctzll(rows)] |= (uint64_t)1 << place % PAGE_STATES;
  }
}

void band_filter_states(BandFilter *filter, const BandChoices *ahead, int32_t tolerance,
                        BandStates *states) {
  RESERVE(BandState, filter->spare.at, filter->spare.capacity, states->count);
  RESERVE(BandPage, filter->pages, filter->page_capacity, states->count / PAGE_STATES + 1);
  sort_states(states->at, filter->spare.at, states->count);
  uint64_t common = UINT64_MAX;
  for (int32_t i = 0; i < states->count; i++) {
    common &= states->at[i].covered;
  }
  Contest contest = {.ahead = ahead};
  int32_t kept = 0;
  for (int32_t i = 0; i < states->count; i++) {
    const BandState state = states->at[i];
    const uint64_t rows = state.covered & ~common;
    uint64_t rivals = ((uint64_t)1 << kept % PAGE_STATES) - 1;
    bool needless = false;
    for (int32_t page = kept / PAGE_STATES; page >= 0 && !needless; page--) {
      contest.page = &filter->pages[page];
      needless = can_catch_up(&contest, rows, rivals, state.cost + tolerance);
      rivals = UINT64_MAX;
    }
    if (!needless) {
      file_state(filter->pages, kept, rows, state.cost);
      states->at[kept++] = state;
    }
  }
  filter->work += (int64_t)states->count * WORK_PER_STATE + contest.walks * WORK_PER_WALK;
  states->count = kept;
}

void band_filter_free(BandFilter *filter) {
  memory_free(filter->spare.at);
  memory_free(filter->pages);
}
