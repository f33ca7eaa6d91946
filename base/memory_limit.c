#include "base/memory_limit.h"

#include "base/memory.h"

#include <sys/resource.h>

extern void __asan_init(void) __attribute__((weak));

static struct rlimit inherited;
static int64_t own; // 0 for none

void memory_limit_set(int64_t bytes) {
  if (!__asan_init && getrlimit(RLIMIT_DATA, &inherited) == 0) {
    own = bytes;
    memory_limit_ease(false);
  }
}

void memory_limit_ease(bool eased) {
  if (own > 0) {
    const rlim_t bytes = (rlim_t)(eased ? own + own / 4 : own);
    setrlimit(RLIMIT_DATA, &(struct rlimit){MIN(inherited.rlim_cur, bytes), inherited.rlim_max});
  }
}
