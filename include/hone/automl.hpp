// Ready-made spaces, AutoML and export. XGBoost joins them in <hone/automl/xgboost.hpp>.
#pragma once

#include <hone/automl/export.hpp>
#include <hone/automl/predictions.hpp>
#include <hone/automl/ready_spaces.hpp>
#include <hone/automl/search.hpp>
#include <hone/pipeline.hpp>
