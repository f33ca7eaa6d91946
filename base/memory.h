// Allocation that never returns NULL. When memory runs out, the thread unwinds to its innermost
// guard, which turns that into an Error. So never allocate while holding a lock.
//
// Blocks belong to a scope, which limits their bytes and frees those that unwinding left behind.
// What the C library allocates is not ours, and goes back to free().
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// The struct that holds `pointer` as its `member`: how an interface finds its implementation.
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

// `count` zeroed elements. Release with memory_free().
#define NEW(type, count) ((type *)memory_zeroed((size_t)(count), sizeof(type)))
#define CLONE(type, from, count) ((type *)memory_clone(from, (size_t)(count), sizeof(type)))
#define RESIZE(type, block, count) ((type *)memory_resize(block, (size_t)(count), sizeof(type)))

// Makes room for `needed` elements in an array whose `capacity` is a size_t, by doubling.
#define RESERVE(type, array, capacity, needed)                                                     \
  ((size_t)(needed) <= (capacity)                                                                  \
       ? (void)0                                                                                   \
       : (void)((array) =                                                                          \
                    (type *)memory_grow(array, &(capacity), (size_t)(needed), sizeof(type))))

#define NEVER_NULL __attribute__((returns_nonnull))
void *memory_zeroed(size_t count, size_t size) NEVER_NULL;
void *memory_clone(const void *from, size_t count, size_t size) NEVER_NULL;
void *memory_resize(void *memory, size_t count, size_t size) NEVER_NULL;
void *memory_grow(void *memory, size_t *capacity, size_t needed, size_t size) NEVER_NULL;
void memory_free(void *memory); // takes NULL

// Unwinds as a failed allocation does.
_Noreturn void memory_exhausted(void);

// A piece of work; embed it in a struct that holds its arguments.
typedef struct Work Work;
struct Work {
  bool (*run)(Work *work, Error *error);
};

typedef struct MemoryScope MemoryScope;
#define MEMORY_NO_LIMIT INT64_MAX

// A scope inside the thread's current one, whose limit binds it too. Threads may share a scope.
MemoryScope *memory_scope_new(int64_t limit);

// Frees the scope with all the blocks and scopes that are still in it. Takes NULL.
void memory_scope_free(MemoryScope *scope);

// Runs `work` with `scope` as the current one, and fails with ERROR_MEMORY if memory runs out.
// New blocks go to the current scope, and a block that grows stays in its own.
bool memory_scope_run(MemoryScope *scope, Work *work, Error *error);

// The same in the current scope, for a caller that has more to do than to free memory.
bool memory_guard(Work *work, Error *error);

// The same in a new scope, which is then freed.
bool memory_run_apart(Work *work, Error *error);

// What a scope must release beside its blocks, such as an open file. Embed it in a block of the
// current scope. It is not run once it is withdrawn.
typedef struct Cleanup Cleanup;
struct Cleanup {
  void (*run)(Cleanup *cleanup);
  MemoryScope *scope;
  Cleanup *next;
};

void memory_add_cleanup(Cleanup *cleanup);
void memory_withdraw_cleanup(Cleanup *cleanup);

// NULL outside any scope, where there is no limit.
MemoryScope *memory_scope_current(void);

// A block, not zeroed, that outlives the current scope.
void *memory_scope_allocate(MemoryScope *scope, size_t count, size_t size) NEVER_NULL;

// Counts bytes that are not ours, such as a library's, or gives them back if negative. False, and
// nothing is counted, if they would pass a limit.
bool memory_charge(MemoryScope *scope, int64_t bytes);

int64_t memory_scope_used(const MemoryScope *scope); // 0 for NULL
int64_t memory_scope_room(const MemoryScope *scope); // below the nearest limit

// For tests: the request for memory with this ordinal, counted from now and from 1, will fail.
void memory_scope_fail_request(MemoryScope *scope, int64_t ordinal);
bool memory_scope_failure_is_pending(const MemoryScope *scope);
