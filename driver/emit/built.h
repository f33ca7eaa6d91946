// A problem's model, in the shape that the writers take.
#pragma once

#include "core/incumbent.h"
#include "driver/model.h"
#include "formats/model/writer.h"

// Constraints that follow each other and mean the same kind of thing.
typedef struct {
  const char *description;
  int64_t first; // from 0; the run ends where the next begins
} FamilyRun;

enum { HOLD_IF_SMALL = 1 << 22, HOLD_ALL = INT32_MAX };

// Must stay in place.
typedef struct {
  // Set by the caller, who zeroes the rest.
  const Problem *problem;
  const Plan *plan;
  Cost bound;               // may be COST_INFINITE or negative
  const Deadline *deadline; // may be NULL
  const Incumbent *origin;  // the kernel's, whose parent's items lend columns their names; or NULL
  int32_t room;             // clauses are held if their literals and end marks fit in this

  bool stopped; // by the deadline; the rest is then incomplete
  FileModel file;
  IntVec items;       // as in Formula, for either kind of model
  Cost constant_cost; // the part of the objective that the file leaves out
  FamilyRun *runs;
  size_t run_count, run_capacity;
  IntVec held; // the clauses, each ending in 0; empty if they are to be encoded again
  int32_t
      *numbers; // the file's literal for each of the encoder's variables; NULL if they are the same
  int32_t encoded_count; // of the encoder's variables
} BuiltModel;

// Builds what plan->format takes. Free the model even after a failure.
bool built_model_make(BuiltModel *model, Error *error);
void built_model_free(BuiltModel *model);

// Encodes a CNF again, for a sink that takes only roles. Those are in the encoder's own literals.
void built_model_play_roles(const BuiltModel *model, ClauseSink *sink);

// Permutes variables, constraints and their terms. A CNF must be held; its decision variables stay
// before the others. The runs then only tell how large each family is.
void built_model_shuffle(BuiltModel *model, uint64_t seed);

static inline int32_t built_model_item(const BuiltModel *model, int32_t variable) {
  return variable < model->items.count ? model->items.at[variable] : NO_ITEM;
}

static inline ModelSize built_model_size(const BuiltModel *model) {
  const FileModel *file = &model->file;
  return (ModelSize){file->variable_count, file->constraint_count, file->literal_count};
}

// The item of the puzzle's own problem that a variable stands for, or NO_ITEM. Where that is a
// complement, the file has the user's variable, so that a name means the same as it did.
int32_t built_model_whole_item(const BuiltModel *model, int32_t variable);

// The name that a kernel's item has in the puzzle's own problem.
Name built_model_item_name(const BuiltModel *model, int32_t kernel_item);
