// The file formats that a model can be written in, and read from.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { MODEL_NONE, MODEL_CNF, MODEL_PROGRAM } ModelKind;

typedef struct FileModel FileModel;
typedef struct ModelReader ModelReader;
typedef struct Writer Writer;

typedef struct Format {
  const char *name, *description;
  const char *extension; // without the dot
  ModelKind model;
  bool optimises;    // it has an objective, and so needs no bound
  char comment;      // what a comment line starts with
  int comment_width; // the longest comment line that its readers are sure to take
  // Variable 7 is called this and then "7". NULL where columns keep their names.
  const char *label_prefix;
  void (*write)(const FileModel *model, Writer *out);
  void (*read)(ModelReader *reader);
} Format;

// The table of formats; NULL past its end.
const Format *format_at(size_t index);

// Each is NULL if there is none.
const Format *format_named(const char *name);
const Format *format_of_path(const char *path);
