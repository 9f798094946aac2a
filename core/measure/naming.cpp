#include "measure/naming.hpp"

#include "measure/prepared.hpp"

namespace texbench {
namespace {

// A GPU that holds and runs nothing, but notes the kernels that it is asked for.
class Described final : public Device {
 public:
  explicit Described(const DeviceInfo& info) : info_(info) {}

  std::vector<Program> programs;
  std::vector<ImageRequest> images;

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  [[nodiscard]] void* stream() const override { return nullptr; }
  std::unique_ptr<Image> create_image(const ImageRequest& request) override {
    return image_without_data(images.emplace_back(request));
  }

  const texbench_kernel& kernel(const Program& program) override {
    programs.push_back(program);
    return blank_;
  }

  void clear(const Image& /*image*/) override { refuse(); }
  void unpack(const Image& /*image*/, void* /*memory*/) override { refuse(); }
  Buffer allocate(std::uint64_t /*bytes*/) override { refuse(); }
  void fill(void* /*memory*/, std::uint8_t /*byte*/, std::uint64_t /*bytes*/) override { refuse(); }
  void copy(void* /*to*/, const void* /*from*/, std::uint64_t /*bytes*/) override { refuse(); }
  std::uint64_t count_ones(const void* /*memory*/, std::uint64_t /*bytes*/) override { refuse(); }
  void empty_caches() override { refuse(); }
  Timings time(std::span<const std::function<void()>> /*pieces*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw std::runtime_error("there is no GPU while kernels are named"); }

  const DeviceInfo& info_;
  texbench_kernel blank_{sizeof blank_, 0, 0, nullptr};
};

}  // namespace

Naming name_kernels(const Case& subject, const DeviceInfo& device) {
  Described described(device);
  try {
    Prepared::name_kernels(subject, described);
  } catch (const Skip& skip) {
    return {{}, Obstacle{false, skip.what()}};
  } catch (const std::exception& error) {
    return {std::move(described.programs), Obstacle{true, error.what()}};
  }
  return {std::move(described.programs), {}, std::move(described.images)};
}

Files emitted_files(const Case& subject, const DeviceInfo& device, const std::string& variant) {
  Described described(device);
  return Prepared::emit(subject, described, variant);
}

}  // namespace texbench
