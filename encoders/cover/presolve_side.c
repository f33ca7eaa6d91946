// Whatever contains a line shares each of its members, so one rare member names all the candidates.
// Most of them fail on a 64-bit signature.
#include "encoders/cover/presolve_side.h"

#define RARE_ENOUGH 12

static uint64_t signature_bit(int32_t member) {
  return (uint64_t)1 << ((uint32_t)member * 0x9e3779b1U >> 26);
}

MatrixSide side_new(int32_t count, int32_t members) {
  return (MatrixSide){
      .lines = NEW(MatrixLine, count),
      .members = NEW(int32_t, members + 1),
      .size = NEW(int32_t, count),
      .gone = NEW(bool, count),
      .queued = NEW(bool, count),
  };
}

void side_enqueue(MatrixSide *side, int32_t index) {
  side->queued[index] = true;
  vec_push(&side->queue, index);
}

static void sign(MatrixLine *line, const int32_t *members) {
  uint64_t signature = 0;
  for (int32_t i = 0; i < line->length; i++) {
    signature |= signature_bit(members[i]);
  }
  line->signature = signature;
}

// Copies the members that are not gone, and returns their number. `to` may be `from`.
static int32_t copy_remaining(const int32_t *from, int32_t count, const bool *gone, int32_t *to) {
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    const int32_t member = from[i];
    to[kept] = member;
    kept += !gone[member];
  }
  return kept;
}

void side_fill(MatrixSide *side, const MatrixSide *other, const Lists *lists, int32_t count) {
  for (int32_t i = 0, start = 0; i < count; i++) {
    if (!side->gone[i]) {
      int32_t *members = side->members + start;
      side->size[i] =
          copy_remaining(lists_begin(lists, i), lists_size(lists, i), other->gone, members);
      side->lines[i] = (MatrixLine){0, start, side->size[i]};
      sign(&side->lines[i], members);
      start += side->size[i];
    }
  }
}

void side_free(MatrixSide *side) {
  memory_free(side->lines);
  memory_free(side->members);
  memory_free(side->size);
  memory_free(side->gone);
  memory_free(side->queued);
  vec_free(&side->queue);
}

void side_remove(MatrixSide *side, MatrixSide *other, int32_t index) {
  MatrixLine *line = &side->lines[index];
  const int32_t *members = side->members + line->start;
  side->gone[index] = true;
  line->signature = 0; // so that it contains nothing
  for (int32_t i = 0, length = line->length; i < length; i++) {
    const int32_t member = members[i];
    other->size[member]--;
    if (!other->queued[member] && !other->gone[member]) {
      side_enqueue(other, member);
    }
  }
}

void side_tidy(MatrixSide *side, const MatrixSide *other, int32_t index) {
  MatrixLine *line = &side->lines[index];
  if (line->length == side->size[index]) {
    return;
  }
  int32_t *members = side->members + line->start;
  line->length = copy_remaining(members, line->length, other->gone, members);
  sign(line, members);
}

// Whether `outer` has every member of `inner`, which is tidy.
static bool contains(const MatrixSide *side, const MatrixLine *outer, const MatrixLine *inner,
                     int64_t *work) {
  const int32_t *at = side->members + outer->start;
  const int32_t *end = at + outer->length;
  for (int32_t i = 0; i < inner->length; i++) {
    const int32_t member = side->members[inner->start + i];
    for (ptrdiff_t step = end - at; step > 8 && *at < member;) {
      step /= 2;
      at += step < end - at && at[step] <= member ? step : 0;
    }
    while (at < end && *at < member) {
      at++;
    }
    ++*work;
    if (at == end || *at++ != member) {
      return false;
    }
  }
  return true;
}

Candidates side_candidates(const MatrixSide *side, const MatrixSide *other, int32_t index) {
  const int32_t *members = side->members + side->lines[index].start;
  int32_t rarest = members[0];
  for (int32_t i = 1; i < side->lines[index].length && other->lines[rarest].length > RARE_ENOUGH;
       i++) {
    rarest = other->lines[members[i]].length < other->lines[rarest].length ? members[i] : rarest;
  }
  return (Candidates){other->members + other->lines[rarest].start, other->lines[rarest].length};
}

// Walks backwards, since the lines that went first gather at the front.
int32_t side_next_container(const MatrixSide *side, int32_t index, Candidates *candidates,
                            int64_t *work) {
  const MatrixLine *inner = &side->lines[index];
  int32_t found = NO_ITEM;
  int32_t left = candidates->left;
  while (left > 0) {
    const int32_t candidate = candidates->first[--left];
    const MatrixLine *outer = &side->lines[candidate];
    if (!(inner->signature & ~outer->signature) && candidate != index &&
        (!side->costs || side->costs[candidate] <= side->costs[index]) &&
        contains(side, outer, inner, work)) {
      found = candidate;
      break;
    }
  }
  *work += candidates->left - left;
  candidates->left = left;
  return found;
}
