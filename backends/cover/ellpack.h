// One side, the rows or the columns, of the relaxation: its lists of the other side and its
// iterates, laid out for vector instructions.
#pragma once

#include "base/vec.h"

#define SLICE_LANES 8

// A slice is SLICE_LANES lists of nearly equal length, interleaved.
typedef struct {
  int32_t count;
  int32_t *place;  // of each row or column; the iterates are in this order
  int64_t *start;  // of each slice in `others`
  int32_t *others; // places on the other side, padded with one whose iterates stay 0
  float *step, *target;
  float ceiling; // of every estimate; infinite at first
  float *point, *anchor;
  float *stepped;   // the point after a plain step: the estimate
  float *reflected; // twice that less the point
} Ellpack;

// The caller sets each list's step and target.
Ellpack ellpack_new(const Lists *lists);

// Fills in `others`, once both sides are made.
void ellpack_link(Ellpack *slices, const Lists *lists, const Ellpack *other);
void ellpack_free(Ellpack *slices);

// Makes the estimate the new point and anchor.
void ellpack_restart(Ellpack *slices);

// For the slices from `first` up to `end`: steps by how far each list's sum over `read` exceeds its
// target, reflects, and moves the fraction `pull` of the way back to the anchor.
typedef void EllpackStepper(const Ellpack *slices, const float *read, int32_t first, int32_t end,
                            float pull);

EllpackStepper ellpack_step_portably;

// The fastest for this processor. All give the same bits.
EllpackStepper *ellpack_stepper(void);
