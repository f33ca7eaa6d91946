// The totalizer along any tree, also for searches that count as they go.
#pragma once

#include "encoders/card/tree.h"

typedef struct Totalizer Totalizer;

// Asserts that the inputs add up to at most k, for 0 < k <= total, and takes the tree over. With
// k = total, it adds clauses only as bounds are asked for. A weight may be 0.
Totalizer *totalizer_new(CountTree tree, ClauseSink *sink, const CardInput *input, Cost k);

// The totalizer as a counter of all its inputs. Destroying that frees the totalizer.
Bounder *totalizer_bounder(Totalizer *totalizer);

// A counter over two literals or more that asserts nothing.
Bounder *totalizer_open(ClauseSink *sink, const Literal *literals, int32_t count);

const CountTree *totalizer_tree(const Totalizer *totalizer);

// What all inputs are known to add up to at least.
Cost totalizer_floor(const Totalizer *totalizer);

// A literal to assume for a node to count no more than it is known to.
Literal totalizer_at_floor(Totalizer *totalizer, int32_t node);

// Takes note that this assumption has no model. No node above may have been asked about yet.
void totalizer_raise_floor(Totalizer *totalizer, int32_t node);
