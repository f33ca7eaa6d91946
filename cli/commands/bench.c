// gridc bench: runs a matrix of configurations over puzzles, then ranks and audits the results.
#include "base/interrupt.h"
#include "cli/options.h"
#include "lab/bench/runner.h"
#include "lab/report/report.h"

static bool refuse_for_sizes(const Arguments *arguments, Error *error) {
  const Option *const for_solving[] = {&option_repeat, &option_seed, &option_gap,
                                       &option_run_threads};
  for (size_t i = 0; i < COUNT_OF(for_solving); i++) {
    if (arguments_has(arguments, &option_sizes_only) && arguments_has(arguments, for_solving[i])) {
      return FAIL(error, ERROR_INPUT, "--%s does not apply to --sizes-only", for_solving[i]->name);
    }
  }
  return true;
}

// Audits the whole file, so that a resumed campaign still fails for an earlier contradiction.
static bool conclude(const Campaign *campaign, Journal *journal, Error *error) {
  Study study;
  study_init(&study);
  bool sound = journal_read(journal, &study.reader, error);
  if (sound && study.contest_count > 0 && (sound = study_finish(&study, error))) {
    Report report = report_of(&study, (ReportOptions){.clock = MEASURE_WALL});
    if (campaign->shard_count <= 1 && !journal->echoes && !interrupt_received()) {
      report_format_at(0)->write(&report, stdout);
      fflush(stdout);
    }
    sound = report_is_consistent(&report, error);
    report_free(&report);
  }
  study_free(&study);
  return sound;
}

static ExitCode run_bench(const Arguments *arguments, Error *error) {
  Campaign campaign = {0};
  Journal journal = {0};
  bool done =
      refuse_for_sizes(arguments, error) && campaign_init(&campaign, arguments, error) &&
      journal_open(&journal, arguments_text(arguments, &option_output), campaign.shard, error);
  if (done) {
    if (!arguments_has(arguments, &option_quiet)) {
      campaign_describe(&campaign, stderr);
    }
    interrupt_catch();
    done = campaign_run(&campaign, &journal, error) && conclude(&campaign, &journal, error);
  }
  journal_close(&journal);
  campaign_free(&campaign);
  if (done && interrupt_received()) {
    fputs("gridc: interrupted; with -o, the same command resumes\n", stderr);
    return EXIT_UNPROVEN;
  }
  return done ? EXIT_OK : exit_for(error);
}

const Command bench_command = {
    .name = "bench",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .output_use = OUTPUT_APPENDS,
    .summary = "compare encodings and solvers on files and folders of puzzles",
    .details = "Runs every combination of the comma lists that applies, each run in a process of "
               "its own, and prints their ranking. With -o, each run is appended to that file as "
               "a line of JSON, and the same command resumes where it was stopped. `gridc list` "
               "shows the names. Exits with 5 if runs contradict each other.",
    .example = "gridc bench instances/nullifier --backend all --card all -o results.jsonl",
    .option_groups =
        OPTION_GROUPS(matrix_options,
                      OPTIONS(&option_time_limit, &option_memory_limit, &option_gap,
                              &option_run_threads, &option_seed, &option_repeat, &option_jobs,
                              &option_shard, &option_optimum_limit, &option_output, &option_quiet),
                      puzzle_options),
    .run = run_bench,
};
