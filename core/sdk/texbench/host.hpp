// The runner's services, with exceptions in place of status codes. Needs no CUDA.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "texbench/skip.hpp"
#include "texbench/view.hpp"

namespace texbench {

class Host {
 public:
  explicit Host(const texbench_host* host) : host_(host) {}

  [[nodiscard]] bool is_gpu() const { return host_->is_gpu != 0; }
  [[nodiscard]] int sm_count() const { return static_cast<int>(host_->sm_count); }
  // 90 for compute capability 9.0. Kernels may depend on this, but not on the number of SMs or the caches' sizes, which
  // `texbench compile` doesn't know.
  [[nodiscard]] int architecture() const { return static_cast<int>(recent().architecture); }
  [[nodiscard]] std::uint64_t l2_bytes() const { return host_->l2_bytes; }
  // Measured beside the repetitions, so known only in `verify`.
  [[nodiscard]] double sm_clock_hz() const { return host_->sm_clock_hz(host_); }
  [[nodiscard]] void* stream() const { return host_->stream; }
  [[nodiscard]] const char* param(const char* name) const { return host_->param(host_, name); }

  [[nodiscard]] const texbench_table* table(const char* name) const { return host_->table(host_, name); }
  [[nodiscard]] std::uint32_t seed() const { return host_->seed; }

  void need_gpu() const {
    if (!is_gpu()) throw Skip(Cause::hardware, "this benchmark has kernels of its own, and needs a GPU");
  }

  [[nodiscard]] std::uint64_t footprint_bytes() const {
    std::uint64_t bytes = 0;
    check(host_->footprint(host_, &bytes));
    return bytes;
  }

  [[nodiscard]] const texbench_image& create_image(const ImageRequest& request) const {
    const texbench_image_request plain = plain_form(request);
    const texbench_image* image = nullptr;
    check(host_->create_image(host_, &plain, &image));
    return *image;
  }
  // Skips the case where `create_image` would, short of memory.
  void check_image(const ImageRequest& request) const {
    const texbench_image_request plain = plain_form(request);
    check(recent().check_image(host_, &plain));
  }

  template <class T>
  [[nodiscard]] T* create_buffer(std::uint64_t count) const {
    void* memory = nullptr;
    check(host_->create_buffer(host_, count * sizeof(T), &memory));
    return static_cast<T*>(memory);
  }

  void unpack_image(const texbench_image& image, void* memory) const {
    check(host_->unpack_image(host_, &image, memory));
  }

  // Each waits for the job's kernels, and then for the copy.
  template <class T>
  void download(std::span<T> to, const void* from) const {
    check(recent().copy(host_, to.data(), from, to.size_bytes()));
  }
  template <class T>
  void upload(void* to, std::span<T> from) const {
    check(recent().copy(host_, to, from.data(), from.size_bytes()));
  }
  // Queues the filling of device memory.
  void fill(void* memory, std::uint8_t byte, std::uint64_t bytes) const {
    check(recent().fill(host_, memory, byte, bytes));
  }

  // kernel.hpp has the usual way to these two.
  [[nodiscard]] const texbench_kernel& kernel(const texbench_kernel_request& request) const {
    const texbench_kernel* loaded = nullptr;
    check(recent().kernel(host_, &request, &loaded));
    return *loaded;
  }
  void launch(const texbench_kernel& loaded, const texbench_kernel_launch& launch) const {
    check(recent().launch(host_, &loaded, &launch));
  }

  void clear_image(const texbench_image& image) const { check(host_->clear_image(host_, &image)); }
  void empty_caches() const { check(host_->empty_caches(host_)); }

  // The median GPU time of what `queue` queues, which it must be able to do several times.
  template <class Queue>
  [[nodiscard]] double seconds_of(const Queue& queue) const {
    auto guarded = [&] { return guard(queue); };
    double seconds = 0;
    check(
        host_->time(host_, [](void* self) { return (*static_cast<decltype(guarded)*>(self))(); }, &guarded, &seconds));
    return seconds;
  }

  [[nodiscard]] Value<4> sample(const texbench_image& image, Coordinate at) const {
    const texbench_coordinate plain{at.x, at.y, at.z, at.index, at.level};
    Value<4> value{};
    host_->sample(host_, &image, &plain, value.bits);
    return value;
  }

  void warn(const std::string& warning) const { host_->warn(host_, warning.c_str()); }
  void resolve(const char* key, const std::string& value) const { host_->resolve(host_, key, value.c_str()); }
  void metric(const char* name, double value) const { host_->metric(host_, name, &value, 1); }
  void metric(const char* name, std::span<const double> values) const {
    host_->metric(host_, name, values.data(), values.size());
  }

  // In `emit_files`.
  void give_file(const std::string& name, std::string_view content) const {
    recent().give_file(host_, name.c_str(), content.data(), content.size());
  }

  // Runs `action` at the plugin's boundary, which no exception may cross.
  template <class Action>
  texbench_status guard(const Action& action) const noexcept {
    try {
      action();
      return TEXBENCH_OK;
    } catch (const Explained& refusal) {
      return refusal.status;
    } catch (const Skip& skip) {
      host_->explain(host_, skip.what());
      if (has_kernels()) host_->give_cause(host_, static_cast<std::uint32_t>(skip.cause));
      return TEXBENCH_SKIP;
    } catch (const std::exception& error) {
      host_->explain(host_, error.what());
    } catch (...) {
      host_->explain(host_, "the plugin threw something that is not a std::exception");
    }
    return TEXBENCH_FAIL;
  }

 private:
  // The runner refused, and already knows why.
  struct Explained : std::exception {
    explicit Explained(texbench_status refused) : status(refused) {}
    texbench_status status;
  };

  static void check(texbench_status status) {
    if (status != TEXBENCH_OK) throw Explained(status);
  }

  static texbench_image_request plain_form(const ImageRequest& request) {
    const auto number = [](auto word) { return static_cast<std::uint32_t>(word); };
    return {sizeof(texbench_image_request),
            number(request.space),
            number(request.path),
            number(request.format.scalar),
            number(request.format.channels),
            number(request.filter),
            number(request.address),
            number(request.layout),
            number(request.delivers),
            request.flags,
            {request.extent.x, request.extent.y, request.extent.z},
            request.texels};
  }

  [[nodiscard]] bool has_kernels() const {
    return host_->size >= offsetof(texbench_host, architecture) + sizeof host_->architecture;
  }

  [[nodiscard]] const texbench_host& recent() const {
    if (!has_kernels()) throw std::runtime_error("this texbench is older than the plugin, and cannot compile kernels");
    return *host_;
  }

  const texbench_host* host_;
};

}  // namespace texbench
