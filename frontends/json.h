// Files that hold a JSON object, such as the result of `solve --json`.
#pragma once

#include "frontends/notes.h"

#include <jansson.h>

// Parses the first object that starts a line. *text is where it stands, or zeroed if no line starts
// one. NULL if there is none, and if it is malformed, which sets the error.
json_t *first_json_object(const Source *source, Span *text, Error *error);

// Sets *object to the source's object if that has `key` or is a result, and notes the lines around
// it as skipped. Sets it to NULL for text of another kind, to which an object may be a title.
bool read_json_with(const Source *source, const char *key, json_t **object, Notes *notes,
                    Error *error);

// The member as a source of its own, named by its key, for the readers of bracketed text.
Source member_as_source(const json_t *object, const char *key);
