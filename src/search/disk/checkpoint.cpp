#include "search/disk/checkpoint.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "system/bytes.h"
#include "system/text.h"

namespace sliding_block {
namespace {

// The time between two commits is up to so many times that of the last commit, and at most so many
// times the least.
constexpr double interval_over_commit = 8;
constexpr double most_over_least_interval = 60;

// For opening a checkpoint.
constexpr Bytes largest_manifest = mebibytes(64);
constexpr std::size_t words_to_check_at_once = 1 << 14;

constexpr Word checkpoint_version = 1;
constexpr const char* manifest_name = "sliding_block.manifest";
constexpr const char* next_manifest_name = "sliding_block.manifest.new";
constexpr const char* lock_name = "sliding_block.lock";
constexpr std::string_view data_prefix = "sliding_block.positions.";

// Each step is a bijection of the sum, and also of the word. So a change to any one word changes
// the result.
class Checksum {
 public:
  Checksum(std::initializer_list<Word> first = {}) { add(first); }

  template <class Numbers>
  Checksum& add(const Numbers& numbers) {
    constexpr Word multiplier = 0x9E3779B97F4A7C15;
    for (const auto number : numbers) {
      sum_ = (sum_ ^ static_cast<Word>(number)) * multiplier;
      sum_ ^= sum_ >> 32;
    }
    return *this;
  }

  Word value() const { return sum_; }

 private:
  Word sum_ = 1;
};

// A record begins with its checksum and its size. The checksum also covers where the record is.
Checksum checksum_for(Checkpoint::Place place) { return {place.file, place.offset, place.size}; }

std::optional<Word> whole_number_in(std::string_view text) {
  Word number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return text == std::to_string(number) ? std::optional(number) : std::nullopt;
}

// A line of the manifest is a name and some numbers.
std::string manifest_line(std::string line, const Checkpoint::Numbers& numbers) {
  for (const Word number : numbers) line += ' ' + std::to_string(number);
  return line + '\n';
}

struct ManifestLine {
  std::string name;
  std::optional<Checkpoint::Numbers> numbers;  // nothing if it has other words
};

ManifestLine take_manifest_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  const auto take_word = [&] {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(line.size(), word.size() + 1));
    return word;
  };
  const std::string name(take_word());
  Checkpoint::Numbers numbers;
  while (!line.empty()) {
    const std::optional<Word> number = whole_number_in(take_word());
    if (!number) return {name, std::nullopt};
    numbers.push_back(*number);
  }
  return {name, numbers};
}

std::string checksum_line(std::string_view text) {
  return manifest_line("checksum",
                       {Checksum().add(std::as_bytes(std::span<const char>(text))).value()});
}

// The sum does not depend on the order of the pieces or of the goals.
Word hash_of_puzzle(const Puzzle& puzzle) {
  const auto describe = [&](const auto& placed, Cell anchor) {
    const auto [horizontal, vertical, passes_gates] = placed.mobility;
    Checksum sum;
    sum.add(std::array{horizontal, vertical, passes_gates});
    sum.add(std::array{anchor.row, anchor.column, static_cast<int>(placed.colour)});
    for (const auto& [corner, size] : puzzle.shape(placed.shape).parts())
      sum.add(std::array{corner.rows, corner.columns, size.height, size.width});
    return sum;
  };
  Checksum tray{Word(puzzle.size().width)};
  for_each_cell(puzzle.size(), [&](Cell cell) { tray.add(std::array{puzzle.tray[cell]}); });
  Word hash = tray.value();
  for (const Piece& piece : puzzle.pieces) hash += mixed(describe(piece, piece.anchor).value());
  for (const Goal& goal : puzzle.goals) {
    Checksum sum = describe(goal, goal.piece ? puzzle.piece(*goal.piece).anchor : Cell{-1, -1});
    for (const Cell place : goal.places) sum.add(std::array{place.row, place.column});
    hash += mixed(sum.value());
  }
  return hash;
}

}  // namespace

Subject subject_of_search(const Puzzle& puzzle, const Question& question) {
  return Subject{Checksum{hash_of_puzzle(puzzle), index_of(puzzle.resolved(question.metric)),
                          index_of(question.heuristic), Word(question.maximum_moves.value_or(-1))}
                     .value()};
}

