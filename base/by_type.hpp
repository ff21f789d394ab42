#pragma once

namespace pds {

/// For std::visit: a function with a case for each type.
template <class... Cases>
struct ByType : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
ByType(Cases...) -> ByType<Cases...>;

}  // namespace pds
