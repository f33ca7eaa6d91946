// Each block has a header that links it into its scope's list, so that a scope can free what
// unwinding left behind. Bytes are counted in the scope and in every scope around it.
#include "base/memory.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_BLOCK_BYTES ((size_t)16 << 20)

typedef struct RingLink RingLink;
struct RingLink {
  RingLink *previous, *next;
};

typedef struct {
  alignas(max_align_t) RingLink link;
  MemoryScope *scope; // NULL outside any
  size_t bytes;       // with this header
} MemoryBlock;

struct MemoryScope {
  RingLink sibling;
  MemoryScope *outer;
  int64_t limit;
  _Atomic int64_t used;
  _Atomic int64_t requests_to_failure; // 0 for never
  pthread_mutex_t lock;                // guards the rest
  RingLink blocks, inner_scopes;
  Cleanup *cleanups;
};

typedef struct {
  jmp_buf escape;
  MemoryScope *scope;
} Guard;

static _Thread_local Guard *innermost_guard;

static void insert(MemoryScope *scope, RingLink *ring, RingLink *link) {
  pthread_mutex_lock(&scope->lock);
  *link = (RingLink){ring, ring->next};
  ring->next = ring->next->previous = link;
  pthread_mutex_unlock(&scope->lock);
}

static void detach(MemoryScope *scope, const RingLink *link) {
  pthread_mutex_lock(&scope->lock);
  link->previous->next = link->next;
  link->next->previous = link->previous;
  pthread_mutex_unlock(&scope->lock);
}

static MemoryScope *scope_new(int64_t limit) {
  MemoryScope *scope = malloc(sizeof *scope);
  if (!scope) {
    return NULL;
  }
  *scope = (MemoryScope){.outer = memory_scope_current(),
                         .limit = limit,
                         .blocks = {&scope->blocks, &scope->blocks},
                         .inner_scopes = {&scope->inner_scopes, &scope->inner_scopes}};
  pthread_mutex_init(&scope->lock, NULL);
  if (scope->outer) {
    insert(scope->outer, &scope->outer->inner_scopes, &scope->sibling);
  }
  return scope;
}

bool memory_charge(MemoryScope *scope, int64_t bytes) {
  if (!scope) {
    return true;
  }
  const int64_t used = atomic_fetch_add(&scope->used, bytes) + bytes;
  const bool is_over = bytes > 0 && used > scope->limit;
  const bool is_drill =
      bytes > 0 && scope->requests_to_failure > 0 && --scope->requests_to_failure == 0;
  if (!is_over && !is_drill && memory_charge(scope->outer, bytes)) {
    return true;
  }
  scope->used -= bytes;
  return false;
}

_Noreturn void memory_exhausted(void) {
  if (!innermost_guard) {
    abort(); // every entry and every thread stands under a guard
  }
  longjmp(innermost_guard->escape, 1);
}

bool memory_scope_run(MemoryScope *scope, Work *work, Error *error) {
  Guard *const outer = innermost_guard;
  Guard guard = {.scope = scope};
  if (setjmp(guard.escape)) {
    innermost_guard = outer;
    return FAIL(error, ERROR_MEMORY, "out of memory");
  }
  innermost_guard = &guard;
  const bool succeeded = work->run(work, error);
  innermost_guard = outer;
  return succeeded;
}

bool memory_guard(Work *work, Error *error) {
  return memory_scope_run(memory_scope_current(), work, error);
}

bool memory_run_apart(Work *work, Error *error) {
  MemoryScope *scope = scope_new(MEMORY_NO_LIMIT);
  const bool succeeded =
      scope ? memory_scope_run(scope, work, error) : FAIL(error, ERROR_MEMORY, "out of memory");
  memory_scope_free(scope);
  return succeeded;
}

void memory_add_cleanup(Cleanup *cleanup) {
  MemoryScope *scope = cleanup->scope = memory_scope_current();
  if (scope) {
    pthread_mutex_lock(&scope->lock);
    cleanup->next = scope->cleanups;
    scope->cleanups = cleanup;
    pthread_mutex_unlock(&scope->lock);
  }
}

void memory_withdraw_cleanup(Cleanup *cleanup) {
  if (cleanup->scope) {
    pthread_mutex_lock(&cleanup->scope->lock);
    Cleanup **place = &cleanup->scope->cleanups;
    while (*place != cleanup) {
      place = &(*place)->next;
    }
    *place = cleanup->next;
    pthread_mutex_unlock(&cleanup->scope->lock);
  }
}

MemoryScope *memory_scope_current(void) {
  return innermost_guard ? innermost_guard->scope : NULL;
}

