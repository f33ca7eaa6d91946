// The results file of a running campaign, to which rows are only ever added.
#pragma once

#include "lab/report/results.h"

typedef struct {
  FILE *stream;
  const char *name;
  bool echoes; // rows also go to standard output
} Journal;

// Opens or creates the file, and claims shard `shard` of it, or all of it for 0. For a path of
// NULL or "-" the file is temporary.
bool journal_open(Journal *journal, const char *path, int32_t shard, Error *error);
void journal_close(Journal *journal);

// Passes on every row, then mends a last line that a killed campaign left unfinished.
bool journal_read(Journal *journal, RowReader *reader, Error *error);

// With `durable`, also waits until the row is on the disk.
bool journal_append(Journal *journal, const json_t *row, bool durable, Error *error);
