// A user's kernel on the GPU.
#pragma once

#include <deque>

#include "commands/advise/kernel/header.hpp"
#include "device/gpu/driver.hpp"
#include "recipe/stored.hpp"

namespace texbench::own {

// The user's file, compiled with some header.
struct Built {
  MachineCode code;
  std::vector<std::string> variables;  // the symbols of the launch's constants
  std::vector<std::uint64_t> tags;
  std::string error;  // if it did not compile
};

// Makes the kernels that the classes below will ask for. Needs no GPU.
void name_helpers(const Host& host, const Launch& launch, std::span<const Way* const> ways);

// The launch's arrays, which several Running may use in turn.
class Arrays {
 public:
  Arrays(const Host& host, const Launch& launch);

  [[nodiscard]] std::byte* at(std::size_t array) const { return memory_[array]; }
  [[nodiscard]] std::string download(std::size_t array) const;
  [[nodiscard]] bool is_overrun(std::size_t array) const;
  // Unless it has patches, which only a Running can fill in.
  void start(std::size_t array) const;

 private:
  const Host host_;
  const Launch& launch_;
  std::vector<std::byte*> memory_;
};

class Running {
 public:
  Running(const Host& host, const Launch& launch, const Arrays& arrays, const Built& built,
          std::span<const Way* const> ways);

  [[nodiscard]] const gpu::Module& module() const { return module_; }
  [[nodiscard]] std::uint64_t handle(std::size_t texture) const {
    return forms_[texture].handle() | built_.tags.at(texture);
  }
  // Those that the launch allows and the kernel can run, the usual best first.
  [[nodiscard]] std::vector<Dim3> blocks() const;

  // Gives the arrays and the constants their first values.
  void start() const;
  [[nodiscard]] bool has_changed_constants() const;
  // From now on, each pass first puts these arrays and the constants back as they are now.
  void restore_before_passes(std::span<const std::size_t> arrays);
  void queue_restoring() const;
  void queue_pass(Dim3 block) const;
  // Of the textures that need a copy.
  void queue_uploads() const;

 private:
  struct Copy {
    void *to, *from;
    std::size_t bytes;
  };

  [[nodiscard]] std::string patched(const Blob& blob) const;

  const Host host_;
  const Launch& launch_;
  const Arrays& arrays_;
  const Built& built_;
  std::vector<const Way*> ways_;
  gpu::Module module_;
  std::deque<recipe::OnGpu> forms_;
  std::vector<recipe::Filling> fillings_;
  std::vector<std::string> arguments_;
  std::vector<const void*> pointers_;
  std::vector<std::uint32_t> sizes_;
  std::vector<Copy> restoring_;
};

}  // namespace texbench::own
