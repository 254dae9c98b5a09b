// The folder in which a long search keeps its work, so that a later run can go on from there. The
// manual describes its files. This class knows nothing about searches. It holds
//
//   - lines: short lists of numbers, each with a name, which go into the manifest;
//   - records: longer lists, which are appended to data files and never changed.
//
// The search calls `reach_safe_point` whenever its lines and records agree with each other. From
// time to time the latest safe point is committed: the data files are flushed, and then a new
// manifest, which gives their lengths, takes the place of the old one by renaming. So whenever the
// process or the machine stops, the folder describes some safe point. Anything beyond those lengths
// is ignored.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/puzzle.h"
#include "search/control/resources.h"
#include "system/bits.h"
#include "system/os.h"

namespace sliding_block {

// A hash of what a checkpoint is for. It does not depend on the names or the order of the pieces.
enum class Subject : Word {};
Subject subject_of_search(const Puzzle& puzzle, const Question& question);
Subject subject_of_census(const Puzzle& puzzle, Metric metric);

// Unless said otherwise, a function throws std::system_error if the disk fails it.
class Checkpoint {
 public:
  using Numbers = std::vector<Word>;
  using Lines = std::map<std::string, Numbers>;

  // Records that expire together share a file. So do others, as long as the file is tiny.
  enum class Expiry : Word { Never = UINT64_MAX };

  // Where a record is.
  struct Place {
    Word file;
    Word offset;  // in words, as is the size
    Word size;
  };

  using Tell = CheckpointFolder::Tell;

  // Makes the folder if it is missing, locks it, and checks all that it holds. Throws
  // CheckpointError, or LimitReached once `cancel` is set, and then has changed nothing in it.
  // Commits are at least `interval` apart.
  Checkpoint(std::string folder, Subject subject, Seconds interval, Tell tell = {},
             const std::atomic<bool>* cancel = nullptr);
  static constexpr Seconds usual_interval{0.5};

  // Those of the latest safe point. saved_state.h says what they mean.
  const Lines& lines() const { return lines_; }

  // These throw CheckpointError, for saved work that this release cannot go on from. The second
  // does so unless the condition holds for the line of this name.
  [[noreturn]] void refuse(const std::string& cause) const;
  void require(bool is_right, const std::string& name) const;

  // Several threads may call these two at once. `read` throws CheckpointError if the record is
  // damaged. There must be room for the record's words and for `framing` more before them.
  static constexpr std::size_t framing = 2;
  Place append(Expiry expiry, std::span<Word> framed);
  void read(Place place, std::span<Word> framed);

  bool has_records() const;

  // Calls `visit` with the first `words` words of each record.
  void for_each_record(std::size_t words,
                       const std::function<void(Place, std::span<const Word>)>& visit);

  void drop_records_before(Expiry expiry);

  // Drops all records. If some are the work of an earlier run, the user is told why.
  void start_again(const std::string& reason);

  void reach_safe_point(Lines lines);

  // Does nothing if the latest safe point has been committed, or if a commit of it has failed.
  void commit();

  // Removes the checkpoint's own files, and no others.
  void remove();

  // The size of the data files, and all that this run has written to them. Any thread may ask.
  std::uint64_t bytes_in_use() const { return words_in_use_ * sizeof(Word); }
  std::uint64_t bytes_written() const { return words_written_ * sizeof(Word); }

 private:
  struct DataFile {
    Expiry expiry{};
    Word size = 0;  // in words
    Word flushed = 0;
    bool is_committed = false;  // whether the manifest in the folder may name it
    bool is_dropped = false;
    std::optional<os::File> handle{};
  };

  struct SafePoint {
    std::string manifest;
    std::map<Word, Word> sizes;  // by file
  };

  std::string path_of(const std::string& name) const { return folder_ + '/' + name; }
  std::string path_of_data(Word file) const;
  std::vector<Word> data_files_in_folder() const;
  [[noreturn]] void refuse_as_damaged(const std::string& path) const;

  void make_folder();
  void lock_folder();
  void read_manifest();
  void check_data_file(Word number, DataFile& file, Clock& clock);
  void discard_uncommitted_data();
  void drop_all_records();
  void delete_dropped_files();

  std::string folder_;
  Subject subject_;
  Seconds least_interval_;
  Tell tell_;
  std::optional<os::FileLock> lock_;
  bool has_earlier_work_ = false;
  Lines lines_;

  std::mutex mutex_;                // for `append` and `read`
  std::map<Word, DataFile> files_;  // by number
  Word last_file_ = 0;
  std::atomic<std::uint64_t> words_in_use_ = 0;
  std::atomic<std::uint64_t> words_written_ = 0;

  std::optional<SafePoint> uncommitted_;
  std::chrono::steady_clock::time_point committed_at_ = std::chrono::steady_clock::now();
  Seconds commit_took_{};
};

}  // namespace sliding_block
