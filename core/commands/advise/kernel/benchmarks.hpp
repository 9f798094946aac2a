// The study as a plugin, so that the runner measures it like any other. No catalog has it, so no config can name it.
#pragma once

#include "catalog/catalog.hpp"
#include "commands/advise/kernel/study.hpp"

namespace texbench::own {

// Its parameters are those of the study's textures and their ways, which may later only become fewer.
const Catalog& catalog_of_study();

// Leaves its findings in the study's file.
Case survey_case();
Case contender_case(const Choice& choice, const std::string& cache);
Choice choice_in(const std::map<std::string, std::string>& params);

}  // namespace texbench::own
