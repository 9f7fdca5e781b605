// The dialects that a context may load when it first meets their names.
#pragma once

#include "minir/IR/MLIRContext.h"

namespace minir {

class DialectRegistry {
public:
  using Constructor = Dialect *(*)(MLIRContext *);
  using Extension = void (*)(MLIRContext *, Dialect *);

  template <class... Ds> void insert() {
    (insert(Ds::getDialectNamespace(), MLIRContext::construct<Ds>), ...);
  }
  void insert(StringRef name, Constructor constructor);
  /// Runs `extension` once the dialect `name` is loaded, typically to attach interfaces that a later layer
  /// defines.
  void addExtension(StringRef name, Extension extension);
  /// The same, once all the dialects that it takes are loaded: `+[](MLIRContext *, arith::ArithDialect *)
  /// {}`.
  template <class... Ds> void addExtension(void (*extension)(MLIRContext *, Ds *...)) {
    auto isReady = [](MLIRContext *context) -> bool { return (context->getLoadedDialect<Ds>() && ...); };
    auto run = [](void (*erased)(), MLIRContext *context) {
      reinterpret_cast<decltype(extension)>(erased)(context, context->getLoadedDialect<Ds>()...);
    };
    addExtension(TypedExtension{reinterpret_cast<void (*)()>(extension), isReady, run});
  }
  void appendTo(DialectRegistry &other) const;

  /// Null if there is no such dialect.
  Constructor getConstructor(StringRef name) const;
  SmallVector<StringRef> getDialectNames() const;
  ArrayRef<std::pair<StringRef, Extension>> getExtensions() const { return extensions; }

private:
  friend class MLIRContext;
  struct TypedExtension {
    void (*function)();
    bool (*isReady)(MLIRContext *);
    void (*run)(void (*function)(), MLIRContext *);
    bool hasRun = false;
  };
  void addExtension(TypedExtension extension);
  /// For the registry of `context` itself.
  void runReadyExtensions(MLIRContext *context);

  SmallVector<TypedExtension, 0> typedExtensions;
  SmallVector<std::pair<StringRef, Constructor>, 0> dialects;
  SmallVector<std::pair<StringRef, Extension>, 0> extensions;
};

} // namespace minir
