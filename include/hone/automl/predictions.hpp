// Writes predictions as a CSV file.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>

namespace hone {

namespace detail {

// A cell that stays text in a spreadsheet, unless it is a plain number.
std::string csv_label(const std::string& text);

}  // namespace detail

// CSV of one column, under the name of `like`'s target and with its class names.
void write_predictions(const Eigen::VectorXd& predicted, const Dataset& like, std::ostream& out);

void write_predictions(const Eigen::VectorXd& predicted, const Dataset& like, const std::filesystem::path& path);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/predictions_impl.hpp>
#endif
