// Runs and checks the recipes of one case: variants that differ in their kernel's constants, and perhaps in the order
// of a form's texels, but have the same inputs, outputs and checks.
#pragma once

#include <deque>

#include "recipe/checks.hpp"
#include "recipe/stored.hpp"

namespace texbench::recipe {

class Execution {
 public:
  // Chooses the kernels, and skips a form that the GPU cannot hold. Needs no GPU.
  Execution(const Host& host, std::vector<Recipe> variants);

  [[nodiscard]] const std::vector<Recipe>& variants() const { return variants_; }
  [[nodiscard]] const Recipe& chosen() const { return variants_[chosen_]; }

  // Allocates, and makes the inputs.
  void prepare(const Host& host);
  // Also spoils the outputs.
  void choose(const Host& host, std::size_t variant);
  void run(const Host& host, unsigned passes) const;
  // These two throw if an output is wrong. The first looks at some of those that the last run left. The second runs
  // passes of its own, and reports the errors and the cost of the forms.
  void check_briefly(const Host& host) const;
  void verify(const Host& host) const;

 private:
  using Kernels = std::vector<const texbench_kernel*>;

  struct Compiled {
    const texbench_kernel* timed;
    Kernels arranging;
    std::vector<Filling> fillings;
  };

  // A launch whose arguments have their values.
  struct Ready {
    const texbench_kernel* kernel;
    const Launch* launch;
    std::vector<std::uint64_t> values{};
    std::vector<const void*> pointers{};
    std::vector<std::uint32_t> sizes{};

    void queue(const Host& host) const;
  };

  struct alignas(64) EncodedMap {
    std::array<std::byte, 128> opaque;
  };

  [[nodiscard]] Ready ready(const Host& host, const texbench_kernel* kernel, const Launch& launch) const;
  void queue_charged_uploads(const Host& host) const;
  void fill_outputs(const Host& host, std::uint8_t byte) const;
  [[nodiscard]] std::uint64_t digest_after_pass(const Host& host, std::uint8_t fill) const;
  Errors run_checks(const Host& host, const std::vector<Check>& checks, double taps) const;

  std::vector<Recipe> variants_;
  std::vector<Compiled> compiled_;
  Kernels making_, checking_;
  const texbench_kernel* digest_ = nullptr;

  std::map<std::string, std::byte*> buffers_;
  std::map<std::string, std::deque<OnGpu>> forms_;
  std::map<std::string, EncodedMap> tensor_maps_;
  void* scratch_ = nullptr;
  std::size_t chosen_ = 0;
  std::vector<const texbench_kernel*> filled_by_;  // for each form
  std::vector<Ready> pass_;
};

}  // namespace texbench::recipe
