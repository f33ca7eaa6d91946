// A file that appears whole or not at all.
#pragma once

#include "base/error.h"
#include "base/span.h"

#include <stdio.h>

typedef struct {
  FILE *stream;
  const char *name; // for messages; not owned
  FILE *file;       // what the stream compresses into, or the stream itself
  char *target;     // where the temporary file goes; NULL when writing in place
  char *temporary;  // beside the target; NULL for a scratch file, which is copied over it
  bool nameless;    // the temporary file gets its name only when it is whole
} Output;

// NULL or "-" is standard output. A device or a pipe is written in place; anything else goes to a
// temporary file, of which Linux leaves nothing even if the program is killed. A replaced file
// keeps its owner and permissions, and links to it stay links. A name such as x.gz compresses.
bool output_open(Output *output, const char *path, Error *error);

// Fails as output_open() would, but leaves no trace and never waits for a pipe's reader.
bool output_is_writable(const char *path, Error *error);

// With `keep`, fails if any write failed and otherwise moves the file into place. Without, drops
// the file, leaves `error` alone and returns false. So: `output_close(&out, write(...), error)`.
bool output_close(Output *output, bool keep, Error *error);

// Where the stream's next byte goes, if it can be written over later; otherwise -1.
int64_t output_correctable_place(FILE *stream);

// Writes over earlier bytes. The stream then goes on where it was.
bool output_correct(FILE *stream, int64_t place, Span bytes);

// The extension that tells a file's format, without its dot: cnf for x.cnf and x.cnf.gz. May be
// empty.
Span path_extension(const char *path);
bool path_has_extension(const char *path, const char *extension); // in either case

// TMPDIR, or the system's folder for temporary files.
const char *scratch_folder(void);

// A file there without a name, open for reading and writing; NULL, with errno, on failure.
FILE *scratch_file(void);

// Writes text so that it stays text in HTML and SVG, attribute values included.
void output_markup_text(FILE *stream, const char *text);

// Whether the stream is a terminal that wants colour.
bool output_has_colour(FILE *stream);

// A new string. Release with memory_free().
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

// Collects what is written to `stream`.
typedef struct MemoryStream MemoryStream;
typedef struct {
  FILE *stream;
  char *text; // valid after capture_close(); release with memory_free()
  size_t size;
  MemoryStream *open;
} Capture;

void capture_open(Capture *capture);
void capture_close(Capture *capture);
