// Where types, attributes, locations and affine maps live.
//
// Each of them is an immutable `Storage`: a kind and a short list of parameters, each a word or an array. The
// context keeps one copy of every such list, so a handle is one pointer and equality is one compare.
//
// MLIR has a storage class, with its own hash and equality, per type. Here one layout serves all the builtin
// ones; for a dialect's own, see detail/DialectStorage.h.
#pragma once

#include "minir/Support/Arena.h"
#include "minir/Support/LLVM.h"

// For a method of a handle that gives a view into the context. GCC would take that for a view into the
// handle, and warn if the handle is a temporary.
#if __has_cpp_attribute(gnu::no_dangling)
#define MINIR_LIVES_IN_CONTEXT [[gnu::no_dangling]]
#else
#define MINIR_LIVES_IN_CONTEXT
#endif

namespace minir {
class Attribute;
class Dialect;
class MLIRContext;
class Type;

enum class WalkOrder { PreOrder, PostOrder };

/// What a storage holds. Relatives are adjacent, so that a family is a range.
// clang-format off
enum class StorageKind : uint8_t {
  IntegerType, IndexType, BFloat16Type, Float8Type, Float16Type, Float32Type, Float64Type, NoneType, ComplexType,
  TupleType, FunctionType, VectorType, RankedTensorType, UnrankedTensorType, MemRefType, UnrankedMemRefType,
  OpaqueType, DialectType,

  IntegerAttr, FloatAttr, DenseElementsAttr, DenseResourceElementsAttr, SparseElementsAttr, StringAttr, OpaqueAttr,
  UnitAttr, TypeAttr, ArrayAttr, DictionaryAttr, SymbolRefAttr, DenseArrayAttr, AffineMapAttr, StridedLayoutAttr,
  IntegerSetAttr, DistinctAttr, EnumAttr, DialectAttr,
  UnknownLoc, FileLineColLoc, NameLoc, CallSiteLoc, FusedLoc,

  AffineExpr, AffineMap, IntegerSet, ResourceBlob
};
// clang-format on

namespace detail {

/// A StringRef, an ArrayRef or the like: it points at elements that it does not own.
template <class T>
concept View = std::is_trivially_copyable_v<T> && requires(const T &view) {
  T(view.data(), view.size());
};

/// One parameter: a value of at most eight bytes, or a view of an array that the uniquer copies.
struct Param {
  static constexpr uint64_t kIsWord = ~uint64_t(0);
  uint64_t word = 0;           ///< The value, or the address of the array.
  uint64_t numBytes = kIsWord; ///< The size of the array.

  template <class T>
  requires(!View<T> && sizeof(T) <= 8 && std::is_trivially_copyable_v<T>) Param(T value) {
    std::memcpy(&word, &value, sizeof(T));
  }
  template <class T>
  Param(ArrayRef<T> array)
      : word(reinterpret_cast<uintptr_t>(array.data())), numBytes(array.size() * sizeof(T)) {
    static_assert(std::is_trivially_copyable_v<T>, "parameters are compared and copied as bytes");
  }
  Param(StringRef text) : word(reinterpret_cast<uintptr_t>(text.data())), numBytes(text.size()) {}

  bool isWord() const { return numBytes == kIsWord; }
  const char *data() const { return reinterpret_cast<const char *>(static_cast<uintptr_t>(word)); }

  /// Reads the parameter back as the type that it was made from.
  template <class T> T as() const {
    if constexpr (!View<T>) {
      T value{};
      std::memcpy(static_cast<void *>(&value), &word, sizeof(T));
      return value;
    } else {
      using Pointer = decltype(T().data());
      return T(reinterpret_cast<Pointer>(data()), numBytes / sizeof(*Pointer()));
    }
  }
};

/// Layout: this header, the parameters, then any extra bytes in which the owner caches derived facts.
struct Storage {
  MLIRContext *context;
  StorageKind kind;
  uint8_t numParams;
  /// What would be padding. An unshared FileLineColLoc has nothing else. For a dialect's own, see Likeness.
  uint64_t payload : 48;

