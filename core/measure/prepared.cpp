#include "measure/prepared.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arrays/account.hpp"
#include "config/parameter.hpp"
#include "device/footprint.hpp"
#include "device/rules.hpp"
#include "support/error.hpp"
#include "texbench/device/variant.hpp"
#include "texbench/quantile.hpp"

namespace texbench {
namespace {

template <class Word>
Word word_from(std::uint32_t number, std::size_t count) {
  if (number >= count)
    throw std::runtime_error("the plugin asks for a kind of image that this runner doesn't know: update texbench");
  return static_cast<Word>(number);
}

template <class Word>
Word word_from(std::uint32_t number) {
  return word_from<Word>(number, Spellings<Word>::all.size());
}

ImageRequest request_from(const texbench_image_request& plain) {
  if (std::ranges::min(plain.extent) < 1 || (plain.channels != 1 && plain.channels != 2 && plain.channels != 4)) {
    throw std::runtime_error("the plugin asks for an image with an empty side, or with other than 1, 2 or 4 channels");
  }
  return {word_from<Space>(plain.space, static_cast<std::size_t>(Space::cube_layers) + 1),
          word_from<Path>(plain.path),
          {word_from<Scalar>(plain.scalar), static_cast<int>(plain.channels)},
          {plain.extent[0], plain.extent[1], plain.extent[2]},
          word_from<Filter>(plain.filter),
          word_from<Address>(plain.address),
          word_from<Layout>(plain.layout),
          word_from<Delivers>(plain.delivers, TEXBENCH_DELIVER_GRADIENT + 1),
          plain.flags,
          plain.texels};
}

void check_rules(const ImageRequest& request, bool is_built_ahead) {
  std::vector<std::string> texts;
  // Of several causes the least weighty counts: nothing is missing for a case that makes no sense.
  Cause cause = Cause::unsupported;
  for (const BrokenRule& rule : broken_rules(request)) {
    texts.push_back(rule.text);
    cause = std::max(cause, rule.cause);
  }
  if (!texts.empty()) throw Skip(cause, fmt::format("{}", fmt::join(texts, "; ")));
  // Such a plugin counts on the runner to refuse these, and would misread them.
  ImageRequest read = request;
  if (!is_plain(read.path)) read.layout = Layout::row_major;
  if (is_built_ahead && !has_built_reader(read)) {
    throw Skip(Cause::unsupported,
               "kernels that are built ahead blend no integer formats, have no linear_software on cubemaps or mipmaps, "
               "have mipmaps only of images and in plain memory only clamped, and take only clamp and unnormalized "
               "coordinates where a texture stands in for another kind: rewrite the plugin in the form of `texbench "
               "new-plugin`");
  }
}

// A result holds no path of the machine, but a plugin's __FILE__ may be one.
std::string with_bare_file_names(std::string text) {
  constexpr std::string_view borders = " \t\n\"'`()[]<>=,;";
  for (auto start = text.find('/'); start != std::string::npos; start = text.find('/', start + 1)) {
    if (start > 0 && borders.find(text[start - 1]) == std::string_view::npos) continue;
    const auto last = text.rfind('/', text.find_first_of(borders, start));
    if (last > start) text.erase(start, last + 1 - start);
  }
  return text;
}

}  // namespace

Prepared::Prepared(const Case& subject, Device& device, std::uint32_t seed)
    : subject_(subject), device_(device), seed_(seed) {
  for (const texbench_param* declared : params_of(*subject.benchmark)) {
    if ((declared->flags & TEXBENCH_PARAM_CARVEOUT) != 0 && subject.params.contains(declared->name))
      carveout_percent_ = std::stoi(subject.params.at(declared->name));
  }
  // A plugin that launches its kernels itself may capture them.
  device.use_default_stream(late_field(*subject.benchmark->declared, &texbench_benchmark::name_kernels) != nullptr);
  connect();
  const texbench_job* job = nullptr;
  const texbench_status status = subject.benchmark->declared->prepare(&host_, &job);
  if (status == TEXBENCH_OK) job_.reset(job);
  check(status);
  if (!job_) throw std::runtime_error("the plugin reported success, but gave no job");
}

void Prepared::name_kernels(const Case& subject, Device& device) {
  const auto name = late_field(*subject.benchmark->declared, &texbench_benchmark::name_kernels);
  if (name == nullptr) return;
  const Prepared rehearsal(subject, device);
  rehearsal.check(name(&rehearsal.host_));
}

Files Prepared::emit(const Case& subject, Device& device, const std::string& variant) {
  const auto emit = late_field(*subject.benchmark->declared, &texbench_benchmark::emit);
  if (emit == nullptr) return {};
  Prepared rehearsal(subject, device);
  rehearsal.check(emit(&rehearsal.host_, variant.c_str()));
  return std::move(rehearsal.files_);
}

std::string Prepared::param(const std::string& name, const std::string& otherwise) const {
  const auto found = subject_.params.find(name);
  return found == subject_.params.end() ? otherwise : found->second;
}

const Model& Prepared::model_of(const texbench_image* image) const {
  const auto held = std::ranges::find_if(images_, [&](const Held& one) { return one.image.get() == image; });
  if (held == images_.end()) throw std::runtime_error("the plugin names an image that it didn't get from the runner");
  return held->model;
}

void Prepared::check(texbench_status status) const {
  // Whatever the plugin made of a value that it never got, this is the cause.
  if (sample_error_) throw std::runtime_error(*sample_error_);
  if (status == TEXBENCH_OK) return;
  if (status != TEXBENCH_SKIP) throw std::runtime_error(reason_);
  if (cause_ == Cause::memory) throw NoRoom(reason_);
  throw Skip(cause_, reason_);
}

template <class Action>
texbench_status Prepared::serve(const texbench_host* host, const Action& action) noexcept {
  Prepared& self = of(host);
  try {
    action(self);
    return TEXBENCH_OK;
  } catch (const std::exception& error) {
    self.reason_ = cause_of(error);
    const auto* skip = dynamic_cast<const Skip*>(&error);
    if (skip != nullptr) self.cause_ = skip->cause;
    return skip != nullptr ? TEXBENCH_SKIP : TEXBENCH_FAIL;
  }
}

ImageRequest Prepared::allowed(const texbench_image_request& plain) const {
  const ImageRequest request = request_from(plain);
  check_rules(request, late_field(*subject_.benchmark->declared, &texbench_benchmark::name_kernels) == nullptr);
  if (const auto limit = broken_limit(request, device_.info())) throw Skip(limit->cause, limit->text);
  return request;
}

const texbench_image* Prepared::create_image(const texbench_image_request& plain) {
  const ImageRequest request = allowed(plain);
  const bool line_array = filtered_axes(info(request.path).space) == 1 && info(request.path).space != Space::index;
  const std::uint64_t bytes = request.extent.count() * request.format.texel_bytes();
  if (line_array && device_.info().is_gpu && bytes > footprint_bytes("l1", device_.info())) {
    measurement_.warnings.emplace_back(
        "a 1D array uses one of the four rows that a miss brings, so it takes several times its footprint in the "
        "caches, "
        "and may be served from the next level");
  }
  images_.push_back({device_.create_image(request), Model(request, seed_)});
  return images_.back().image.get();
}

// The interface gives this call no status, so an error waits for `check`.
Bits Prepared::sample(const texbench_image* image, const texbench_coordinate* at) noexcept {
  ++samples_;
  try {
    return model_of(image).value({at->x, at->y, at->z, at->index, at->level});
  } catch (const std::exception& error) {
    if (!sample_error_) sample_error_ = fmt::format("host.sample failed: {}", error.what());
    return {};
  }
}

double Prepared::seconds_of(const std::function<void()>& queue) {
  // The first call loads the kernels, and is left out.
  const std::vector<double> seconds = device_.time(std::vector(6, queue)).seconds;
  return median_of({seconds.begin() + 1, seconds.end()});
}

void Prepared::connect() {
  using H = const texbench_host*;
  const DeviceInfo& info = device_.info();
  host_.size = sizeof host_;
  host_.is_gpu = info.is_gpu ? 1 : 0;
  host_.sm_count = info.sm_count;
  host_.l2_bytes = info.l2_bytes;
  host_.stream = device_.stream();
  host_.runner = this;
  host_.seed = seed_;
  host_.architecture = info.architecture();
  for (const auto& [name, table] : subject_.tables) {
    const Account& account = *subject_.accounts.at(name);
    auto& plain = tables_[name];
    plain = {sizeof(texbench_table), table->rows, table->columns, table->values.data(), table->layered};
    plain.convention = static_cast<std::uint32_t>(table->convention);
    std::copy_n(account.extent.begin(), std::min(account.extent.size(), std::size(plain.extent)), plain.extent);
    std::ranges::copy(field_sides(*table), plain.field);
    measurement_.resolved[name + "_hash"] = table->hash;
    auto& read = measurement_.resolved["read"];
    read += (read.empty() ? "" : " ") + account.read;
    std::ranges::copy(account.warnings, std::back_inserter(measurement_.warnings));
  }

  host_.param = [](H host, const char* name) -> const char* {
    const auto& params = of(host).subject_.params;
    const auto found = params.find(name);
    return found == params.end() ? nullptr : found->second.c_str();
  };
  host_.footprint = [](H host, std::uint64_t* bytes) {
    return serve(host, [&](Prepared& self) {
      if (!self.subject_.params.contains("footprint")) throw std::runtime_error("the benchmark declares no footprint");
      const std::string& footprint = self.subject_.params.at("footprint");
      *bytes = footprint_bytes(footprint, self.device_.info());
      const auto warning = footprint_warning(footprint, self.device_.info());
      auto& warnings = self.measurement_.warnings;
      if (warning && std::ranges::count(warnings, *warning) == 0) warnings.push_back(*warning);
      self.measurement_.resolved["footprint_bytes"] = std::to_string(*bytes);
    });
  };
  host_.create_image = [](H host, const texbench_image_request* request, const texbench_image** image) {
    return serve(host, [&](Prepared& self) { *image = self.create_image(*request); });
  };
  host_.check_image = [](H host, const texbench_image_request* request) {
    return serve(host, [&](Prepared& self) { static_cast<void>(self.allowed(*request)); });
  };
  host_.give_file = [](H host, const char* name, const void* content, std::uint64_t bytes) {
    of(host).files_[name].assign(static_cast<const char*>(content), bytes);
  };
  host_.create_buffer = [](H host, std::uint64_t bytes, void** memory) {
    return serve(host, [&](Prepared& self) {
      *memory = self.buffers_.emplace_back(self.device_.allocate(bytes)).get();
      self.device_.fill(*memory, 0, bytes);
    });
  };
  host_.unpack_image = [](H host, const texbench_image* image, void* memory) {
    return serve(host, [&](Prepared& self) { self.device_.unpack(*static_cast<const Image*>(image), memory); });
  };
  host_.clear_image = [](H host, const texbench_image* image) {
    return serve(host, [&](Prepared& self) { self.device_.clear(*static_cast<const Image*>(image)); });
  };
  host_.empty_caches = [](H host) { return serve(host, [](Prepared& self) { self.device_.empty_caches(); }); };
  host_.sm_clock_hz = [](H host) { return of(host).measurement_.sm_clock_hz; };
  host_.table = [](H host, const char* name) -> const texbench_table* {
    const auto found = of(host).tables_.find(name);
    return found == of(host).tables_.end() ? nullptr : &found->second;
  };
  host_.time = [](H host, texbench_status (*queue)(void*), void* argument, double* seconds) {
    return serve(host, [&](Prepared& self) { *seconds = self.seconds_of([&] { self.check(queue(argument)); }); });
  };
  host_.sample = [](H host, const texbench_image* image, const texbench_coordinate* at, std::uint32_t* value) {
    std::ranges::copy(of(host).sample(image, at), value);
  };

  host_.explain = [](H host, const char* reason) {
    // A plugin's exception crosses the C interface as its text.
    of(host).reason_ =
        std::string_view(reason) == std::bad_alloc().what() ? out_of_host_memory : with_bare_file_names(reason);
  };
  host_.warn = [](H host, const char* warning) {
    of(host).measurement_.warnings.push_back(with_bare_file_names(warning));
  };
  host_.resolve = [](H host, const char* key, const char* value) { of(host).measurement_.resolved[key] = value; };
  host_.metric = [](H host, const char* name, const double* values, std::uint64_t count) {
    of(host).measurement_.metrics[name] = count == 1 ? Metric(*values) : Metric(std::vector(values, values + count));
  };
  host_.extension = [](H, const char*) -> const void* { return nullptr; };
  host_.give_cause = [](H host, std::uint32_t cause) {
    of(host).cause_ = cause <= TEXBENCH_CAUSE_MEANINGLESS ? static_cast<Cause>(cause) : Cause::unsupported;
  };
  connect_kernels();
}

void Prepared::connect_kernels() {
  using H = const texbench_host*;
  host_.kernel = [](H host, const texbench_kernel_request* request, const texbench_kernel** kernel) {
    return serve(host, [&](Prepared& self) {
      *kernel =
          &self.device_.kernel({Sources::of({request->sources, request->source_count}), request->text, request->name});
      self.has_jit_kernel_ = self.has_jit_kernel_ || (*kernel)->jit != 0;
    });
  };
  host_.launch = [](H host, const texbench_kernel* kernel, const texbench_kernel_launch* launch) {
    return serve(host, [&](Prepared& self) {
      self.device_.prefer_carveout(self.carveout_percent_.value_or(-1));
      self.device_.launch(*kernel, *launch);
    });
  };
  host_.copy = [](H host, void* to, const void* from, std::uint64_t bytes) {
    return serve(host, [&](Prepared& self) { self.device_.copy(to, from, bytes); });
  };
  host_.fill = [](H host, void* memory, std::uint32_t byte, std::uint64_t bytes) {
    return serve(host, [&](Prepared& self) { self.device_.fill(memory, static_cast<std::uint8_t>(byte), bytes); });
  };
}

}  // namespace texbench
