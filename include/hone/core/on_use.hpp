#pragma once

namespace hone {

// A compiler instantiates all that an inline function needs, even if nothing calls it. So a function or class that
// needs much is marked `template <class = OnUse>`, and then only a program that uses it pays.
struct OnUse;

namespace detail {

template <class T, class Parameter>
struct Deferred {
  using type = T;
};

}  // namespace detail

// T, unknown until `Parameter` is. Even inside a template, expressions on known Eigen types are worked out at once.
template <class T, class Parameter>
using Later = typename detail::Deferred<T, Parameter>::type;

}  // namespace hone
