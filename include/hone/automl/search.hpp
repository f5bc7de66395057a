// From a table to a fitted ensemble, within a time budget.
#pragma once

#include <hone/automl/baseline.hpp>
#include <hone/automl/inspection.hpp>
#include <hone/automl/options.hpp>
#include <hone/automl/result.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Searches imputation, scaling, encoding, features, models and their parameters, and fits the best ensemble of them.
HONE_ON_USE AutoMlResult automl(const Dataset& data, const AutoMlOptions& options = {});

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/search_impl.hpp>
#endif
