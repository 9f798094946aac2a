// A form on the GPU: what source/setup.cuh does in an emitted program, done through the runner.
#pragma once

#include <vector>

#include "recipe/descriptors.hpp"
#include "texbench/kernel.hpp"

namespace texbench::recipe {

// The kernels of source/fill.cuh, where the form needs them.
struct Filling {
  const texbench_kernel* fill = nullptr;
  const texbench_kernel* shrink = nullptr;
};

// `name` in a text that includes nothing.
const texbench_kernel* compiled(const Host& host, const std::string& text, const std::string& name);
Filling filling_for(const Host& host, const Form& form);

class OnGpu {
 public:
  // `room_texels` is the plain memory that any variant of the form may take.
  OnGpu(const Host& host, const Form& form, void* source, std::int64_t room_texels);
  OnGpu(const OnGpu&) = delete;
  OnGpu& operator=(const OnGpu&) = delete;
  ~OnGpu();

  void queue_upload(const Host& host, const Form& form, Filling filling) const;

  [[nodiscard]] std::uint64_t handle() const {
    return texture_ != 0 ? texture_ : surfaces_.empty() ? memory() : surfaces_[0];
  }
  [[nodiscard]] std::uint64_t memory() const { return reinterpret_cast<std::uint64_t>(memory_); }

 private:
  void* source_;
  void* memory_ = nullptr;
  cudaResourceDesc resource_{};
  bool owns_array_ = false;
  std::uint64_t texture_ = 0;
  std::vector<std::uint64_t> surfaces_;  // by level
};

}  // namespace texbench::recipe
