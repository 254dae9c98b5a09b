#include "output/writer.h"

#include <cerrno>
#include <cstring>
#include <utility>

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

void Writer::flush() {
  const std::size_t size = std::exchange(used_, 0);
  if (text_ != nullptr) {
    text_->append(buffer_.data(), size);
    return;
  }
  errno = 0;
  if (std::fwrite(buffer_.data(), 1, size, file_) != size || std::fflush(file_) != 0) {
    throw WriteError(std::string("cannot write the output: ") +
                     std::strerror(errno != 0 ? errno : EIO));
  }
}

}  // namespace sliding_block
