#include "base/label.h"

#include "base/memory.h"
#include "base/output.h"

#include <string.h>
#include <unistd.h>

static bool starts_with_path(const char *text) {
  char *word = text_format("%.*s", (int)strcspn(text, " "), text);
  const bool exists = access(text, F_OK) == 0 || access(word, F_OK) == 0;
  memory_free(word);
  return exists;
}

size_t label_size(const char *text) {
  const size_t length =
      strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.+-");
  return text[length] == '=' ? length : 0;
}

bool label_take(const char **text, Label *label, Error *error) {
  const size_t length = label_size(*text);
  *label = (Label){0};
  if (length == 0 || starts_with_path(*text)) {
    return true;
  }
  if (length > LABEL_MAX) {
    return FAIL(error, ERROR_INPUT, "the name before '=' has at most %d characters", LABEL_MAX);
  }
  memcpy(label->text, *text, length);
  *text += length + 1;
  return true;
}
