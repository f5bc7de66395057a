// The estimators that need no linked library. XGBoost is in <hone/models/xgboost.hpp>.
#pragma once

#include <hone/models/elastic_net.hpp>
#include <hone/models/forest.hpp>
#include <hone/models/knn.hpp>
#include <hone/models/logistic_regression.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/models/ridge.hpp>
#include <hone/models/svm.hpp>
