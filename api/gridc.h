/* gridc: solves grid puzzles, set covers and 0-1 models, and encodes them for other solvers.
 *
 * Options, files, results and exit codes are those of the command line; see `gridc --help`.
 * Functions that return an int return an exit code: 0 for success, 1 if there is no answer or an
 * answer is invalid, 2 for bad input, 3 for an answer that is not proven best, 4 for a solve that
 * was stopped without one, and 5 for a failure, such as a lack of memory.
 *
 * The library never prints, exits or installs a signal handler. One thread at a time may use a
 * solver, and different solvers are independent. Arguments are copied. What a function returns
 * belongs to the solver, and lasts until the next call that loads, solves, emits, decodes or
 * checks.
 *
 * gridc is linked with GLPK, so a program that is linked with gridc falls under the GNU GPL. */
#ifndef GRIDC_H
#define GRIDC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridc_solver gridc_solver;

/* Such as "0.2.0". */
const char *gridc_version(void);

/* A solver without options or a puzzle; NULL if memory is short. */
gridc_solver *gridc_new(void);

/* Frees the solver and all that it has returned. Takes NULL. */
void gridc_free(gridc_solver *solver);

/* Why the last call failed, or "". */
const char *gridc_error(const gridc_solver *solver);

/* Sets an option, named without its dashes, as in gridc_set(solver, "time-limit", "10"). A flag
 * takes NULL or "on"; for any other option, NULL withdraws it. "weapon" accumulates; otherwise the
 * last value counts. A puzzle's own options come before gridc_load(). Each call heeds the options
 * of its command. */
int gridc_set(gridc_solver *solver, const char *option, const char *value);

/* Gives an option that names a file, such as "costs" or "initial", that file's content instead. */
int gridc_set_data(gridc_solver *solver, const char *option, const void *bytes, size_t size);

/* Loads any puzzle from the bytes of its file, in place of the last one. */
int gridc_load(gridc_solver *solver, const void *bytes, size_t size);

/* Loads a set cover. Set i holds elements[starts[i]] up to elements[starts[i + 1]], which count
 * from 0 and lie below element_count. `costs` is by set, or NULL if each costs 1. As in a file, the
 * result's "sets" count from 1. */
int gridc_load_set_cover(gridc_solver *solver, size_t element_count, size_t set_count,
                         const size_t *starts, const int32_t *elements, const double *costs);

/* Solves the loaded puzzle. When it returns, its threads have ended. With 0, 1, 3 and 4 there is a
 * result, and with 5 there may be one that holds the best answer so far. */
int gridc_solve(gridc_solver *solver);

/* Makes a solve return soon with its best answer, as at the time limit. It may be called from any
 * thread or signal handler. If no solve is running, it is kept for the next. */
void gridc_interrupt(gridc_solver *solver);

/* Has `progress` called about five times a second during a solve, on the thread that called
 * gridc_solve(). A figure that does not exist yet is NaN. It may call only gridc_interrupt(). */
typedef void gridc_progress(void *context, double seconds, double bound, double objective);
void gridc_set_progress(gridc_solver *solver, gridc_progress *progress, void *context);

/* Makes the loaded puzzle's model, in the format of the option "format" or else as CNF, for
 * gridc_output(). */
int gridc_emit(gridc_solver *solver);

/* Turns another solver's answer to an emitted model into a result. The puzzle in the model's header
 * becomes the loaded one. */
int gridc_decode(gridc_solver *solver, const void *model, size_t model_size, const void *answer,
                 size_t answer_size);

/* Checks an answer to the loaded puzzle: 0 if it is valid and 1 if not. The result is the verdict.
 */
int gridc_check(gridc_solver *solver, const void *answer, size_t size);

/* The result, as --json prints it; NULL if there is none. */
const char *gridc_result_json(gridc_solver *solver);

/* One key of the result, such as "status" or "objective"; NULL or NaN if it has no such value. */
const char *gridc_result_text(gridc_solver *solver, const char *key);
double gridc_result_number(gridc_solver *solver, const char *key);

/* All the whole numbers in one key's array, in order: the chosen "sets" or "vertices", or x and y
 * of each of the "placements". NULL if it has no such array. */
const int64_t *gridc_result_integers(gridc_solver *solver, const char *key, size_t *count);

/* The emitted model, or else the result's answer as the command line prints it; NULL if there is
 * neither. It ends with a NUL, which *size leaves out. `size` may be NULL. */
const char *gridc_output(gridc_solver *solver, size_t *size);

/* The loaded puzzle as SVG, with the result's answer if there is one; NULL if it has no picture. */
const char *gridc_picture(gridc_solver *solver);

/* Whole lines on what was doubtful or skipped in the files that were read, or "". */
const char *gridc_warnings(gridc_solver *solver);

/* "The weights of the true literals add up to at most the bound." Literals are as in DIMACS. */
typedef struct gridc_sum {
  const int32_t *literals;
  const int64_t *weights; /* of any sign; NULL if each is 1 */
  size_t count;
  int64_t bound;
  /* Optional. Group i holds group_members[group_starts[i]] up to group_members[group_starts[i +
   * 1]], which are indices of literals that share some other constraint. Some encodings add up such
   * literals first, which makes proofs much shorter. Groups never change the meaning. */
  const size_t *group_starts;
  const int32_t *group_members;
  size_t group_count;
} gridc_sum;

/* Encodes the sum as clauses, by the option "card" or else as suits it. New variables are numbered
 * on from *last_variable, which must be at least the literals' largest, and is updated. */
typedef void gridc_clause(void *context, const int32_t *literals, size_t count);
int gridc_encode(gridc_solver *solver, const gridc_sum *sum, int32_t *last_variable,
                 gridc_clause *clause, void *context);

#ifdef __cplusplus
}
#endif

#endif
