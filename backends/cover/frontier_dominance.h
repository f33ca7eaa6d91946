// Drops the states of a frontier search that another state makes needless.
#pragma once

#include "backends/cover/frontier_slots.h"
#include "backends/cover/frontier_states.h"
#include "base/deadline.h"

// Working memory, kept from one call to the next.
typedef struct Sieve Sieve;
Sieve *sieve_new(void);
void sieve_free(Sieve *sieve);

// Turns vector instructions off, which changes nothing but the speed.
void sieve_use_portable_code(Sieve *sieve);

// State B dominates A if at most cost(A) - cost(B) more columns give B all that A covers. Of one
// state or more, keeps in a new order some that between them dominate all the others. Returns the
// work done. Once the deadline has passed it keeps the rest untested.
int64_t sieve_states(Sieve *sieve, const Slots *slots, const Deadline *deadline, States *states);
