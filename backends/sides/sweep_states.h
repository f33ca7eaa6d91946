// The states of a sweep. Their keys are as long as the frontier needs.
#pragma once

#include "backends/cover/frontier_states.h"

typedef struct {
  int64_t loss; // what any solution that begins so costs beyond the multipliers' bound, at least
  Link columns;
  uint64_t key[]; // states with equal keys have the same futures
} SweepState;

// Zeroed but for `key_words`, it is empty.
typedef struct {
  int32_t key_words;
  int32_t count;
  uint64_t *words;
  size_t capacity;
  IntVec table; // working memory, like `losses`
  int64_t *losses;
  size_t loss_capacity;
} SweepStates;

static inline size_t sweep_state_words(const SweepStates *states) {
  return sizeof(SweepState) / sizeof(uint64_t) + (size_t)states->key_words;
}

static inline SweepState *sweep_state_at(const SweepStates *states, int32_t index) {
  return (SweepState *)(states->words + (size_t)index * sweep_state_words(states));
}

static inline void sweep_state_copy(SweepState *to, const SweepState *from, int32_t key_words) {
  *to = *from;
  for (int32_t word = 0; word < key_words; word++) {
    to->key[word] = from->key[word];
  }
}

static inline void sweep_states_reserve(SweepStates *states, int32_t more) {
  RESERVE(uint64_t, states->words, states->capacity,
          ((size_t)states->count + (size_t)more) * sweep_state_words(states));
}

// Of states with equal keys, keeps one of least loss.
void sweep_states_merge(SweepStates *states);

// Keeps the `count` states of least loss, of more than that. Returns the least loss of the others.
int64_t sweep_states_keep_best(SweepStates *states, int32_t count);

void sweep_states_free(SweepStates *states);
