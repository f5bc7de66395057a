#include <hone/estimator/cpp_text_impl.hpp>
#include <hone/estimator/describe_impl.hpp>
#include <hone/estimator/estimator_impl.hpp>
#include <hone/estimator/fields_impl.hpp>
#include <hone/estimator/shared_work_impl.hpp>
