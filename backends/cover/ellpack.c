// Sliced ELLPACK: lists are sorted by length, so that a slice wastes little on padding, but only
// within blocks, so that neighbours stay near each other in memory.
#include "backends/cover/ellpack.h"

#include <math.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define BLOCK 512
#define LONGEST_SORTED 63

static int32_t padding_place(const Ellpack *slices) {
  return slices->count * SLICE_LANES;
}

static void place_by_length(const Lists *lists, int32_t *place) {
  for (int32_t first = 0; first < lists->count; first += BLOCK) {
    const int32_t end = MIN(first + BLOCK, lists->count);
    int32_t next[LONGEST_SORTED + 2] = {first};
    for (int32_t i = first; i < end; i++) {
      next[MIN(lists_size(lists, i), LONGEST_SORTED) + 1]++;
    }
    for (int32_t length = 0; length < LONGEST_SORTED; length++) {
      next[length + 1] += next[length];
    }
    for (int32_t i = first; i < end; i++) {
      place[i] = next[MIN(lists_size(lists, i), LONGEST_SORTED)]++;
    }
  }
}

Ellpack ellpack_new(const Lists *lists) {
  const int32_t count = (lists->count + SLICE_LANES - 1) / SLICE_LANES;
  const int32_t places = count * SLICE_LANES + 1;
  const Ellpack slices = {
      .count = count,
      .place = NEW(int32_t, lists->count),
      .start = NEW(int64_t, count + 1),
      .step = NEW(float, places),
      .target = NEW(float, places),
      .ceiling = INFINITY,
      .point = NEW(float, places),
      .anchor = NEW(float, places),
      .stepped = NEW(float, places),
      .reflected = NEW(float, places),
  };
  place_by_length(lists, slices.place);
  for (int32_t i = 0; i < lists->count; i++) {
    int64_t *size = &slices.start[slices.place[i] / SLICE_LANES + 1];
    *size = MAX(*size, (int64_t)lists_size(lists, i) * SLICE_LANES);
  }
  for (int32_t slice = 0; slice < count; slice++) {
    slices.start[slice + 1] += slices.start[slice];
  }
  return slices;
}

void ellpack_link(Ellpack *slices, const Lists *lists, const Ellpack *other) {
  const int64_t size = slices->start[slices->count];
  slices->others = NEW(int32_t, size);
  for (int64_t i = 0; i < size; i++) {
    slices->others[i] = padding_place(other);
  }
  for (int32_t i = 0; i < lists->count; i++) {
    const int32_t place = slices->place[i];
    int64_t entry = slices->start[place / SLICE_LANES] + place % SLICE_LANES;
    for (const int32_t *at = lists_begin(lists, i); at < lists_end(lists, i); at++) {
      slices->others[entry] = other->place[*at];
      entry += SLICE_LANES;
    }
  }
}

void ellpack_free(Ellpack *slices) {
  memory_free(slices->place);
  memory_free(slices->start);
  memory_free(slices->others);
  memory_free(slices->step);
  memory_free(slices->target);
  memory_free(slices->point);
  memory_free(slices->anchor);
  memory_free(slices->stepped);
  memory_free(slices->reflected);
}

void ellpack_restart(Ellpack *slices) {
  const size_t size = (size_t)padding_place(slices) * sizeof(float);
  memcpy(slices->anchor, slices->stepped, size);
  memcpy(slices->point, slices->stepped, size);
}

// Inlined into each stepper, where the compiler turns it into that one's vector instructions.
static inline __attribute__((always_inline)) void
move_slice(const Ellpack *slices, int32_t slice, const float sums[SLICE_LANES], float pull) {
  const int32_t first = slice * SLICE_LANES;
  const float most = 2 * slices->ceiling;
  float point[SLICE_LANES];
  float stepped[SLICE_LANES];
  float reflected[SLICE_LANES];
  for (int32_t lane = 0; lane < SLICE_LANES; lane++) {
    const float old = slices->point[first + lane];
    const float moved =
        old + slices->step[first + lane] * (sums[lane] - slices->target[first + lane]);
    const float twice = MIN(moved + __builtin_fabsf(moved), most); // of `moved`, within its range
    stepped[lane] = twice / 2;
    reflected[lane] = twice - old;
    point[lane] = reflected[lane] + pull * (slices->anchor[first + lane] - reflected[lane]);
  }
  memcpy(slices->point + first, point, sizeof point);
  memcpy(slices->stepped + first, stepped, sizeof stepped);
  memcpy(slices->reflected + first, reflected, sizeof reflected);
}

void ellpack_step_portably(const Ellpack *slices, const float *read, int32_t first, int32_t end,
                           float pull) {
  for (int32_t slice = first; slice < end; slice++) {
    float sums[SLICE_LANES] = {0};
    const int32_t *last = slices->others + slices->start[slice + 1];
    for (const int32_t *at = slices->others + slices->start[slice]; at < last; at += SLICE_LANES) {
#pragma GCC unroll 8
      for (int32_t lane = 0; lane < SLICE_LANES; lane++) {
        sums[lane] += read[at[lane]];
      }
    }
    move_slice(slices, slice, sums, pull);
  }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void step_with_avx2(const Ellpack *slices, const float *read,
                                                           int32_t first, int32_t end, float pull) {
  for (int32_t slice = first; slice < end; slice++) {
    __m256 total = _mm256_setzero_ps();
    const int32_t *last = slices->others + slices->start[slice + 1];
    for (const int32_t *at = slices->others + slices->start[slice]; at < last; at += SLICE_LANES) {
      total += _mm256_i32gather_ps(read, _mm256_loadu_si256((const __m256i *)at), sizeof(float));
    }
    float sums[SLICE_LANES];
    _mm256_storeu_ps(sums, total);
    move_slice(slices, slice, sums, pull);
  }
}
#endif

EllpackStepper *ellpack_stepper(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    return step_with_avx2;
  }
#endif
  return ellpack_step_portably;
}
