#include "command/on_texts.h"

#include <utility>

namespace sliding_block {
namespace {

class Caller final : public Host {
 public:
  Caller(Reply& reply, const std::atomic<bool>& cancel, const ProgressListener& listener)
      : reply_(reply), cancel_(cancel), listener_(listener) {}

  void print(std::string_view text) override { reply_.output += text; }
  void print_aside(std::string_view text) override { reply_.messages += text; }
  void note(std::string_view line) override {
    reply_.messages.append(name_of(Program::Library)).append(": ").append(line) += '\n';
  }

  Limits complete(Limits limits) const override {
    limits.cancel = &cancel_;
    return limits;
  }

  void watch(const std::function<void(const ProgressListener&)>& search) override {
    search(listener_);
  }

 private:
  Reply& reply_;
  const std::atomic<bool>& cancel_;
  const ProgressListener& listener_;
};

}  // namespace

Reply run_on_texts(std::vector<Input> texts, std::vector<std::string> options,
                   const std::atomic<bool>& cancel, const ProgressListener& listener) {
  Reply reply;
  Caller caller(reply, cancel, listener);
  reply.status =
      run_command({Program::Library, std::move(options), std::move(texts)}, caller, run_solver);
  return reply;
}

}  // namespace sliding_block
