// How many of a region's inputs a smallest solution of a covering problem can hold.
#pragma once

#include "encoders/card/tree.h"

// A ceiling for each node of the tree, at most its number of inputs. Release with memory_free().
int32_t *ceilings_of_cover(const CountTree *tree, const Lists *groups);
