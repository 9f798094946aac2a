#include "support/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace texbench {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

int run_program(const std::filesystem::path& folder, std::vector<std::string> words, const std::string& log) {
  constexpr int not_started = 127;
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  static_cast<void>(std::fflush(nullptr));
  const pid_t child = fork();
  if (child == 0) {
    if (chdir(folder.c_str()) != 0) _exit(not_started);
    if (!log.empty()) dup2(dup2(creat(log.c_str(), S_IRUSR | S_IWUSR), STDOUT_FILENO), STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(not_started);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::size_t usable_cores() {
  constexpr int most = 32;  // each compiler takes a few hundred MB
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::clamp(CPU_COUNT(&cores), 1, most) : 1;
}

}  // namespace texbench
