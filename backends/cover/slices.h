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
  float *step;
  float *point, *anchor;
  float *stepped;   // the point after a plain step: the estimate
  float *reflected; // twice that less the point
} Slices;

// Each list's step is `step` divided by its length.
Slices slices_new(const Lists *lists, float step);

// Fills in `others`, once both sides are made.
void slices_link(Slices *slices, const Lists *lists, const Slices *other);
void slices_free(Slices *slices);

// Makes the estimate the new point and anchor.
void slices_restart(Slices *slices);

// For the slices from `first` up to `end`: steps by how far each list's sum over `read` exceeds 1,
// reflects, and moves the fraction `pull` of the way back to the anchor.
typedef void SliceStepper(const Slices *slices, const float *read, int32_t first, int32_t end,
                          float pull);

SliceStepper slices_step_portably;

// The fastest for this processor. All give the same bits.
SliceStepper *slices_stepper(void);
