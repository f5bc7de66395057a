// Reading a study from Optuna's journal.
#pragma once

#include <filesystem>
#include <string>

#include <hone/space/params.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The trials of a study in Optuna's journal file. Its name may be left out if it is the only one.
HONE_ON_USE Trials<Params> read_optuna_journal(const std::filesystem::path& path, const std::string& study_name = "");

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/optuna_reader_impl.hpp>
#endif
