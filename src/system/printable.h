// Text from outside, made safe to show: a file's name or contents must not steer the terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sliding_block {

// The text as valid UTF-8 on one line. Each byte of a control character, of an invisible one or of
// broken UTF-8 becomes \xNN.
std::string printable(std::string_view text);

// The same, cut short with "..." if it has more bytes than this.
std::string abridged(std::string_view text, std::size_t length);

// Abridged, and in single quotes.
std::string quote(std::string_view text);

}  // namespace sliding_block
