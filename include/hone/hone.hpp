// Everything that needs no linked library.
#pragma once

#include <hone/automl.hpp>
#include <hone/conformance.hpp>
#include <hone/data.hpp>
#include <hone/executors.hpp>
#include <hone/journal.hpp>
#include <hone/minimize.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/pruners.hpp>
#include <hone/report.hpp>
#include <hone/searchers.hpp>
#include <hone/space.hpp>
#include <hone/surrogates/gp_regressor.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>
