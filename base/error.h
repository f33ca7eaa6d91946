// Errors are values: a function that can fail returns false and fills an Error.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

typedef enum {
  ERROR_NONE,
  ERROR_INPUT,   // bad usage, or an input that is missing or malformed
  ERROR_INVALID, // a well-formed answer or proof that breaks the rules
  ERROR_FAILURE, // a solver, a write or a connection failed
  ERROR_MEMORY,
} ErrorKind;

typedef struct {
  ErrorKind kind;
  char message[2048]; // no "gridc:" prefix, no final newline
} Error;

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts "CONTEXT: " before the message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Sets the error and is false: `return FAIL(error, ERROR_INPUT, "...")`.
#define FAIL(error, kind, ...) (error_set(error, kind, __VA_ARGS__), false)
