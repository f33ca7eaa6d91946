// Readable names of variables and rows, such as cover_3_14, kept as numbers until printed.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  int32_t x, y;
} Point;

#define NAME_MAX_INDICES 4
#define NAME_TEXT_SIZE 256

typedef struct {
  // A static string of at most 24 characters, or the whole of a user's name (see program_name()).
  const char *prefix; // NULL is no name
  int32_t count;
  int32_t index[NAME_MAX_INDICES];
} Name;

// NAME("cover", x, y), with one to four indices, none negative.
#define NAME(prefix, ...)                                                                          \
  ((Name){prefix, (int32_t)(sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t)), {__VA_ARGS__}})

// Writes the name and a NUL; returns its length.
size_t name_text(const Name *name, char text[NAME_TEXT_SIZE]);
