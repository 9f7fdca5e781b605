// How a dialect's own types and attributes are stored. Types.h says how to declare one.
//
// Each has a storage class in MLIR's style: a `KeyTy`, `==` with a key, and `construct`. For a class that
// only lists its parameters, that is ParamStorage.
#pragma once

#include "minir/IR/detail/Parameters.h"

namespace minir {
class InFlightDiagnostic;

/// The interfaces of a type or attribute: `using Interfaces = Implements<Sized, Printable>;`.
template <class... Interfaces> struct Implements {
  /// The table of the methods that `Concrete` has for an interface, or null.
  template <class Concrete> static const void *find([[maybe_unused]] TypeID interface) {
    const void *table = nullptr;
    ((table = interface == TypeID::get<Interfaces>() ? Interfaces::template getTable<Concrete>() : table),
     ...);
    return table;
  }
  /// Lets ShapedType and TypedAttr note in a new storage what their getters read.
  template <class Concrete> static void complete([[maybe_unused]] Concrete handle) {
    (completeFor<Interfaces>(handle), ...);
  }

private:
  template <class Interface, class Concrete> static void completeFor([[maybe_unused]] Concrete handle) {
    if constexpr (requires { &Interface::template noteFacts<Concrete>; })
      if (handle.getImpl()->payload == detail::kLikeNothing)
        Interface::noteFacts(handle);
  }
};

namespace detail {

using EmitErrorFn = function_ref<InFlightDiagnostic()>;

/// What all types, or attributes, of one C++ class share.
struct ClassInfo {
  TypeID id;
  StringRef name; ///< With the dialect's: "dsp.port".
  /// See detail::mapSubElements.
  const Storage *(*mapSubElements)(const Storage *, SubElementMap);
  const void *(*findInterface)(TypeID);
  void (*destroy)(const Storage *); ///< Null if there is nothing to destroy.
};

/// The base of a storage class, and by itself the storage of a class without parameters.
struct DialectStorage : Storage {
  DialectStorage() : Storage() {}
  /// Where a builtin storage has its first parameters. With a Likeness: the type, or element type and shape.
  Param facts[2] = {nullptr, nullptr};
  const ClassInfo *classInfo = nullptr;
};

/// Null for a builtin type or attribute.
inline const ClassInfo *getClassInfo(const Storage *storage) {
  bool isOfDialect = storage->kind == StorageKind::DialectType || storage->kind == StorageKind::DialectAttr;
  return isOfDialect ? static_cast<const DialectStorage *>(storage)->classInfo : nullptr;
}

/// Memory that lives as long as the context, for a storage's `construct`.
struct StorageAllocator {
  template <class T> ArrayRef<T> copyInto(ArrayRef<T> elements) { return arena.copy(elements); }
  StringRef copyInto(StringRef text) { return arena.copy(text); }
  template <class T> T *allocate() { return arena.allocate<T>(); }
  void *allocate(size_t size, size_t alignment) { return arena.allocate(size, alignment); }

  Arena &arena;
};

/// The one storage of that class for which `isEqual` holds. If there is none yet, `construct` makes it.
const Storage *uniqueOfDialect(MLIRContext *context, StorageKind kind, const ClassInfo &info, uint64_t hash,
                               function_ref<bool(const Storage *)> isEqual,
                               function_ref<DialectStorage *(StorageAllocator &)> construct);
/// Runs `verify`. A failure is an error in the text that is being parsed, and without one it is fatal.
void requireValid(MLIRContext *context, StringRef name, function_ref<LogicalResult(EmitErrorFn)> verify);

template <class... Params> struct ParamStorage : DialectStorage {
  using KeyTy = std::tuple<Params...>;
  explicit ParamStorage(KeyTy key) : key(std::move(key)) {}
  bool operator==(const KeyTy &other) const { return isSameParameter(key, other); }
  const KeyTy &getAsKey() const { return key; }
  static ParamStorage *construct(StorageAllocator &allocator, KeyTy key) {
    ParameterRebuilder{allocator.arena}.rebuild(key);
    return new (allocator.allocate<ParamStorage>()) ParamStorage(std::move(key));
  }

  KeyTy key;
};

struct ClassHookNames {
  int verify;
};

/// The base of a dialect's own type or attribute. `StorageT` may stay incomplete until `get` is called.
template <class Concrete, class Parent, class StorageT, class ListedInterfaces = Implements<>>
class DialectHandle : public Parent {
public:
  using Base = DialectHandle;
  using ConcreteClass = Concrete;
  using ImplType = StorageT;
  using Parent::Parent;

  template <class... Args> static Concrete get(MLIRContext *context, const Args &...args) {
    checkDeclaration();
    if constexpr (
        MINIR_DECLARES(Concrete, ClassHookNames, verify) || requires { &Concrete::verify; } ||
        requires { &Concrete::verifyInvariants; })
      requireValid(context, Concrete::name, [&](EmitErrorFn emitError) { return check(emitError, args...); });
    return Concrete(uniqueKey(context, makeKey(args...)));
  }
  /// Null, after an error, if the class's `verify` refuses the parameters.
  template <class... Args>
  static Concrete getChecked(EmitErrorFn emitError, MLIRContext *context, const Args &...args) {
    return failed(check(emitError, args...)) ? Concrete() : Concrete(uniqueKey(context, makeKey(args...)));
  }