Subject subject_of_census(const Puzzle& puzzle, Metric metric) {
  return Subject{Checksum{hash_of_puzzle(puzzle), index_of(metric)}.value()};
}

// Opening

// A manifest is committed before any data file is made, and is the last file to be removed.
Checkpoint::Checkpoint(std::string folder, Subject subject, Seconds interval, Tell tell,
                       const std::atomic<bool>* cancel)
    : folder_(std::move(folder)),
      subject_(subject),
      least_interval_(interval),
      tell_(std::move(tell)) {
  try {
    make_folder();
    lock_folder();
    if (std::filesystem::exists(os::path_of(path_of(manifest_name)))) {
      read_manifest();
    } else if (!data_files_in_folder().empty()) {
      refuse_as_damaged(path_of(manifest_name));
    }
    Clock clock({.cancel = cancel});
    for (auto& [number, file] : files_) check_data_file(number, file, clock);
    discard_uncommitted_data();
    has_earlier_work_ = has_records();
  } catch (const std::system_error& error) {
    throw CheckpointError(printable(error.what()));
  }
}

// A new folder survives a power cut only once its parent has been flushed.
void Checkpoint::make_folder() {
  std::error_code error;
  std::vector<std::filesystem::path> parents;
  for (std::filesystem::path path = std::filesystem::absolute(os::path_of(folder_));
       !exists(path, error) && path.has_relative_path(); path = parents.back())
    parents.push_back(path.parent_path());
  std::filesystem::create_directories(os::path_of(folder_), error);
  if (error) throw std::system_error(error, "cannot make the folder " + quote(folder_));
  for (const std::filesystem::path& parent : parents) os::flush_folder(parent);
}

// A process that was killed keeps its lock until the system has finished its writes and freed its
// memory. A script may have started the next run by then, so that run waits a little.
void Checkpoint::lock_folder() {
  constexpr int most_tries = 300;
  constexpr Seconds pause{0.01};
  for (int tries = 1; !lock_.emplace(path_of(lock_name)).is_held(); ++tries) {
    if (tries == most_tries)
      throw CheckpointError("another search is using the checkpoint in " + quote(folder_));
    if (tries == 1 && tell_) tell_("waiting for another search to leave " + quote(folder_));
    std::this_thread::sleep_for(pause);
  }
}

std::string Checkpoint::path_of_data(Word file) const {
  return path_of(std::string(data_prefix) + std::to_string(file));
}

std::vector<Word> Checkpoint::data_files_in_folder() const {
  std::vector<Word> numbers;
  for (const auto& entry : std::filesystem::directory_iterator(os::path_of(folder_))) {
    const std::u8string bytes = entry.path().filename().u8string();
    const std::string name(bytes.begin(), bytes.end());
    if (!name.starts_with(data_prefix)) continue;
    if (const auto number = whole_number_in(name.substr(data_prefix.size())))
      numbers.push_back(*number);
  }
  return numbers;
}

void Checkpoint::refuse(const std::string& cause) const {
  throw CheckpointError(cause + ", so the checkpoint cannot be used; to start again, remove the " +
                        "files in " + quote(folder_) + " whose names begin with 'sliding_block.'");
}

void Checkpoint::refuse_as_damaged(const std::string& path) const {
  refuse(printable(path) + " is missing or damaged");
}

void Checkpoint::require(bool is_right, const std::string& name) const {
  if (!is_right)
    refuse("the line " + quote(name) + " of " + printable(path_of(manifest_name)) +
           " is missing or does not fit this search");
}

