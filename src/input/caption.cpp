#include "input/caption.h"

#include <functional>

#include "input/fields.h"

namespace sliding_block {

Caption caption_in(std::string_view text) {
  constexpr std::size_t longest_caption = 200;
  if (text.size() > longest_caption || text.find_first_of("0123456789_") != std::string::npos ||
      text.substr(0, text.size() - 1).find('.') != std::string::npos)
    return Caption::None;
  std::string letters = lower_case(text);
  std::replace_if(letters.begin(), letters.end(), std::not_fn(is_letter), ' ');
  std::vector<Caption> captions;
  for (const std::string_view word : fields_in(letters)) {
    if (is_among(word, {"start", "initial"})) {
      captions.push_back(Caption::Start);
    } else if (is_among(word, {"goal", "target", "end", "final"})) {
      captions.push_back(Caption::Goal);
    } else if (!is_among(word, {"the", "state", "position", "board", "grid", "configuration"})) {
      return Caption::None;
    }
  }
  return captions.empty() ? Caption::None : captions.front();
}

}  // namespace sliding_block
