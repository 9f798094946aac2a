#include "worker/naming.hpp"

#include <map>
#include <set>

#include "device/ceilings.hpp"
#include "device/gpu/own_kernels.hpp"
#include "worker/child.hpp"
#include "worker/signals.hpp"

namespace texbench {
namespace {

// From `first` on. Headers cross once, ahead of the first program that has them.
void tell_programs(Channel& channel, std::span<const Case* const> cases, std::size_t first, const DeviceInfo& device) {
  std::set<std::string> told;
  for (std::size_t i = first; i < cases.size(); ++i) {
    channel.send(Topic::working_on, bytes_of(i));
    const auto [programs, obstacle, images] = name_kernels(*cases[i], device);
    if (obstacle) channel.send(Topic::obstacle, bytes_of(obstacle->is_failure) + obstacle->reason);
    for (const Program& program : programs) {
      const std::string& digest = program.sources->digest();
      if (told.insert(digest).second) {
        std::vector<std::string> parts;
        for (const auto& file : program.sources->files()) parts.insert(parts.end(), {file.name, file.text});
        channel.send(Topic::sources, packed(parts));
      }
      const std::string body = packed(std::vector{digest, program.text, program.name});
      if (told.insert(body).second) channel.send(Topic::program, body);
    }
  }
  channel.send(Topic::done);
}

class Gathered {
 public:
  void take(const Message& message, const Case* current) {
    if (message.topic == Topic::obstacle)
      needed.obstacles[current] = {from_bytes<bool>(message.body), message.body.substr(sizeof(bool))};
    if (message.topic != Topic::sources && message.topic != Topic::program) return;
    const auto parts = unpacked(message.body);
    if (message.topic == Topic::sources) {
      std::vector<Sources::File> files;
      for (std::size_t i = 0; i + 1 < parts.size(); i += 2) files.push_back({parts[i], parts[i + 1]});
      const auto sources = std::make_shared<const Sources>(std::move(files));
      by_digest_.emplace(sources->digest(), sources);
    } else if (seen_.insert(message.body).second) {
      needed.programs.push_back({by_digest_.at(parts.at(0)), parts.at(1), parts.at(2)});
    }
  }

  Needed needed{gpu::own_programs(), {}};

 private:
  std::map<std::string, std::shared_ptr<const Sources>> by_digest_;
  std::set<std::string> seen_;
};

// Gives the index of the case that the child didn't get past, or their number.
std::size_t listen_to(Child& child, std::span<const Case* const> cases, std::size_t first, double limit_seconds,
                      Gathered& gathered) {
  constexpr int tick_ms = 100;
  std::size_t current = first;
  double silent_seconds = 0;
  while (limit_seconds == 0 || silent_seconds < limit_seconds) {
    if (stop_requests() > 0) throw Interrupted();
    const bool exited = child.has_exited();
    const auto message = child.channel().receive(exited ? 0 : tick_ms);
    if (!message && (exited || child.channel().has_ended())) break;
    silent_seconds = message ? 0 : silent_seconds + (tick_ms / 1e3);
    if (!message) continue;
    if (message->topic == Topic::done) return cases.size();
    if (message->topic == Topic::working_on) current = from_bytes<std::size_t>(message->body);
    gathered.take(*message, cases[current]);
  }
  gathered.needed.obstacles[cases[current]] = {true, "its plugin crashed or hung while it chose the kernels"};
  return current;
}

}  // namespace

Needed kernels_needed(std::span<const Case* const> cases, const DeviceInfo& device, double limit_seconds) {
  Gathered gathered;
  if (!published_peaks(device)) gathered.needed.programs.push_back(gpu::calibration_program());
  for (std::size_t first = 0; first < cases.size(); ++first) {
    Child child([&](Channel& channel) { tell_programs(channel, cases, first, device); });
    first = listen_to(child, cases, first, limit_seconds, gathered);
  }
  return std::move(gathered.needed);
}

}  // namespace texbench
