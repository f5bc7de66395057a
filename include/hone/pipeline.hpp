// Transformers, pipelines, ensembles, and spaces of them.
#pragma once

#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/date_features.hpp>
#include <hone/pipeline/encoders.hpp>
#include <hone/pipeline/ensemble.hpp>
#include <hone/pipeline/imputer.hpp>
#include <hone/pipeline/kmeans_features.hpp>
#include <hone/pipeline/pca.hpp>
#include <hone/pipeline/pipeline.hpp>
#include <hone/pipeline/polynomial_features.hpp>
#include <hone/pipeline/prediction_features.hpp>
#include <hone/pipeline/scalers.hpp>
#include <hone/pipeline/selectors.hpp>
#include <hone/pipeline/spaces.hpp>
