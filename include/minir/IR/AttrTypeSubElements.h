// Types and attributes nest: `tensor<4xf32, [@f]>` holds f32 and an array, which holds a symbol's name. Those
// are its *sub-elements*, and this file walks and replaces them, in builtin classes and a dialect's alike.
//
//   attr.walk([&](SymbolRefAttr reference) { ... });
//   Type narrow = type.replace([](Float64Type wide) { return Float32Type::get(wide.getContext()); });
#pragma once

#include "minir/IR/Attributes.h"
#include "minir/IR/Visitors.h"
#include "minir/Support/DenseMap.h"

namespace minir {
namespace detail {

/// The one step that everything here is made of: `element` with each of its direct sub-elements passed
/// through `map`. Null if `map` gave null, or something that cannot stand in that place.
const Storage *mapSubElements(const Storage *element, SubElementMap map);

/// `element` as a `T`, which is any class of types or attributes; null if it is none.
template <class T> T getElementAs(const Storage *element) {
  bool isType = element->kind <= StorageKind::DialectType;
  return isType == std::is_base_of_v<Type, T> ? dyn_cast<T>(typename T::Root(element)) : T();
}

} // namespace detail

/// Calls functions on an element and on all that it holds. Each is seen once in the walker's life.
class AttrTypeWalker {
public:
  /// `visit` takes a class of types or attributes, and may return a WalkResult. The newest is called first.
  template <class Visit> void addWalk(Visit visit) {
    using Wanted = detail::FirstParameter<Visit>;
    visitors.push_back([visit](const detail::Storage *element) mutable -> WalkResult {
      auto wanted = detail::getElementAs<Wanted>(element);
      if (!wanted)
        return WalkResult::advance();
      if constexpr (std::is_void_v<decltype(visit(wanted))>) {
        visit(wanted);
        return WalkResult::advance();
      } else {
        return visit(wanted);
      }
    });
  }
  template <WalkOrder Order = WalkOrder::PostOrder, class Element> WalkResult walk(Element element) {
    return walk(typename Element::Root(element).getImpl(), Order);
  }

private:
  WalkResult walk(const detail::Storage *element, WalkOrder order);
  WalkResult visit(const detail::Storage *element);

  SmallVector<Function<WalkResult(const detail::Storage *)>, 2> visitors;
  DenseMap<const detail::Storage *, bool> wasInterrupted;
};

/// Rebuilds elements, from the outside in, with some of what they hold replaced. It remembers its answers.
class AttrTypeReplacer {
public:
  /// `replace` takes a class of types or attributes. It returns the replacement, whose sub-elements are then
  /// replaced in turn; or a pair of it and WalkResult::skip(), to leave those alone; or either in an
  /// optional, where nullopt passes the question on. The newest is asked first.
  template <class Replace> void addReplacement(Replace replace) {
    using Wanted = detail::FirstParameter<Replace>;
    replacements.push_back([replace](const detail::Storage *element) mutable {
      auto wanted = detail::getElementAs<Wanted>(element);
      return wanted ? toAnswer(replace(wanted)) : std::nullopt;
    });
  }

  /// Null if a replacement was null or did not fit its place.
  Type replace(Type type) { return Type(replace(type.getImpl())); }
  Attribute replace(Attribute attr) { return Attribute(replace(attr.getImpl())); }
  /// In the op's attributes, and in the locations and types of it, its results and its blocks' arguments.
  void replaceElementsIn(Operation *op, bool replaceAttrs = true, bool replaceLocs = false,
                         bool replaceTypes = false);
  void recursivelyReplaceElementsIn(Operation *op, bool replaceAttrs = true, bool replaceLocs = false,
                                    bool replaceTypes = false);

private:
  using Answer = std::optional<std::pair<const detail::Storage *, WalkResult>>;
  template <class T> static Answer toAnswer(const T &result) {
    if constexpr (requires { result.has_value(); })
      return result ? toAnswer(*result) : std::nullopt;
    else if constexpr (requires { result.second; })
      return std::pair(typename decltype(result.first)::Root(result.first).getImpl(), result.second);
    else
      return toAnswer(std::pair(result, WalkResult::advance()));
  }
  const detail::Storage *replace(const detail::Storage *element);

  SmallVector<Function<Answer(const detail::Storage *)>, 2> replacements;
  DenseMap<const detail::Storage *, const detail::Storage *> known;
};

template <class Root>
template <WalkOrder Order, class... Visits>
auto detail::Nesting<Root>::walk(Visits... visits) const {
  AttrTypeWalker walker;
  (walker.addWalk(visits), ...);
  return walker.walk<Order>(Root(this->impl));
}

template <class Root>
template <class... Replacements>
Root detail::Nesting<Root>::replace(Replacements... replacements) const {
  AttrTypeReplacer replacer;
  (replacer.addReplacement(replacements), ...);
  return replacer.replace(Root(this->impl));
}

} // namespace minir