void Checkpoint::read_manifest() {
  const std::string path = path_of(manifest_name);
  const std::uintmax_t size = std::filesystem::file_size(os::path_of(path));
  if (size > largest_manifest.count) refuse_as_damaged(path);
  std::string whole(size, ' ');
  os::File(path).read(0, std::as_writable_bytes(std::span(whole)));
  std::string_view text = std::string_view(whole).substr(0, whole.rfind("checksum"));
  if (whole != std::string(text) + checksum_line(text)) refuse_as_damaged(path);

  if (take_manifest_line(text).numbers != Numbers{checkpoint_version})
    throw CheckpointError("the checkpoint in " + quote(folder_) + " was made by a later release");
  if (take_manifest_line(text).numbers != Numbers{static_cast<Word>(subject_)}) {
    throw CheckpointError("the checkpoint in " + quote(folder_) +
                          " belongs to another puzzle, or to this one with other options");
  }
  while (!text.empty()) {
    auto [name, numbers] = take_manifest_line(text);
    require(numbers.has_value(), name);
    if (name != "file") {
      require(lines_.try_emplace(name, std::move(*numbers)).second, name);
      continue;
    }
    constexpr Word most = UINT64_MAX / sizeof(Word);
    const Numbers& about = *numbers;
    require(about.size() == 3 && about[0] > last_file_ && about[0] < most && about[2] < most, name);
    last_file_ = about[0];
    DataFile& file = files_[last_file_];
    file.expiry = Expiry{about[1]};
    words_in_use_ += file.size = file.flushed = about[2];
    file.is_committed = true;
  }
}

void Checkpoint::check_data_file(Word number, DataFile& file, Clock& clock) {
  const std::string path = path_of_data(number);
  std::error_code error;
  if (std::filesystem::file_size(os::path_of(path), error) < file.size * sizeof(Word) || error)
    refuse_as_damaged(path);
  file.handle.emplace(path);
  std::vector<Word> part;
  const auto read_part = [&](Word offset, Word words) {
    if (words > file.size - offset) refuse_as_damaged(path);
    clock.check();
    part.resize(words);
    file.handle->read(offset * sizeof(Word), std::as_writable_bytes(std::span(part)));
    return offset + words;
  };
  for (Word offset = 0; offset < file.size;) {
    const Word begin = std::exchange(offset, read_part(offset, framing));
    const Word expected = part[0];
    Checksum sum = checksum_for({number, begin, part[1]});
    for (Word left = part[1]; left > 0; left -= part.size()) {
      offset = read_part(offset, std::min<Word>(left, words_to_check_at_once));
      sum.add(part);
    }
    if (sum.value() != expected) refuse_as_damaged(path);
  }
}

void Checkpoint::discard_uncommitted_data() {
  for (const Word number : data_files_in_folder()) {
    const std::filesystem::path path = os::path_of(path_of_data(number));
    if (const auto file = files_.find(number); file != files_.end()) {
      std::filesystem::resize_file(path, file->second.size * sizeof(Word));
    } else {
      std::filesystem::remove(path);
    }
  }
}

// Records

Checkpoint::Place Checkpoint::append(Expiry expiry, std::span<Word> framed) {
  std::unique_lock lock(mutex_);
  auto entry = std::find_if(files_.begin(), files_.end(), [&](const auto& other) {
    // Otherwise a search of many small iterations would spend its time making and deleting files.
    constexpr Word tiny = 512;
    const bool may_share = other.second.size + framed.size() < tiny && expiry != Expiry::Never &&
                           other.second.expiry != Expiry::Never;
    return (other.second.expiry == expiry || may_share) && !other.second.is_dropped;
  });
  if (entry == files_.end()) entry = files_.try_emplace(++last_file_).first;
  auto& [number, file] = *entry;
  file.expiry = std::max(file.expiry, expiry);
  if (!file.handle) file.handle.emplace(path_of_data(number));
  const Place place{number, std::exchange(file.size, file.size + framed.size()),
                    framed.size() - framing};
  lock.unlock();

  framed[0] = checksum_for(place).add(framed.subspan(framing)).value();
  framed[1] = place.size;
  words_in_use_ += framed.size();
  words_written_ += framed.size();
  file.handle->write(place.offset * sizeof(Word), std::as_bytes(framed));
  return place;
}

void Checkpoint::read(Place place, std::span<Word> framed) {
  std::unique_lock lock(mutex_);
  const os::File& file = *files_.at(place.file).handle;
  lock.unlock();
  file.read(place.offset * sizeof(Word), std::as_writable_bytes(framed));
  if (framed[0] != checksum_for(place).add(framed.subspan(framing)).value())
    refuse_as_damaged(path_of_data(place.file));
}

