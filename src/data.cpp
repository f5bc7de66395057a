#include <hone/data/classes_impl.hpp>
#include <hone/data/csv_impl.hpp>
#include <hone/data/dataset_impl.hpp>
#include <hone/data/partition_impl.hpp>
#include <hone/data/recode_impl.hpp>
