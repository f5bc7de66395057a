#include <hone/validation/classification_metrics_impl.hpp>
#include <hone/validation/cross_validate_impl.hpp>
#include <hone/validation/estimator_fingerprint_impl.hpp>
#include <hone/validation/folds_impl.hpp>
#include <hone/validation/regression_metrics_impl.hpp>
#include <hone/validation/scoring_impl.hpp>
#include <hone/validation/splitters_impl.hpp>
#include <hone/validation/tuner_impl.hpp>
