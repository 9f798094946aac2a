// A case that its plugin has set up: the runner's side of job.h.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/case.hpp"
#include "device/device.hpp"
#include "measure/verify/model.hpp"
#include "results/outcome.hpp"

namespace texbench {

using Files = std::map<std::string, std::string>;  // contents, by name

class Prepared {
 public:
  // Throws Skip, NoRoom, or any other exception for a failure.
  Prepared(const Case& subject, Device& device, std::uint32_t seed);
  Prepared(const Prepared&) = delete;
  Prepared& operator=(const Prepared&) = delete;
  ~Prepared() = default;

  // Only has the plugin ask `device` for the case's kernels. Throws as the constructor does.
  static void name_kernels(const Case& subject, Device& device);
  // None if the benchmark hands nothing over.
  static Files emit(const Case& subject, Device& device, const std::string& variant);

  [[nodiscard]] const Case& subject() const { return subject_; }
  [[nodiscard]] const texbench_job& job() const { return *job_; }
  [[nodiscard]] std::string param(const std::string& name, const std::string& otherwise) const;
  [[nodiscard]] const Model& model_of(const texbench_image* image) const;
  // Whether the driver had to compile any of its kernels.
  [[nodiscard]] std::optional<int> carveout_percent() const { return carveout_percent_; }
  [[nodiscard]] bool is_jit() const { return has_jit_kernel_ || job_->jit != 0; }
  // How often the job has called the CPU sampler.
  [[nodiscard]] std::uint64_t samples() const { return samples_; }
  // With the plugin's warnings, metrics and resolved values so far.
  Measurement& measurement() { return measurement_; }

  // Throws, with the plugin's reason, unless a call into the job went well, and so did all its calls of `sample`.
  void check(texbench_status status) const;

 private:
  struct Held {
    std::unique_ptr<Image> image;
    Model model;
  };

  struct DestroyJob {
    void operator()(const texbench_job* job) const { job->destroy(job->self); }
  };

  Prepared(const Case& subject, Device& device) : subject_(subject), device_(device), seed_(1) { connect(); }

  static Prepared& of(const texbench_host* host) { return *static_cast<Prepared*>(host->runner); }
  template <class Action>
  static texbench_status serve(const texbench_host* host, const Action& action) noexcept;
  void connect();
  void connect_kernels();
  Bits sample(const texbench_image* image, const texbench_coordinate* at) noexcept;
  double seconds_of(const std::function<void()>& queue);
  [[nodiscard]] ImageRequest allowed(const texbench_image_request& plain) const;
  const texbench_image* create_image(const texbench_image_request& plain);

  const Case& subject_;
  Device& device_;
  std::uint32_t seed_;
  texbench_host host_{};
  std::vector<Held> images_;
  std::vector<Buffer> buffers_;
  std::map<std::string, texbench_table, std::less<>> tables_;
  Measurement measurement_;
  Files files_;
  std::string reason_ = "the plugin gave no reason";
  Cause cause_ = Cause::unsupported;
  bool has_jit_kernel_ = false;
  std::optional<int> carveout_percent_;
  std::uint64_t samples_ = 0;
  std::optional<std::string> sample_error_;
  std::unique_ptr<const texbench_job, DestroyJob> job_;  // last, so that it goes while all that it uses is there
};

}  // namespace texbench
