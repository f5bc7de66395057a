// Ways to see and to export trials.
#pragma once

#include <hone/report/analysis.hpp>
#include <hone/report/csv.hpp>
#include <hone/report/folds.hpp>
#include <hone/report/format.hpp>
#include <hone/report/html.hpp>
#include <hone/report/optuna_reader.hpp>
#include <hone/report/optuna_writer.hpp>
#include <hone/report/summary.hpp>
#include <hone/report/table.hpp>