MemoryScope *memory_scope_new(int64_t limit) {
  MemoryScope *scope = scope_new(limit);
  if (!scope) {
    memory_exhausted();
  }
  return scope;
}

void memory_scope_free(MemoryScope *scope) {
  if (!scope) {
    return;
  }
  for (RingLink *link = scope->inner_scopes.next, *next; link != &scope->inner_scopes;
       link = next) {
    next = link->next;
    memory_scope_free(CONTAINER_OF(link, MemoryScope, sibling));
  }
  for (Cleanup *cleanup = scope->cleanups; cleanup; cleanup = cleanup->next) {
    cleanup->run(cleanup);
  }
  for (RingLink *link = scope->blocks.next, *next; link != &scope->blocks; link = next) {
    next = link->next;
    free(CONTAINER_OF(link, MemoryBlock, link));
  }
  if (scope->outer) {
    memory_charge(scope->outer, -scope->used);
    detach(scope->outer, &scope->sibling);
  }
  pthread_mutex_destroy(&scope->lock);
  free(scope);
}

int64_t memory_scope_used(const MemoryScope *scope) {
  return scope ? scope->used : 0;
}

int64_t memory_scope_room(const MemoryScope *scope) {
  return scope ? MIN(scope->limit - scope->used, memory_scope_room(scope->outer)) : MEMORY_NO_LIMIT;
}

void memory_scope_fail_request(MemoryScope *scope, int64_t ordinal) {
  scope->requests_to_failure = ordinal;
}

bool memory_scope_failure_is_pending(const MemoryScope *scope) {
  return scope->requests_to_failure > 0;
}

// Faulting in small pages, and freeing them, is much of the time spent on a large problem.
static void ask_for_huge_pages(MemoryBlock *block) {
#ifdef MADV_HUGEPAGE
  const size_t offset = (uintptr_t)block % (size_t)getpagesize();
  madvise((char *)block - offset, block->bytes + offset, MADV_HUGEPAGE);
#else
  (void)block;
#endif
}

static MemoryBlock *header_of(void *memory) {
  return memory ? (MemoryBlock *)memory - 1 : NULL;
}

static void *adopt(MemoryScope *scope, MemoryBlock *block, size_t bytes) {
  *block = (MemoryBlock){.scope = scope, .bytes = bytes};
  if (scope) {
    insert(scope, &scope->blocks, &block->link);
  }
  if (bytes >= LARGE_BLOCK_BYTES) {
    ask_for_huge_pages(block);
  }
  return block + 1;
}

static void *allocate(MemoryScope *scope, MemoryBlock *old, size_t count, size_t size,
                      bool zeroed) {
  const size_t old_bytes = old ? old->bytes : 0, bytes = sizeof(MemoryBlock) + count * size;
  if (count > PTRDIFF_MAX / 2 / size || bytes < sizeof(MemoryBlock) ||
      !memory_charge(scope, (int64_t)(bytes - old_bytes))) {
    memory_exhausted();
  }
  if (old && scope) {
    detach(scope, &old->link);
  }
  MemoryBlock *block = zeroed ? calloc(1, bytes) : realloc(old, bytes);
  if (!block) {
    memory_charge(scope, (int64_t)(old_bytes - bytes));
    if (old) {
      adopt(scope, old, old_bytes);
    }
    memory_exhausted();
  }
  return adopt(scope, block, bytes);
}

void *memory_zeroed(size_t count, size_t size) {
  return allocate(memory_scope_current(), NULL, count, size, true);
}

void *memory_scope_allocate(MemoryScope *scope, size_t count, size_t size) {
  return allocate(scope, NULL, count, size, false);
}

void *memory_resize(void *memory, size_t count, size_t size) {
  MemoryBlock *old = header_of(memory);
  return allocate(old ? old->scope : memory_scope_current(), old, count, size, false);
}

void *memory_clone(const void *from, size_t count, size_t size) {
  void *copy = memory_resize(NULL, count, size);
  return count ? memcpy(copy, from, count * size) : copy;
}

void *memory_grow(void *memory, size_t *capacity, size_t needed, size_t size) {
  const size_t grown = MAX(needed, MAX(2 * *capacity, 8));
  memory = memory_resize(memory, grown, size);
  *capacity = grown;
  return memory;
}

void memory_free(void *memory) {
  MemoryBlock *block = header_of(memory);
  if (block && block->scope) {
    detach(block->scope, &block->link);
    memory_charge(block->scope, -(int64_t)block->bytes);
  }
  free(block);
}