  const Param *params() const { return reinterpret_cast<const Param *>(this + 1); }
  template <class T> T &extra() const {
    return *reinterpret_cast<T *>(const_cast<Param *>(params() + numParams));
  }
};

/// The payload of a dialect's type or attribute that passes for a ShapedType or a TypedAttr.
enum Likeness { kLikeNothing, kLikeTyped, kLikeRanked, kLikeUnranked };

/// Stands for a trait that is a class template, as those in MLIR's style are.
template <template <class> class> struct TraitTemplate {
  template <class> static const void *getTable() { return TypeID::get<TraitTemplate>().getAsOpaquePointer(); }
};

/// The table of the methods that a type or attribute has for an interface, or null.
const void *findInterface(const Storage *storage, TypeID interface);
[[noreturn]] void reportNullHandle();

/// The base of every handle to a storage. `Root` is Type, Attribute, AffineExpr or AffineMap.
template <class Root> class StorageHandle {
public:
  using ImplType = Storage;
  constexpr StorageHandle() = default;
  explicit StorageHandle(const Storage *impl) : impl(impl) {}

  explicit operator bool() const { return impl != nullptr; }
  bool operator!() const { return impl == nullptr; }
  friend bool operator==(const StorageHandle &a, const StorageHandle &b) { return a.impl == b.impl; }

  MLIRContext *getContext() const { return live()->context; }
  StorageKind getStorageKind() const { return live()->kind; }
  const Storage *getImpl() const { return impl; }
  const void *getAsOpaquePointer() const { return impl; }
  static Root getFromOpaquePointer(const void *pointer) {
    return Root(static_cast<const Storage *>(pointer));
  }

protected:
  /// `impl`, after checking that it is not null.
  MINIR_ALWAYS_INLINE const Storage *live() const {
    if (!impl) [[unlikely]]
      reportNullHandle();
    return impl;
  }
  template <class T> T param(unsigned index) const { return live()->params()[index].template as<T>(); }
  const Storage *impl = nullptr;
};

/// A `Parent` whose kind lies between `First` and `Last`.
template <class Parent, StorageKind First, StorageKind Last = First> class OfKind : public Parent {
public:
  using Base = OfKind;
  using Parent::Parent;
  static bool classof(typename Parent::Root handle) {
    return unsigned(handle.getStorageKind()) - unsigned(First) <= unsigned(Last) - unsigned(First);
  }
  /// Gives a builtin class an interface whose methods `Model`, an ExternalModel, defines.
  template <class Model> static void attachInterface(MLIRContext &context) {
    Model::Interface::template attachTo<Model, typename Model::ModelledClass>(context);
  }
};

/// The one copy in `context` of this kind and these parameters; `extraBytes` start out as zeros.
const Storage *unique(MLIRContext *context, StorageKind kind, std::initializer_list<Param> params,
                      size_t extraBytes = 0);

/// What types and attributes have besides: sub-elements. AttrTypeSubElements.h explains and defines these.
template <class Root> class Nesting : public StorageHandle<Root> {
public:
  using StorageHandle<Root>::StorageHandle;
  template <WalkOrder Order = WalkOrder::PostOrder, class... Visits> auto walk(Visits... visits) const;
  template <class... Replacements> Root replace(Replacements... replacements) const;
  void walkImmediateSubElements(function_ref<void(Attribute)> visitAttr,
                                function_ref<void(Type)> visitType) const;
  template <template <class> class Trait> bool hasTrait() const {
    return findInterface(this->live(), TypeID::get<TraitTemplate<Trait>>());
  }
};

struct ClassInfo;
struct DialectStorage;
struct StorageAllocator;
} // namespace detail

/// An arena and an open-addressing table over it. Nothing is freed before the context is.
class StorageUniquer {
public:
  using Storage = detail::Storage;
  using Params = std::initializer_list<detail::Param>;

  explicit StorageUniquer(MLIRContext *context);
  StorageUniquer(const StorageUniquer &) = delete;
  StorageUniquer &operator=(const StorageUniquer &) = delete;
  ~StorageUniquer();

  /// Finds the storage with this kind and these parameters, or makes it.
  const Storage *get(StorageKind kind, Params params, size_t extraBytes = 0);
  /// The same for an integer or float attribute. It is the only way to those.
  const Storage *getNumber(StorageKind kind, Type type, uint64_t bits);
  /// See detail::uniqueOfDialect.
  const Storage *get(StorageKind kind, const detail::ClassInfo &info, uint64_t hash,
                     function_ref<bool(const Storage *)> isEqual,
                     function_ref<detail::DialectStorage *(detail::StorageAllocator &)> construct);
  /// Makes a storage that is distinct from every other, without a look-up.
  const Storage *create(StorageKind kind, Params params, size_t extraBytes = 0);
  /// Makes a storage that is a header alone.
  const Storage *createBare(StorageKind kind, uint64_t payload) {
    return arena.create<Storage>(context, kind, uint8_t(0), payload);
  }
  /// Copies bytes to memory that lives as long as the context, aligned for any scalar.
  ArrayRef<char> copy(ArrayRef<char> bytes);

  /// Storages that are asked for so often that their getters remember them here. Null until first used.
  struct Cache {
    const Storage *parameterless[unsigned(StorageKind::UnknownLoc) + 1];
    const Storage *signlessIntegers[65];
    const Storage *bools[2];
    const Storage *affineDims[16];
    const Storage *identityMaps[16];
  } cache = {};
  /// The files that unshared FileLineColLocs refer to by index.
  SmallVector<const Storage *, 1> filenames;

private:
  struct Slot {
    uint64_t hash;
    const Storage *storage;
  };
  /// The slot of the storage that has this hash and passes the test, or else the empty slot for it.
  template <class IsEqual> Slot &findSlot(uint64_t hash, IsEqual isEqual);
  const Storage *fill(Slot &empty, uint64_t hash, const Storage *storage);
  void grow();

  MLIRContext *context;
  Arena arena;
  Slot *slots = nullptr;
  size_t numSlots = 0; ///< A power of two, at least twice `numEntries`.
  size_t numEntries = 0;
  SmallVector<const detail::DialectStorage *, 0> toDestroy;
};

} // namespace minir
