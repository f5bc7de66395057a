#pragma once

#include <hone/data/classes.hpp>
#include <hone/data/csv.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/estimator.hpp>
#include <hone/data/partition.hpp>
#include <hone/data/recode.hpp>
#include <hone/data/shared_work.hpp>