  static TypeID getTypeID() { return TypeID::get<Concrete>(); }
  static bool classof(typename Parent::Root handle) {
    const ClassInfo *info = getClassInfo(handle.getImpl());
    return info && info->id == TypeID::get<Concrete>();
  }
  /// Gives the class an interface whose methods `Model`, an ExternalModel, defines.
  template <class Model> static void attachInterface(MLIRContext &context) {
    Model::Interface::template attachTo<Model, Concrete>(context);
  }
  StorageT *getImpl() const { return reinterpret_cast<StorageT *>(const_cast<Storage *>(this->impl)); }

  /// Its `auto` has it checked at once, ahead of the errors that a slip would cause.
  static auto checkDeclaration() {
    static_assert(
        requires(const Storage *storage) { Concrete(storage); },
        "a type or attribute needs `using Base::Base;`");
    static_assert(
        requires { StringRef(Concrete::name); },
        "a type or attribute needs `static constexpr StringRef name = \"dialect.mnemonic\";`");
  }

private:
  static constexpr StorageKind kKind =
      std::is_same_v<typename Parent::Root, Type> ? StorageKind::DialectType : StorageKind::DialectAttr;
  static constexpr bool hasKey() { return !std::is_same_v<StorageT, DialectStorage>; }

  template <class... Args>
  static LogicalResult check([[maybe_unused]] EmitErrorFn emitError, [[maybe_unused]] const Args &...args) {
    // A generated class checks the constraints of its parameters first.
    if constexpr (requires { &Concrete::verifyInvariants; })
      if (failed(Concrete::verifyInvariants(emitError, args...)))
        return failure();
    if constexpr (requires { LogicalResult(Concrete::verify(emitError, args...)); }) {
      return Concrete::verify(emitError, args...);
    } else {
      static_assert(
          !MINIR_DECLARES(Concrete, ClassHookNames, verify),
          "write a public `static LogicalResult verify(function_ref<InFlightDiagnostic()> emitError, "
          "...)`, which goes on with the parameters");
      return success();
    }
  }

  template <class... Args> static auto makeKey(const Args &...args) {
    if constexpr (!hasKey())
      return std::tuple(args...);
    else if constexpr (requires { StorageT::getKey(args...); })
      return typename StorageT::KeyTy(StorageT::getKey(args...));
    else
      return typename StorageT::KeyTy(args...);
  }

  template <class Key> static const Storage *uniqueKey(MLIRContext *context, Key key) {
    static constexpr ClassInfo info = {TypeID::get<Concrete>(), Concrete::name, mapKey, findInterface,
                                       std::is_trivially_destructible_v<StorageT> ? nullptr : destroy};
    uint64_t hash = 0;
    if constexpr (requires { StorageT::hashKey(key); })
      hash = StorageT::hashKey(key);
    else
      hash = hashParameter(key);

    auto isEqual = [&]([[maybe_unused]] const Storage *storage) {
      if constexpr (hasKey())
        return *static_cast<const StorageT *>(storage) == key;
      else
        return true;
    };
    auto construct = [&](StorageAllocator &allocator) -> DialectStorage * {
      if constexpr (hasKey())
        return StorageT::construct(allocator, std::move(key));
      else
        return allocator.arena.create<DialectStorage>();
    };
    const Storage *storage = uniqueOfDialect(context, kKind, info, hash, isEqual, construct);
    decltype(getInterfaces())::complete(Concrete(storage));
    return storage;
  }

  static const Storage *mapKey(const Storage *storage, [[maybe_unused]] SubElementMap map) {
    if constexpr (requires(const StorageT &self) { self.getAsKey(); }) {
      typename StorageT::KeyTy key = static_cast<const StorageT *>(storage)->getAsKey();
      Arena scratch;
      ParameterRebuilder rebuilder{scratch, map};
      rebuilder.rebuild(key);
      if (rebuilder.hasFailed)
        return nullptr;
      if (rebuilder.hasChanged)
        return uniqueKey(storage->context, std::move(key));
    }
    return storage;
  }

  static auto getInterfaces() {
    if constexpr (requires { typename Concrete::Interfaces; })
      return typename Concrete::Interfaces();
    else
      return ListedInterfaces();
  }
  static const void *findInterface(TypeID interface) {
    return decltype(getInterfaces())::template find<Concrete>(interface);
  }

  static void destroy(const Storage *storage) { static_cast<const StorageT *>(storage)->~StorageT(); }
};

/// A DialectHandle whose storage follows from a list of parameters.
template <class Concrete, class Parent, class... Params>
class ParamHandle : public DialectHandle<Concrete, Parent, ParamStorage<Params...>> {
  using Handle = DialectHandle<Concrete, Parent, ParamStorage<Params...>>;

public:
  using Base = ParamHandle;
  using Handle::Handle;

  static Concrete get(MLIRContext *context, Params... params) { return Handle::get(context, params...); }
  static Concrete getChecked(EmitErrorFn emitError, MLIRContext *context, Params... params) {
    return Handle::getChecked(emitError, context, params...);
  }
  template <unsigned Index> const auto &getParam() const {
    return std::get<Index>(static_cast<const ParamStorage<Params...> *>(this->live())->key);
  }
};

} // namespace detail

using TypeStorage = detail::DialectStorage;
using AttributeStorage = detail::DialectStorage;
using TypeStorageAllocator = detail::StorageAllocator;
using AttributeStorageAllocator = detail::StorageAllocator;

} // namespace minir
