#include <hone/study/import_impl.hpp>
#include <hone/study/starting_point_impl.hpp>
#include <hone/study/trials_impl.hpp>
#include <hone/study/untyped_study_impl.hpp>
