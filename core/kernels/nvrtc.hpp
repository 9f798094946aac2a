// NVIDIA's run-time compiler. It is loaded when first asked for, so that the program starts without it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "kernels/program.hpp"

namespace texbench {

inline constexpr int oldest_architecture = 70;

// The host replays the device's arithmetic bit for bit, so the compiler may not fuse a*b+c on its own.
inline constexpr std::array compiler_options{"-std=c++20", "-default-device", "--fmad=false", "-DNDEBUG"};

struct Translation {
  MachineCode code;
  std::string ptx;
};

class Nvrtc {
 public:
  // The first that can build for the architecture, such as 90. Throws DeviceError, with the remedy, if none can.
  static std::unique_ptr<const Nvrtc> find(int architecture);

  Nvrtc(void* library, std::string version);

  [[nodiscard]] const std::string& version() const { return version_; }  // "13.0.88"

  // Throws CompileError. NVRTC takes a lock, so compile side by side in processes, not in threads.
  [[nodiscard]] MachineCode compile(const Program& program, int architecture) const;
  // With other options. The program need name no kernel, and a CompileError has the whole log.
  [[nodiscard]] Translation translate(const Program& program, std::span<const std::string> options,
                                      int architecture) const;

 private:
  [[nodiscard]] std::string target_for(int architecture) const;  // empty if there is none

  void* library_;  // is never unloaded
  std::string version_;
  std::vector<int> architectures_;  // rising
};

}  // namespace texbench
