#include "core/memory.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_BLOCK_BYTES ((size_t)16 << 20)

static _Thread_local jmp_buf *innermost_guard;

_Noreturn void memory_exhausted(void) {
  if (!innermost_guard) {
    abort(); // main() and every thread stand under a guard
  }
  longjmp(*innermost_guard, 1);
}

bool memory_guard(Work *work, Error *error) {
  jmp_buf *const outer = innermost_guard;
  jmp_buf guard;
  if (setjmp(guard)) {
    innermost_guard = outer;
    return FAIL(error, ERROR_MEMORY, "out of memory");
  }
  innermost_guard = &guard;
  const bool succeeded = work->run(work, error);
  innermost_guard = outer;
  return succeeded;
}

// Faulting in small pages, and freeing them, is much of the time spent on a large problem.
static void ask_for_huge_pages(char *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  const size_t offset = (uintptr_t)block % (size_t)getpagesize();
  madvise(block - offset, bytes + offset, MADV_HUGEPAGE);
#else
  (void)block, (void)bytes;
#endif
}

static void *checked(void *block, size_t bytes) {
  if (!block) {
    memory_exhausted();
  }
  if (bytes >= LARGE_BLOCK_BYTES) {
    ask_for_huge_pages(block, bytes);
  }
  return block;
}

void *memory_zeroed(size_t count, size_t size) {
  return checked(calloc(MAX(count, 1), size), count * size);
}

void *memory_resize(void *block, size_t count, size_t size) {
  const size_t bytes = MAX(count, 1) * size;
  return checked(count > PTRDIFF_MAX / size ? NULL : realloc(block, bytes), bytes);
}

void *memory_clone(const void *from, size_t count, size_t size) {
  void *copy = memory_resize(NULL, count, size);
  return count ? memcpy(copy, from, count * size) : copy;
}

void *memory_grow(void *block, size_t *capacity, size_t needed, size_t size) {
  const size_t grown = MAX(needed, MAX(2 * *capacity, 8));
  block = memory_resize(block, grown, size);
  *capacity = grown;
  return block;
}
