// One vector register of numbers, by Eigen's instructions for the target.
// A loop over packs compiles many times as fast as the same loop as an Eigen expression, and fuses freely.
#pragma once

#include <concepts>
#include <cstddef>
#include <numbers>
#include <vector>

#include <hone/linalg/eigen.hpp>

namespace hone::detail {

template <class Scalar>
class Pack {
  using Traits = Eigen::internal::packet_traits<Scalar>;
  using Raw = typename Traits::type;

 public:
  static constexpr std::size_t size = Traits::size;

  // The same number in every lane.
  Pack(Scalar each = 0) : raw_(Eigen::internal::pset1<Raw>(each)) {}

  static Pack load(const Scalar* from) { return {Eigen::internal::ploadu<Raw>(from), {}}; }
  void store(Scalar* to) const { Eigen::internal::pstoreu(to, raw_); }
  void add_to(Scalar* sums) const { (load(sums) + *this).store(sums); }

  Scalar sum() const { return Eigen::internal::predux(raw_); }
  Scalar largest() const { return Eigen::internal::predux_max(raw_); }

  friend Pack operator+(Pack a, Pack b) { return {Eigen::internal::padd(a.raw_, b.raw_), {}}; }
  friend Pack operator-(Pack a, Pack b) { return {Eigen::internal::psub(a.raw_, b.raw_), {}}; }
  friend Pack operator*(Pack a, Pack b) { return {Eigen::internal::pmul(a.raw_, b.raw_), {}}; }
  Pack& operator+=(Pack other) { return *this = *this + other; }

  Pack squared() const { return *this * *this; }
  Pack min(Pack other) const { return {Eigen::internal::pmin(raw_, other.raw_), {}}; }
  Pack max(Pack other) const { return {Eigen::internal::pmax(raw_, other.raw_), {}}; }
  Pack abs() const { return {Eigen::internal::pabs(raw_), {}}; }
  Pack sqrt() const { return {Eigen::internal::psqrt(raw_), {}}; }

  // For -80 to 0, or in double for -200 to 0 and to within 3e-14. Eigen's, which guards every case, is half as fast.
  Pack exp() const {
    namespace simd = Eigen::internal;
    if constexpr (std::same_as<Scalar, float> && requires { integers_like(raw_); } && size > 1) {
      using Integers = decltype(integers_like(raw_));
      const Integers exponent = simd::pcast<Raw, Integers>((*this * std::numbers::log2e_v<float> + 127.5F).raw_);
      const Pack rest = *this - (Pack(simd::pcast<Integers, Raw>(exponent), {}) - 127) * std::numbers::ln2_v<float>;
      const Pack square = rest.squared();
      const Pack series =
          1 +
          (rest + square * (0.5F + rest * (1.F / 6) + square * (1.F / 24 + rest * (1.F / 120) + square * (1.F / 720))));
      return series * Pack(simd::preinterpret<Raw>(simd::plogical_shift_left<23>(exponent)), {});
    } else if constexpr (std::same_as<Scalar, double>) {
      const Pack x = *this * (1.0 / 128);  // and the result is squared seven times
      const Pack series =
          1 +
          x * (1 + x * (0.5 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720 + x * (1.0 / 5040)))))));
      return series.squared().squared().squared().squared().squared().squared().squared();
    } else {
      return {simd::pexp(raw_), {}};
    }
  }

 private:
  // A function, since g++ warns of a vector type as the argument of a class template.
  template <class Packet>
  static typename Eigen::internal::unpacket_traits<Packet>::integer_packet integers_like(Packet);

  struct FromRaw {};  // without vector instructions, Raw is Scalar

  Pack(Raw raw, FromRaw /*unused*/) : raw_(raw) {}

  Raw raw_;
};

// Columns of numbers, each padded to whole strips of packs, so that no loop over one has a tail.
template <class Scalar>
class PackedColumns {
 public:
  static constexpr std::size_t strip = 3 * Pack<Scalar>::size;

  PackedColumns() = default;

  [[gnu::noinline]] PackedColumns(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), padded_((rows + strip - 1) / strip * strip), cells_(padded_ * columns) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t padded_rows() const { return padded_; }

  // A column. They lie end to end.
  Scalar* operator[](std::size_t column) { return cells_.data() + column * padded_; }
  const Scalar* operator[](std::size_t column) const { return cells_.data() + column * padded_; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t padded_ = 0;
  std::vector<Scalar> cells_;
};

}  // namespace hone::detail
