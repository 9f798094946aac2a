#include "commands/advise/kernel/survey.hpp"

#include <algorithm>
#include <cstring>

#include "arrays/npy.hpp"
#include "commands/advise/kernel/source/watch.hpp"

namespace texbench::own {
namespace {

double range_for(const Element& element, const Numbers& numbers) {
  if (element.scalar && Format{*element.scalar}.is_normalized())
    return std::ldexp(1, static_cast<int>(8 * element.bytes)) - 1;
  const auto [least, most] = range_of_numbers(numbers);
  // Outputs that are all much alike still round by their size.
  const double range = std::max(most - least, std::max(-least, most) / 16);
  return range > 0 ? range : 1;
}

class Surveyor {
 public:
  Surveyor(const Host& host, const Study& study)
      : host_(host),
        study_(study),
        launch_(study.launch),
        arrays_(host, launch_),
        ways_(study.plan_for(study.everywhere(as_written)).ways),
        original_(host, launch_, arrays_, study.built.at(study.everywhere(as_written)), ways_),
        block_(original_.blocks().front()) {}

  Findings find() {
    const std::vector<std::string> first = outputs_of_two_runs();
    if (std::ranges::any_of(found_.arrays, &Findings::OfArray::is_overrun)) return found_;
    find_unwritten(first);
    watch_reads();
    time_passes();
    return found_;
  }

 private:
  [[nodiscard]] std::vector<std::string> download() const {
    std::vector<std::string> contents(launch_.arrays.size());
    for (std::size_t i = 0; i < contents.size(); ++i) {
      if (launch_.arrays[i].role != Array::Role::texels) contents[i] = arrays_.download(i);
    }
    return contents;
  }

  // Gives those of the first.
  std::vector<std::string> outputs_of_two_runs() {
    original_.start();
    const std::vector<std::string> before = download();
    original_.queue_pass(block_);
    std::vector<std::string> first = download();
    found_.needs_restoring = original_.has_changed_constants();
    original_.start();
    original_.queue_pass(block_);
    for (std::size_t i = 0; i < first.size(); ++i) {
      Findings::OfArray& array = found_.arrays.at(i);
      array.is_overrun = arrays_.is_overrun(i);
      array.is_changed = first[i] != before[i];
      if (!array.is_changed) continue;
      array.range = range_for(launch_.arrays[i].element, study_.numbers(i, first[i]));
      array.between_runs = difference(study_.numbers(i, first[i]), arrays_.download(i), array.range);
    }
    return first;
  }

  // What stays 0 from a start of zeros, and 1 from a start of ones. Wilder values could lead the kernel astray.
  void find_unwritten(const std::vector<std::string>& from_zeros) {
    std::vector<std::size_t> blank;
    original_.start();
    for (std::size_t i = 0; i < launch_.arrays.size(); ++i) {
      const Array& array = launch_.arrays[i];
      if (array.role != Array::Role::output) continue;
      found_.arrays.at(i).unwritten_share = found_.arrays.at(i).is_changed ? 0 : 1;
      if (array.content) continue;
      const std::uint64_t one = bits_of_number(1, array.element.kind, array.element.bytes);
      std::string ones(array.bytes(), '\0');
      for (std::size_t at = 0; at < ones.size(); at += array.element.bytes)
        std::memcpy(&ones[at], &one, array.element.bytes);
      host_.upload(arrays_.at(i), std::span(ones));
      blank.push_back(i);
    }
    original_.queue_pass(block_);
    for (const std::size_t i : blank) {
      const std::string from_ones = arrays_.download(i);
      const Numbers zeros = study_.numbers(i, from_zeros[i]);
      const Numbers ones = study_.numbers(i, from_ones);
      double unwritten = 0;
      for (std::size_t n = 0; n < zeros.count(); ++n) unwritten += zeros[n] == 0 && ones[n] == 1 ? 1 : 0;
      found_.arrays.at(i).unwritten_share = unwritten / static_cast<double>(zeros.count());
    }
  }

  void watch_reads() {
    const Running watched(host_, launch_, arrays_, study_.watching, ways_);
    const Plan loads = study_.plan_for(study_.everywhere(exact_way));
    std::deque<recipe::OnGpu> plain;
    std::vector<Watch> watches(ways_.size());
    const auto sectors_of = [&](std::size_t i) {
      return (loads.ways[i]->form.memory_texels() * loads.ways[i]->form.cell_bytes() / 32) + 1;
    };
    for (std::size_t i = 0; i < watches.size(); ++i) {
      const recipe::Form& form = loads.ways[i]->form;
      watches[i].handle = watched.handle(i);
      if (!is_plain(form.path)) continue;
      plain.emplace_back(host_, form, arrays_.at(launch_.textures[i].array), form.memory_texels())
          .queue_upload(host_, form, filling_for(host_, form));
      watches[i].plain = std::bit_cast<const char*>(plain.back().memory());
      watches[i].sectors = host_.create_buffer<unsigned char>(sectors_of(i));
      host_.fill(watches[i].sectors, 0, sectors_of(i));
    }
    void* const on_gpu = watched.module().variable(watches_name);
    host_.upload(on_gpu, std::span(watches));
    watched.start();
    watched.queue_pass(block_);
    host_.download(std::span(watches), on_gpu);
    for (std::size_t i = 0; i < watches.size(); ++i) {
      const Watch& watch = watches[i];
      std::vector<unsigned char> marks(watch.sectors != nullptr ? sectors_of(i) : 0);
      if (!marks.empty()) host_.download(std::span(marks), watch.sectors);
      const auto total = [&](int count) {
        std::uint64_t sum = 0;
        for (const auto& row : watch.counts) sum += row[count];
        return sum;
      };
      found_.textures.at(i) = {
          total(Watch::reads),
          total(Watch::outside),
          total(Watch::differing),
          32 * static_cast<std::uint64_t>(std::ranges::count(marks, 1)),
          {total(Watch::off_centre) == 0, total(Watch::off_centre + 1) == 0, total(Watch::off_centre + 2) == 0},
          watch.calls,
          watch.types,
          std::to_array(watch.differs_at)};
    }
  }

  // A kernel may skip what its outputs say is done, as one that takes work from a counter does.
  void time_passes() {
    constexpr double launch_seconds = 10e-6;
    const auto pass = [&] { original_.queue_pass(block_); };
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < launch_.arrays.size(); ++i) {
      if (found_.arrays.at(i).is_changed) changed.push_back(i);
    }
    const double later = host_.seconds_of(pass);
    original_.start();
    original_.restore_before_passes(changed);
    const double restoring = host_.seconds_of([&] { original_.queue_restoring(); });
    const double both = host_.seconds_of(pass);
    // The copies also change what the caches hold.
    found_.needs_restoring |=
        both - (2 * restoring) > (1.5 * later) + launch_seconds || later > (1.5 * both) + launch_seconds;
    found_.restoring_ns = 1e9 * restoring;
  }

  const Host host_;
  const Study& study_;
  const Launch& launch_;
  Arrays arrays_;
  std::vector<const Way*> ways_;
  Running original_;
  Dim3 block_;
  Findings found_{};
};

}  // namespace

Findings survey(const Host& host, const Study& study) { return Surveyor(host, study).find(); }

}  // namespace texbench::own
