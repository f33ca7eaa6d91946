// Clauses and implication lists are small and many, so they are cells cut from slabs, with a free
// list for each size. Slabs and all larger requests are blocks from malloc(), in one linked list.
#include "backends/sat/picosat_pool.h"

#include "base/memory.h"

#include <string.h>

enum { CELL_UNIT = 16, LARGEST_CELL = CELL_UNIT * POOL_SIZE_CLASSES, SLAB_SIZE = 32 << 10 };

struct PoolBlock {
  PoolBlock *previous, *next;
};

struct PoolCell {
  PoolCell *next;
};

static void link_block(Pool *pool, PoolBlock *block) {
  *block = (PoolBlock){.next = pool->blocks};
  if (block->next) {
    block->next->previous = block;
  }
  pool->blocks = block;
}

static void unlink_block(Pool *pool, const PoolBlock *block) {
  *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
  if (block->next) {
    block->next->previous = block->previous;
  }
}

static void *resize_block(Pool *pool, void *memory, size_t old_size, size_t new_size) {
  if (new_size > pool->limit - (pool->taken - old_size)) {
    pool->hit_limit = true;
    return NULL;
  }
  PoolBlock *block = memory ? (PoolBlock *)memory - 1 : NULL;
  if (block) {
    unlink_block(pool, block);
  }
  PoolBlock *resized = realloc(block, sizeof(PoolBlock) + new_size);
  if (!resized) {
    if (block) {
      link_block(pool, block);
    }
    return NULL;
  }
  link_block(pool, resized);
  pool->taken = pool->taken - old_size + new_size;
  return resized + 1;
}

static size_t size_class(size_t size) {
  return (size - 1) / CELL_UNIT;
}

static void *take_cell(Pool *pool, size_t size) {
  PoolCell *cell = pool->free_cells[size_class(size)];
  if (cell) {
    pool->free_cells[size_class(size)] = cell->next;
    return cell;
  }
  const size_t rounded = (size_class(size) + 1) * CELL_UNIT;
  if (pool->unused_size < rounded) {
    char *slab = resize_block(pool, NULL, 0, SLAB_SIZE);
    if (!slab) {
      return NULL;
    }
    pool->unused = slab;
    pool->unused_size = SLAB_SIZE;
  }
  pool->unused_size -= rounded;
  pool->unused += rounded;
  return pool->unused - rounded;
}

static void give_back(Pool *pool, void *memory, size_t size) {
  if (size > LARGEST_CELL) {
    PoolBlock *block = (PoolBlock *)memory - 1;
    unlink_block(pool, block);
    free(block);
    pool->taken -= size;
  } else {
    PoolCell *cell = memory;
    cell->next = pool->free_cells[size_class(size)];
    pool->free_cells[size_class(size)] = cell;
  }
}

void *pool_resize(Pool *pool, void *memory, size_t old_size, size_t new_size) {
  if (old_size > LARGEST_CELL && new_size > LARGEST_CELL) {
    return resize_block(pool, memory, old_size, new_size);
  }
  void *resized = NULL;
  if (new_size > 0) {
    resized =
        new_size > LARGEST_CELL ? resize_block(pool, NULL, 0, new_size) : take_cell(pool, new_size);
    if (!resized) {
      return NULL;
    }
  }
  if (memory && old_size > 0) {
    if (resized) {
      memcpy(resized, memory, MIN(old_size, new_size));
    }
    give_back(pool, memory, old_size);
  }
  return resized;
}

void pool_free(Pool *pool) {
  while (pool->blocks) {
    PoolBlock *block = pool->blocks;
    pool->blocks = block->next;
    free(block);
  }
  *pool = (Pool){.limit = pool->limit, .hit_limit = pool->hit_limit};
}
