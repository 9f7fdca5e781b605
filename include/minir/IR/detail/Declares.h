// Whether a class has a member of some name, be it private, overloaded or of any type. Hooks are found by
// trying to call them; this tells a hook that is absent from one that is written wrongly.
//
// `Names` is a struct that has a member of that name. In a class that derives from both, the name is
// ambiguous exactly if `Class` has it too.
#pragma once

#include "minir/Support/Compiler.h"

#include <type_traits>

namespace minir::detail {
struct NoMembers {};
template <class Class, class Names>
struct Both : std::conditional_t<std::is_final_v<Class>, NoMembers, Class>, Names {};

/// For a static_assert that should fail only where its branch is taken.
template <class> inline constexpr bool kNever = false;
} // namespace minir::detail

// clang-format off
#define MINIR_DECLARES(Class, Names, name) (!requires { &::minir::detail::Both<Class, Names>::name; })
// clang-format on
