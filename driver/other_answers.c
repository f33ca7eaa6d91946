#include "driver/other_answers.h"

#include "driver/optima.h"

#include <string.h>

// The list grows by doubling, is then copied, and must leave the search most of the memory.
#define BYTES_PER_ENTRY 32

static bool list_answer(Optima *optima, const IntVec *items) {
  OtherAnswers *others = CONTAINER_OF(optima, OtherAnswers, optima);
  Lists *answers = &others->answers;
  if (optima->listed == 0) {
    lists_free(answers);
  }
  const int64_t entries = (int64_t)answers->items.count + answers->count + items->count;
  if (optima->listed > 0 && entries > MIN(optima->memory / BYTES_PER_ENTRY, INT32_MAX)) {
    return false;
  }
  const Puzzle *puzzle = others->puzzle;
  Answer answer;
  puzzle->frontend->raise(puzzle, others->problem, items, &answer);
  const bool is_optimal = puzzle->frontend->check(puzzle, &answer, &others->fault) &&
                          (puzzle_objective(puzzle, &answer) == optima->known.cost ||
                           FAIL(&others->fault, ERROR_INVALID, "its objective is not the optimum"));
  if (is_optimal) {
    vec_append(&answers->items, answer.at, answer.count);
    lists_close(answers);
  }
  vec_free(&answer);
  return is_optimal;
}

typedef struct {
  Work work;
  const Task *task;
  Optima *optima;
} OptimaSearch;

static bool run_search(Work *work, Error *error) {
  const OptimaSearch *search = CONTAINER_OF(work, OptimaSearch, work);
  return optima_find(search->task, search->optima, error);
}

bool other_answers_find(OtherAnswers *others, const Puzzle *puzzle, const Task *task,
                        Error *error) {
  const Settings *settings = &task->plan->settings;
  *others = (OtherAnswers){
      .optima = {settings->solutions, settings->count,
                 MIN(settings->memory_limit, memory_scope_room(memory_scope_current())),
                 task->deadline, .list = list_answer, .keeps_order = task->problem->is_rolled},
      .puzzle = puzzle,
      .problem = task->problem,
  };
  // A lack of memory ends the list as a lack of time does.
  Error failure;
  if (!memory_guard(&(OptimaSearch){{run_search}, task, &others->optima}.work, &failure) &&
      failure.kind != ERROR_MEMORY) {
    *error = failure;
    return false;
  }
  return others->fault.kind == ERROR_NONE ||
         FAIL(error, ERROR_INVALID, "another optimal answer is wrong: %.1900s",
              others->fault.message);
}

static char *text_into(MemoryScope *scope, const char *text) {
  return memcpy(memory_scope_allocate(scope, strlen(text) + 1, 1), text, strlen(text) + 1);
}

void other_answers_report(const OtherAnswers *others, const Settings *settings, MemoryScope *scope,
                          Result *result) {
  AnswerList *list = &result->others;
  if (result->status == STATUS_INFEASIBLE) {
    list->is_complete = true;
    list->count = settings->count ? text_into(scope, "0") : NULL;
  } else if (result->status == STATUS_OPTIMAL && others && others->fault.kind == ERROR_NONE) {
    const Optima *optima = &others->optima;
    list->has_more = optima->has_more;
    list->is_complete = optima->count.size > 0 && !optima->has_more;
    list->answers.start = vec_clone_into(scope, &others->answers.start);
    list->answers.items = vec_clone_into(scope, &others->answers.items);
    list->answers.count = others->answers.count;
    list->count = settings->count && optima->count.size > 0
                      ? text_into(scope, natural_text(&optima->count))
                      : NULL;
  }
}
