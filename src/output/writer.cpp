#include "output/writer.h"

namespace sliding_block {

Writer& Writer::operator<<(std::string_view text) {
  while (!text.empty()) {
    make_room(1);
    const std::size_t copied = text.copy(buffer_.data() + used_, buffer_.size() - used_);
    used_ += copied;
    text.remove_prefix(copied);
  }
  return *this;
}

}  // namespace sliding_block
