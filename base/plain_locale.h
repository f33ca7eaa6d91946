// The C locale for one thread, so that text is read and written alike whatever the host has chosen.
#pragma once

#include <locale.h>

// Returns what plain_locale_leave() takes.
static inline locale_t plain_locale_enter(void) {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  return plain ? uselocale(plain) : plain;
}

static inline void plain_locale_leave(locale_t previous) {
  if (previous) {
    freelocale(uselocale(previous));
  }
}
