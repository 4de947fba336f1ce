#pragma once

#include <type_traits>
#include <utility>

namespace whorl {

template <typename Signature>
class FunctionRef;

/// A borrowed callable, for arguments. Unlike std::function it never allocates, so a tick may use it.
template <typename Result, typename... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <typename Callable, typename = std::enable_if_t<std::is_invocable_r_v<Result, const Callable&, Args...>>>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* target, Args... args) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace whorl
