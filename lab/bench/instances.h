// The puzzles that a campaign runs on, found in files and folders.
#pragma once

#include "lab/bench/request.h"

#define HASH_TEXT_SIZE 65

typedef struct {
  char *path;
  char hash[HASH_TEXT_SIZE]; // SHA-256 of the content
  const Frontend *frontend;
  Scale scale;
  int32_t size; // the items of its problem; 0 if that is too large to build here
} Instance;

typedef struct {
  Instance *at;
  size_t count, capacity;
  json_t *solution_keys; // its keys are those under which results hold their solutions
} Instances;

// Parses each path, or each file below it in order of name. A named file that is no puzzle is an
// error; one in a folder is skipped with a warning, and so is a second copy of a puzzle.
bool instances_find(Instances *instances, const CampaignRequest *request, Error *error);
void instances_free(Instances *instances);

void hash_text(Span text, char hash[HASH_TEXT_SIZE]);
