// Data sets, the CSV reader, hold-out splits and the estimator concepts.
#pragma once

#include <hone/data/classes.hpp>
#include <hone/data/csv.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
