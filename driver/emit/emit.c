// The pipeline runs with a backend that writes the model. No deadline reaches it, so that the file
// does not depend on the clock.
#include "driver/emit/emit.h"

#include "base/output.h"
#include "driver/emit/header.h"
#include "driver/pipeline.h"
#include "driver/solve.h"

typedef struct {
  Backend backend;
  const Puzzle *puzzle;
  const EmitRequest *request;
  FILE *out;
  EmitSummary *summary;
  Plan plan;
  Problem problem;
  Incumbent incumbent;
  BuiltModel model;
  Cost optimum;
  double stage_start;
} Emission;

static void end_stage(Emission *emission, const char *name) {
  const double now = clock_seconds();
  incumbent_stage(&emission->incumbent, name, now - emission->stage_start);
  emission->stage_start = now;
}

static bool make_plan(Emission *emission, Error *error) {
  Plan *const plan = &emission->plan;
  const Puzzle *puzzle = emission->puzzle;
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
  if (question == ASK_OPT || question == ASK_OPT_MINUS_ONE) {
    emission->optimum = plan->settings.at_most + (question == ASK_OPT_MINUS_ONE);
    end_stage(emission, "optimum");
  }
  plan->backend = &emission->backend;
  return true;
}

static bool costs_nothing(const Problem *problem) {
  bool is_free = problem->type == &program_type;
  for (int32_t column = 0; is_free && column < problem->program.column_count; column++) {
    is_free = problem->program.columns[column].cost == 0;
  }
  return is_free;
}

static bool check_question(const Emission *emission, Cost limit, Error *error) {
  const Plan *plan = &emission->plan;
  const char *word = scale_limit_word(&emission->puzzle->scale);
  if (limit == COST_INFINITE && !plan->format->optimises && !costs_nothing(&emission->problem)) {
    return FAIL(error, ERROR_INPUT,
                "%s has no objective, so it needs a bound: add --at-%s K or --at-%s opt, or "
                "choose a format that optimises, such as --format lp",
                plan->format->name, word, word);
  }
  return limit != COST_INFINITE || !plan->card || emission->problem.type == &program_type ||
         FAIL(error, ERROR_INPUT, "--card does not apply without --at-%s: nothing is counted",
              word);
}

static bool build(Emission *emission, const Task *task, Error *error) {
  const Plan *plan = task->plan;
  emission->stage_start = clock_seconds();
  emission->model = (BuiltModel){
      .problem = task->problem,
      .plan = plan,
      .bound = task->incumbent->goal.limit,
      .origin = task->incumbent,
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
  const Presolved *presolved = emission->model.origin->presolved;
  const bool hopeless = presolved->lower_bound == COST_INFINITE;
  return (HeaderContent){
      .puzzle = emission->puzzle,
      .options = emission->request->puzzle_options,
      .model = &emission->model,
      .claim = {.at_most = settings_at_most(settings),
                .limit = emission->incumbent.goal.limit,
                .offset = presolved->forced.cost + emission->model.constant_cost,
                .optimum = hopeless ? COST_INFINITE : emission->optimum},
      .refuted = hopeless || presolved->lower_bound > emission->model.bound,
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

static bool write_kernel(const Task *task, Error *error) {
  Emission *emission = CONTAINER_OF(task->plan->backend, Emission, backend);
  const bool written = build(emission, task, error) && write_file(emission, emission->out, error);
  built_model_free(&emission->model);
  return written;
}

static bool lower(Emission *emission, Error *error) {
  emission->puzzle->frontend->lower(emission->puzzle, &emission->problem);
  end_stage(emission, "lower");
  Goal *const goal = &emission->incumbent.goal;
  return pipeline_goal(&emission->problem, &emission->plan, goal, error) &&
         problem_unroll(&emission->problem, goal->limit, error) &&
         check_question(emission, goal->limit, error);
}

bool emit_model(const Puzzle *puzzle, const EmitRequest *request, FILE *out, EmitSummary *summary,
                Error *error) {
  *summary = (EmitSummary){0};
  Emission emission = {{.only_builds = true, .solve = write_kernel},
                       puzzle,
                       request,
                       out,
                       summary,
                       .optimum = OPTIMUM_UNKNOWN,
                       .stage_start = clock_seconds()};
  incumbent_init(&emission.incumbent, &emission.problem, (Goal){0});
  const Task task = {&emission.problem, &emission.plan, &emission.incumbent, NULL};
  const bool emitted =
      make_plan(&emission, error) && lower(&emission, error) && pipeline_run(&task, error);
  summary->stages = incumbent_statistics(&emission.incumbent).stages;
  incumbent_free(&emission.incumbent);
  problem_free(&emission.problem);
  return emitted;
}
