#include "core/name.h"

#include <string.h>

// By hand, as models have millions of names and printf would take most of their time.
size_t name_text(const Name *name, char text[NAME_TEXT_SIZE]) {
  size_t size = strlen(name->prefix);
  memcpy(text, name->prefix, size);
  for (int32_t i = 0; i < name->count; i++) {
    char digits[10];
    size_t count = 0;
    for (uint32_t rest = (uint32_t)name->index[i]; count == 0 || rest > 0; rest /= 10) {
      digits[count++] = (char)('0' + rest % 10);
    }
    text[size++] = '_';
    while (count > 0) {
      text[size++] = digits[--count];
    }
  }
  text[size] = '\0';
  return size;
}
