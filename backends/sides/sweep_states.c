#include "backends/sides/sweep_states.h"

#include <string.h>

static bool keys_equal(const SweepState *a, const SweepState *b, int32_t words) {
  uint64_t difference = 0;
  for (int32_t word = 0; word < words; word++) {
    difference |= a->key[word] ^ b->key[word];
  }
  return difference == 0;
}

void sweep_states_merge(SweepStates *states) {
  if (states->count < 2) {
    return;
  }
  const int32_t words = states->key_words;
  const int32_t bits = 33 - __builtin_clz((uint32_t)states->count);
  const uint32_t size = 1U << bits;
  RESERVE(int32_t, states->table.at, states->table.capacity, size);
  int32_t *index = memset(states->table.at, 0xff, size * sizeof(int32_t));
  int32_t kept = 0;
  for (int32_t i = 0; i < states->count; i++) {
    const SweepState *state = sweep_state_at(states, i);
    uint64_t hash = 0;
    for (int32_t word = 0; word < words; word++) {
      hash = ((hash >> 29 | hash << 35) ^ state->key[word]) * 0x9e3779b97f4a7c15U;
    }
    uint32_t place = (uint32_t)((hash ^ hash >> 32) * 0xbf58476d1ce4e5b9U >> (64 - bits));
    while (index[place] >= 0 && !keys_equal(sweep_state_at(states, index[place]), state, words)) {
      place = (place + 1) & (size - 1);
    }
    if (index[place] < 0) {
      index[place] = kept++;
    } else if (sweep_state_at(states, index[place])->loss <= state->loss) {
      continue;
    }
    sweep_state_copy(sweep_state_at(states, index[place]), state, words);
  }
  states->count = kept;
}

// The value that would stand at `rank` if they were sorted. Its partitions do not branch.
static int64_t select_rank(int64_t *values, int32_t count, int32_t rank) {
  for (;;) {
    const int64_t pivot = values[count / 2];
    int32_t below = 0, above = 0;
    for (int32_t i = 0; i < count; i++) {
      below += values[i] < pivot;
      above += values[i] > pivot;
    }
    if (rank >= below && rank < count - above) {
      return pivot;
    }
    const int64_t sign = rank < below ? 1 : -1;
    rank -= rank < below ? 0 : count - above;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
      const int64_t value = values[i];
      values[kept] = value;
      kept += sign * value < sign * pivot;
    }
    count = kept;
  }
}

int64_t sweep_states_keep_best(SweepStates *states, int32_t count) {
  RESERVE(int64_t, states->losses, states->loss_capacity, states->count);
  for (int32_t i = 0; i < states->count; i++) {
    states->losses[i] = sweep_state_at(states, i)->loss;
  }
  const int64_t dropped = select_rank(states->losses, states->count, count);
  int32_t ties = count, kept = 0;
  for (int32_t i = 0; i < states->count; i++) {
    ties -= sweep_state_at(states, i)->loss < dropped;
  }
  for (int32_t i = 0; i < states->count; i++) {
    const SweepState *state = sweep_state_at(states, i);
    if (state->loss < dropped || (state->loss == dropped && ties-- > 0)) {
      sweep_state_copy(sweep_state_at(states, kept++), state, states->key_words);
    }
  }
  states->count = kept;
  return dropped;
}

void sweep_states_free(SweepStates *states) {
  memory_free(states->words);
  vec_free(&states->table);
  memory_free(states->losses);
}
