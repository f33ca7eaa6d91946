// Improves a solution of a large set cover with side rules by solving one window of the map after
// another anew. A budget is priced: the windows trade spending against missed rows at one rate, so
// that money moves to where it does most, and the rate is steered to keep the total near the
// budget.
#pragma once

#include "backends/cover/layout.h"
#include "base/deadline.h"

typedef struct SideWindows SideWindows;

// The cover and its layout, which must have positions, must outlive the search. `start` keeps the
// rule of sites, but may leave rows short. `rate` is the first price of spending 1 of a budget.
SideWindows *side_windows_new(const SetCover *cover, const Layout *layout, const IntVec *start,
                              double rate, uint64_t seed);
void side_windows_free(SideWindows *search);

// Solves windows for about `work`, or to the end of a round of them. Their effort grows from round
// to round. Returns the work done, roughly in nanoseconds but the same on every run.
int64_t side_windows_run(SideWindows *search, int64_t work, const Deadline *deadline);

// The columns so far, for side_repair(): they may pass the budget, or leave rows short.
IntVec side_windows_columns(const SideWindows *search);
