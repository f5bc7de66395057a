// Splitters, metrics, cross-validation and `tune`.
#pragma once

#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/cross_validate.hpp>
#include <hone/validation/permutation_importance.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/splitters.hpp>
#include <hone/validation/tune.hpp>
