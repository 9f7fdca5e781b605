// Interfaces of types and of attributes. They work as those of ops do (OpDefinition.h):
//
//   struct Sized : TypeInterface<Sized> {
//     using TypeInterface::TypeInterface;
//     MINIR_METHODS((int64_t, getNumBytes));
//   };
//
// A type says `using Interfaces = Implements<Sized>;` and defines the methods, or gets them from outside with
// `IntegerType::attachInterface<Model>(context)`. Then `dyn_cast<Sized>(type)` finds it.
#pragma once

#include "minir/IR/Attributes.h"
#include "minir/IR/detail/Methods.h"

namespace minir {
namespace detail {

/// Gives `table` to everything for which `isOfClass` holds.
void attachInterface(MLIRContext &context, TypeID interface, bool (*isOfClass)(const Storage *),
                     const void *table);

template <class Self, class Root> class HandleInterface : public Root {
public:
  using Interface = Self;
  using InterfaceRoot = Root;
  using InterfaceSubject = Root;
  template <class Model, class Target> using ExternalModel = detail::ExternalModel<Self, Target>;
  /// How a class with a hand-written storage lists the interface.
  template <class Concrete> struct Trait { using Interface = Self; };
  using Root::Root;

  static bool classof(Root handle) { return findMethods(handle); }
  static const void *findMethods(Root handle) { return findInterface(handle.getImpl(), TypeID::get<Self>()); }
  Root getInterfaceSubject() const { return *this; }

  template <class Impl> static const void *getTable() {
    if constexpr (requires { typename Self::Methods; })
      return &Self::template kMethodsOf<Impl>;
    else
      return TypeID::get<Self>().getAsOpaquePointer();
  }
  template <class Model, class Target> static void attachTo(MLIRContext &context) {
    auto isOfClass = [](const Storage *storage) { return Target::classof(Root(storage)); };
    detail::attachInterface(context, TypeID::get<Self>(), isOfClass, getTable<Model>());
  }
};

} // namespace detail

template <class Self> struct TypeInterface : detail::HandleInterface<Self, Type> {
  using detail::HandleInterface<Self, Type>::HandleInterface;
};

/// A dialect's type that lists this may be the element of a memref.
struct MemRefElementTypeInterface : TypeInterface<MemRefElementTypeInterface> {
  using TypeInterface::TypeInterface;
};

template <class Self> struct AttributeInterface : detail::HandleInterface<Self, Attribute> {
  using detail::HandleInterface<Self, Attribute>::HandleInterface;
};

} // namespace minir
