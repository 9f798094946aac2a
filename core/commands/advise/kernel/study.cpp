#include "commands/advise/kernel/study.hpp"

#include <algorithm>

namespace texbench::own {

Plan Study::plan_for(const Choice& choice) const {
  Plan plan{{}, readings};
  for (std::size_t i = 0; i < ways.size(); ++i)
    plan.ways.push_back(&*std::ranges::find(ways[i], choice[i], &Way::name));
  return plan;
}

Choice Study::everywhere(const std::string& way) const {
  Choice choice;
  choice.reserve(ways.size());
  for (const auto& own : ways) choice.push_back(std::ranges::count(own, way, &Way::name) > 0 ? way : as_written);
  return choice;
}

std::vector<std::size_t> Study::outputs() const {
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < launch.arrays.size(); ++i) {
    if (findings.arrays.at(i).is_changed) changed.push_back(i);
  }
  return changed;
}

Numbers Study::numbers(std::size_t array, std::string_view bytes) const {
  return {bytes, launch.arrays[array].element.kind, launch.arrays[array].element.bytes};
}

Study& the_study() {
  static Study study;
  return study;
}

}  // namespace texbench::own
