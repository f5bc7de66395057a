// The estimators that need no linked library. XGBoost is in <hone/models/xgboost.hpp>.
#pragma once

#include <hone/models/forest.hpp>
#include <hone/models/knn.hpp>
#include <hone/models/svm.hpp>
