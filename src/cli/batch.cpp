#include "cli/batch.h"

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <map>
#include <mutex>
#include <utility>

#include "cli/reports.h"
#include "cli/search_report.h"
#include "input/puzzle_list.h"
#include "output/output.h"
#include "puzzle/names.h"
#include "search/batch.h"
#include "search/census/census.h"
#include "system/text.h"

namespace sliding_block {
namespace {

struct BatchLine {
  std::string text{};
  std::vector<std::string> notes{};
  ExitCode status = ExitCode::Yes;  // a proof that there is no solution is a success too
  Statistics statistics{};          // without its iterations
};

// The threads finish their puzzles in any order. This class buffers each line until all earlier
// lines have been printed.
class OrderedPrinter {
 public:
  // Blocks the calling thread while the buffer is too full, so that one slow puzzle cannot make it
  // grow without limit. Returns false if the batch has been abandoned.
  bool add(std::size_t number, BatchLine line) {
    constexpr Bytes most_buffered = mebibytes(1);
    std::unique_lock lock(mutex_);
    buffered_bytes_ += bytes_of(line);
    waiting_.emplace(number, std::move(line));
    for (; !waiting_.empty() && waiting_.begin()->first == printed_; ++printed_)
      print_line(waiting_.extract(waiting_.begin()).mapped());
    has_room_.notify_all();
    has_room_.wait(lock, [&] { return buffered_bytes_ <= most_buffered.count || is_abandoned_; });
    return !is_abandoned_;
  }

  // Makes the other threads stop, after one of them has failed.
  void abandon() {
    const std::lock_guard lock(mutex_);
    is_abandoned_ = true;
    has_room_.notify_all();
  }

  ExitCode status() const { return status_; }
  Statistics totals() const { return totals_; }

 private:
  static std::size_t bytes_of(const BatchLine& line) { return sizeof line + line.text.size(); }

  void print_line(const BatchLine& line) {
    for (const std::string& note : line.notes) print_note(Program::Solver, note);
    print(line.text);
    buffered_bytes_ -= bytes_of(line);
    totals_.states += line.statistics.states;
    totals_.expanded += line.statistics.expanded;
    totals_.generated += line.statistics.generated;
    if (status_ != ExitCode::BadInput && line.status != ExitCode::Yes) status_ = line.status;
  }

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::map<std::size_t, BatchLine> waiting_;
  std::size_t printed_ = 0;
  std::size_t buffered_bytes_ = 0;
  bool is_abandoned_ = false;
  ExitCode status_ = ExitCode::Yes;
  Statistics totals_;
};

class BatchRun {
 public:
  explicit BatchRun(const Options& options)
      : options_(options),
        list_(options.files, options.reading),
        solver_(for_this_process(options.limits)) {}

  ExitCode run() {
    const Clock clock;
    solver_.run([&] {
      try {
        while (answer_next()) {
        }
      } catch (...) {
        printer_.abandon();
        throw;
      }
    });
    Statistics totals = printer_.totals();
    totals.elapsed = clock.elapsed();
    if (options_.stats) print_statistics(totals);
    if (unproved_ > 0)
      print_note(Program::Solver,
                 counted(unproved_, "solution") + " may not have the fewest moves");
    return printer_.status();
  }

 private:
  // Solves the next puzzle of the list. Returns false when this thread should stop.
  //
  // A thread may wait long for the next line of a pipe. It then holds only the list's mutex, which
  // printing does not need, so the answers to the earlier lines appear meanwhile.
  bool answer_next() {
    std::unique_lock lock(list_mutex_);
    const std::optional<ListedPuzzle> listed = list_.next();
    const std::size_t number = taken_++;
    lock.unlock();
    return listed && printer_.add(number, answer(*listed));
  }

  BatchLine answer(const ListedPuzzle& listed) {
    BatchLine line{.notes = listed.notes};
    if (!listed.loaded) {
      line.notes.push_back(listed.error);
      line.status = ExitCode::BadInput;
      write(BatchFailure{listed.files, BatchFailure::Kind::Error, listed.error}, line);
      return line;
    }
    if (!options_.census) {
      add_solution(listed, line);
    } else if (options_.starts == Starts::All) {
      add_census(count_all_starts_within, listed, line);
    } else {
      add_census(take_census_within, listed, line);
    }
    return line;
  }

  void add_solution(const ListedPuzzle& listed, BatchLine& line) {
    const Puzzle& puzzle = listed.loaded->puzzle;
    const Question question = options_.question_for(*listed.loaded);
    const Result result = solver_.solve(puzzle, question);
    line.statistics = counts_of(result.statistics);
    if (!result.is_decided()) return add_failure(why_it_gave_up(result), listed, line);
    if (!result.reason.empty()) line.notes.push_back(located(listed.files.front(), result.reason));
    unproved_ += result.verdict == Verdict::Solved && !result.proved_fewest ? 1 : 0;
    Report report = report_of(puzzle, listed.files, question, result);
    if (options_.stats) report.statistics = &result.statistics;
    write(report, line);
  }

  template <class Count>
  void add_census(Count count, const ListedPuzzle& listed, BatchLine& line) {
    const Puzzle& puzzle = listed.loaded->puzzle;
    const Metric metric = options_.question_for(*listed.loaded).metric;
    const auto census = solver_.answer([&](const Limits& limits, const Allowance& allowance) {
      return count(puzzle, metric, limits, allowance, {});
    });
    line.statistics = counts_of(census.statistics);
    if (!census.value) return add_failure("gave up: " + printable(census.reason), listed, line);
    write(CensusReport{puzzle,
                       listed.files,
                       metric,
                       *census.value,
                       {},
                       options_.stats ? &census.statistics : nullptr},
          line);
  }

  void add_failure(const std::string& reason, const ListedPuzzle& listed, BatchLine& line) const {
    line.notes.push_back(located(listed.files.front(), reason));
    line.status = ExitCode::GaveUp;
    write(BatchFailure{listed.files, BatchFailure::Kind::GaveUp, reason}, line);
  }

  template <class AnyReport>
  void write(const AnyReport& report, BatchLine& line) const {
    Writer out(line.text);
    write_batch_line(out, output_, report);
  }

  static Statistics counts_of(const Statistics& all) {
    return {.states = all.states, .expanded = all.expanded, .generated = all.generated};
  }

  const Options& options_;
  OutputKind output_ = options_.output.value_or(OutputKind::Frames);
  std::mutex list_mutex_;
  PuzzleList list_;
  std::size_t taken_ = 0;
  std::atomic<std::int64_t> unproved_ = 0;  // solutions that may not be the shortest
  BatchSolver solver_;
  OrderedPrinter printer_;
};

}  // namespace

ExitCode solve_batch(const Options& options) { return BatchRun(options).run(); }

}  // namespace sliding_block
