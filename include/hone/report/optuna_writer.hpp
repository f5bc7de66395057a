// Optuna's journal file: a JSON object on each line, each an operation on its storage.
#pragma once

#include <ctime>
#include <filesystem>
#include <ostream>
#include <string>

#include <fmt/chrono.h>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {

// For optuna.load_study, Optuna's plots and its dashboard. The study is dated so that it has just ended.
HONE_ON_USE void write_optuna_journal(const Results& trials, const std::filesystem::path& path,
                                      const std::string& study_name = "hone");

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/optuna_writer_impl.hpp>
#endif
