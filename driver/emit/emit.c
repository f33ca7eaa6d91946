// The stages are the pipeline's own, up to the model. No deadline reaches them, so that the file
// does not depend on the clock.
#include "driver/emit/emit.h"

#include "base/output.h"
#include "driver/emit/header.h"
#include "driver/solve.h"

typedef struct {
  Puzzle *puzzle;
  const EmitRequest *request;
  EmitSummary *summary;
  Plan plan;
  Lowered lowered;
  BuiltModel model;
  int32_t optimum;
  double stage_start;
} Emission;

static void end_stage(Emission *emission, const char *name) {
  const double now = clock_seconds();
  figures_add(&emission->summary->stages, name, now - emission->stage_start);
  emission->stage_start = now;
}

static bool make_plan(Emission *emission, Error *error) {
  Plan *const plan = &emission->plan;
  Puzzle *const puzzle = emission->puzzle;
  if (!plan_for_emitting(plan, &emission->request->settings, puzzle->frontend->problem, error)) {
    return false;
  }
  if (plan->assist == ASSIST_START) {
    return FAIL(error, ERROR_INPUT, "--assist start does not apply: a model holds no solution");
  }
  const Question question = plan->settings.question;
  if (!solve_resolve_question(puzzle, &plan->settings, NULL, error)) {
    return false;
  }
  if (question != plan->settings.question) {
    emission->optimum = plan->settings.at_most + (question == ASK_OPT_MINUS_ONE);
    end_stage(emission, "optimum");
  }
  return true;
}

// Refuses what only the lowered puzzle shows not to apply.
static bool check_question(const Plan *plan, const Lowered *lowered, Error *error) {
  if (lowered->problem.any_will_do && plan->settings.question != ASK_BEST) {
    return FAIL(error, ERROR_INPUT, "--at-most does not apply where the answer's size is fixed");
  }
  if (lowered->limit == UNBOUNDED && !plan->format->optimises) {
    return FAIL(error, ERROR_INPUT,
                "%s has no objective, so it needs a bound: add --at-most K or --at-most opt, or "
                "choose a format that optimises, such as --format lp",
                plan->format->name);
  }
  return lowered->limit != UNBOUNDED || !plan->card ||
         FAIL(error, ERROR_INPUT, "--card does not apply without --at-most: nothing is counted");
}

static bool build(Emission *emission, Error *error) {
  const Plan *plan = &emission->plan;
  Lowered *const lowered = &emission->lowered;
  lowered_init(lowered, emission->puzzle, plan);
  if (!check_question(plan, lowered, error)) {
    return false;
  }
  end_stage(emission, "lower");
  lowered_presolve(lowered, plan, NULL);
  end_stage(emission, "presolve");
  emission->model = (BuiltModel){
      .problem = lowered->kernel,
      .plan = plan,
      .bound = bound_less(lowered->limit, lowered->reduction.forced.count),
      .origin = lowered,
      .room = emission->request->shuffle ? HOLD_ALL : HOLD_IF_SMALL,
  };
  if (!built_model_make(&emission->model, error)) {
    return false;
  }
  if (emission->request->shuffle) {
    built_model_shuffle(&emission->model, plan->settings.seed);
  }
  end_stage(emission, "encode");
  return true;
}

static HeaderContent describe(const Emission *emission) {
  const Settings *settings = &emission->plan.settings;
  const Reduction *reduction = &emission->lowered.reduction;
  const bool hopeless = reduction->lower_bound == UNBOUNDED;
  return (HeaderContent){
      .puzzle = emission->puzzle,
      .options = emission->request->puzzle_options,
      .model = &emission->model,
      .claim = {.at_most = settings_at_most(settings),
                .limit = emission->lowered.limit,
                .offset = reduction->forced.count + emission->model.constant_cost,
                .optimum = hopeless ? UNBOUNDED : emission->optimum},
      .refuted = hopeless || reduction->lower_bound > emission->model.bound,
      .shuffled = emission->request->shuffle,
  };
}

// The header holds the checksum of all that follows. A file is corrected afterwards; for a pipe,
// the model is gone through twice.
static bool write_with_header(const HeaderContent *content, bool body_comments, FILE *out) {
  const Plan *plan = content->model->plan;
  const FileModel *file = &content->model->file;
  HeaderText header = header_text(content);
  // The SAT Competition allows comments only at the top, so only the textbook CNF has others.
  const bool annotate = body_comments && !content->shuffled &&
                        (!plan->format->label_prefix || !plan->settings.presolve);
  const WriteOptions options = {out, header.text, annotate, NULL};
  const int64_t start = output_correctable_place(out);
  WriteReceipt receipt;
  bool whole;
  if (start >= 0) {
    whole = format_write(plan->format, file, &options, &receipt);
    const Span seal = header_seal(&header, receipt.checksum);
    whole =
        whole && output_correct(out, start + receipt.header_end - (int64_t)span_size(seal), seal);
  } else {
    whole = format_write(plan->format, file, &(WriteOptions){0}, &receipt);
    header_seal(&header, receipt.checksum);
    whole = whole && format_write(plan->format, file, &options, NULL);
  }
  memory_free(header.text);
  return whole;
}

static bool write_file(Emission *emission, FILE *out, Error *error) {
  const HeaderContent content = describe(emission);
  const bool whole = !emission->model.stopped &&
                     (emission->request->comments
                          ? write_with_header(&content, emission->request->body_comments, out)
                          : format_write(emission->plan.format, &emission->model.file,
                                         &(WriteOptions){.stream = out}, NULL));
  end_stage(emission, "write");
  EmitSummary *const summary = emission->summary;
  *summary = (EmitSummary){built_model_size(&emission->model), content.claim.limit,
                           content.claim.offset, content.refuted, summary->stages};
  return whole || ferror(out) || FAIL(error, ERROR_FAILURE, "stopped before the model was whole");
}

bool emit_model(Puzzle *puzzle, const EmitRequest *request, FILE *out, EmitSummary *summary,
                Error *error) {
  *summary = (EmitSummary){0};
  Emission emission = {puzzle, request, summary, .optimum = OPTIMUM_UNKNOWN,
                       .stage_start = clock_seconds()};
  const bool emitted =
      make_plan(&emission, error) && build(&emission, error) && write_file(&emission, out, error);
  built_model_free(&emission.model);
  lowered_free(&emission.lowered);
  return emitted;
}
