// One option's text as a typed value, or an error that says what the option takes.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "search/solve.h"
#include "study/study.h"
#include "system/bytes.h"

namespace sliding_block {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// "; did you mean X?" for the name that is nearest to the word, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> names);

// Each conversion throws UsageError.
struct OptionValue {
  std::string_view option;
  std::string_view text;

  int as_count(int least, int most) const;
  std::optional<int> as_count_or(std::string_view word) const;  // nothing for that word
  Seed as_seed() const;
  Seconds as_seconds() const;
  Bytes as_bytes() const;

  // The one of these whose `name_of` is the text.
  template <class Enum, std::size_t Count>
  Enum as_one_of(const std::array<Enum, Count>& choices) const {
    std::array<std::string_view, Count> names;
    for (std::size_t i = 0; i < Count; ++i) names[i] = name_of(choices[i]);
    return choices[place_among(names)];
  }

 private:
  std::size_t place_among(std::span<const std::string_view> names) const;
  [[noreturn]] void refuse(const std::string& wanted, const std::string& hint = {}) const;
};

}  // namespace sliding_block