bool Checkpoint::has_records() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const auto& file) { return !file.second.is_dropped; });
}

void Checkpoint::for_each_record(std::size_t words,
                                 const std::function<void(Place, std::span<const Word>)>& visit) {
  std::vector<Word> head(framing + words);
  for (const auto& [number, file] : files_) {
    for (Word offset = 0; offset < file.size && !file.is_dropped; offset += framing + head[1]) {
      if (head.size() > file.size - offset) refuse_as_damaged(path_of_data(number));
      file.handle->read(offset * sizeof(Word), std::as_writable_bytes(std::span(head)));
      visit({number, offset, head[1]}, std::span(head).subspan(framing));
    }
  }
}

void Checkpoint::drop_records_before(Expiry expiry) {
  for (auto& [number, file] : files_) file.is_dropped = file.is_dropped || file.expiry < expiry;
}

void Checkpoint::start_again(const std::string& reason) {
  if (std::exchange(has_earlier_work_, false) && tell_)
    tell_("the search starts again without the positions saved in " + quote(folder_) + ": " +
          reason);
  drop_all_records();
}

void Checkpoint::drop_all_records() {
  for (auto& [number, file] : files_) file.is_dropped = true;
}

// Committing

// A slow disk gets fewer commits, so that waiting for it is only a small part of the time.
void Checkpoint::reach_safe_point(Lines lines) {
  lines_ = std::move(lines);
  SafePoint point{manifest_line("sliding_block_checkpoint", {checkpoint_version}) +
                      manifest_line("subject", {static_cast<Word>(subject_)}),
                  {}};
  for (const auto& [name, numbers] : lines_) point.manifest += manifest_line(name, numbers);
  for (const auto& [number, file] : files_) {
    if (file.is_dropped) continue;
    point.manifest += manifest_line("file", {number, static_cast<Word>(file.expiry), file.size});
    point.sizes[number] = file.size;
  }
  uncommitted_ = std::move(point);
  delete_dropped_files();
  const Seconds interval = std::clamp(interval_over_commit * commit_took_, least_interval_,
                                      most_over_least_interval * least_interval_);
  if (std::chrono::steady_clock::now() - committed_at_ >= interval) commit();
}

// After a flush has failed, a second one may report success without having written the data. So a
// safe point gets only one try.
void Checkpoint::commit() {
  if (!uncommitted_) return;
  const SafePoint point = *std::exchange(uncommitted_, std::nullopt);
  const auto begun_at = std::chrono::steady_clock::now();
  for (const auto& [number, size] : point.sizes) {
    DataFile& file = files_.at(number);
    if (std::exchange(file.flushed, size) < size) file.handle->flush();
    file.is_committed = true;
  }
  {
    const std::string text = point.manifest + checksum_line(point.manifest);
    std::filesystem::remove(os::path_of(path_of(next_manifest_name)));
    os::File next(path_of(next_manifest_name));
    next.write(0, std::as_bytes(std::span(text)));
    next.flush();
  }
  // The names of new data files must reach the disk before the manifest does.
  os::flush_folder(os::path_of(folder_));
  os::replace_file(os::path_of(path_of(next_manifest_name)), os::path_of(path_of(manifest_name)));
  os::flush_folder(os::path_of(folder_));
  for (auto& [number, file] : files_) file.is_committed = point.sizes.contains(number);
  delete_dropped_files();
  committed_at_ = std::chrono::steady_clock::now();
  commit_took_ = committed_at_ - begun_at;
}

void Checkpoint::delete_dropped_files() {
  for (auto file = files_.begin(); file != files_.end();) {
    if (!file->second.is_dropped || file->second.is_committed) {
      ++file;
      continue;
    }
    const std::string path = path_of_data(file->first);
    words_in_use_ -= file->second.size;
    file = files_.erase(file);
    std::filesystem::remove(os::path_of(path));
  }
}

// If this is cut short, what is left is an empty checkpoint.
void Checkpoint::remove() {
  drop_all_records();
  reach_safe_point({});
  if (!files_.empty()) commit();
  for (const char* name : {next_manifest_name, manifest_name})
    std::filesystem::remove(os::path_of(path_of(name)));
}

}  // namespace sliding_block
