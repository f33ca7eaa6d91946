// The optimal solutions of a problem, of which one is known: a list of some, and their number.
#pragma once

#include "base/deadline.h"
#include "base/natural.h"
#include "core/problem.h"

typedef struct Optima Optima;
struct Optima {
  // The request.
  int64_t wanted; // in the list
  bool wants_count;
  int64_t memory; // bytes to plan for
  const Deadline *deadline;
  // Makes a solution the list's entry number `listed`, and its last. False if it cannot.
  bool (*list)(Optima *optima, const IntVec *items);
  bool keeps_order; // solutions are sequences; else their items are made to rise

  Solution known; // it is listed first
  int64_t listed;
  bool is_full;  // the list could take no more
  bool has_more; // one is known that is not listed
  Natural count; // of them all; 0 until that is known
};

// Begins the list anew.
void optima_start(Optima *optima, const Solution *known);
void optima_free(Optima *optima);

// Lists a solution, which may be the known one but no other that it has had. May sort the items.
// False if there was no place for it.
bool optima_add(Optima *optima, IntVec *items);

// Takes the count over.
void optima_set_count(Optima *optima, Natural count);

// All that was asked is known.
bool optima_are_settled(const Optima *optima);
