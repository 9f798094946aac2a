// Loads machine code and launches it. The driver's library is opened only here, so that the program starts without one.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstdint>

#include "kernels/program.hpp"
#include "texbench/job.h"

namespace texbench::gpu {

// On the current GPU, where it stays for the life of the process. Throws CompileError, or DeviceError if it would take
// a compiler that is not there.
const texbench_kernel& load_kernel(const Program& program);

// Code with variables of its own, loaded afresh.
class Module {
 public:
  Module(const MachineCode& code, const std::string& name);

  [[nodiscard]] const texbench_kernel& kernel() const { return *kernel_; }
  [[nodiscard]] void* variable(const std::string& symbol) const;

 private:
  std::shared_ptr<void> module_;
  std::shared_ptr<const texbench_kernel> kernel_;
};

// `kernel` is one that `load_kernel` or a Module gave.
void launch_kernel(const texbench_kernel& kernel, const texbench_kernel_launch& launch, cudaStream_t stream);

// Cases share kernels, so each says what it prefers before it launches one. -1 leaves it to the driver.
void set_carveout(const texbench_kernel& kernel, int percent);

template <class... Arguments>
void launch(const texbench_kernel& kernel, dim3 grid, dim3 block, cudaStream_t stream, const Arguments&... arguments) {
  const std::array<const void*, sizeof...(Arguments)> pointers{static_cast<const void*>(&arguments)...};
  const std::array<std::uint32_t, sizeof...(Arguments)> sizes{sizeof(Arguments)...};  // NOLINT(*-sizeof-expression)
  launch_kernel(kernel,
                {sizeof(texbench_kernel_launch),
                 {grid.x, grid.y, grid.z},
                 {block.x, block.y, block.z},
                 0,
                 pointers.data(),
                 sizes.data(),
                 sizeof...(Arguments)},
                stream);
}

}  // namespace texbench::gpu
