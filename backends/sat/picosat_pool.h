// PicoSAT's memory: capped, and freed all at once whatever state the solver was left in.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define POOL_SIZE_CLASSES 16

typedef struct PoolBlock PoolBlock;
typedef struct PoolCell PoolCell;

// Zero it, and set the limit.
typedef struct {
  size_t limit, taken; // bytes
  bool hit_limit;
  PoolBlock *blocks;
  char *unused; // the rest of the newest slab
  size_t unused_size;
  PoolCell *free_cells[POOL_SIZE_CLASSES];
} Pool;

// As realloc(), for a caller that knows the old size. NULL if memory is short or the new size is 0.
void *pool_resize(Pool *pool, void *memory, size_t old_size, size_t new_size);

// Frees all that came from the pool.
void pool_free(Pool *pool);
