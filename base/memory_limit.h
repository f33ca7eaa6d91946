// The system's limit on the whole process. Past it, allocations fail.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Does nothing under AddressSanitizer, whose shadow memory no such limit could hold.
void memory_limit_set(int64_t bytes);

// While it is eased, the limit is a quarter higher: a solve that has used it all up must still be
// able to check and print its best answer.
void memory_limit_ease(bool eased);
