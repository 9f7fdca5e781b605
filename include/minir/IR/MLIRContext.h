// The context: owner of types, attributes, dialects and the memory of ops. Use one per thread.
#pragma once

#include "minir/IR/StorageUniquer.h"

namespace minir {

class DiagnosticEngine;
class Dialect;
class DialectRegistry;
class Operation;
class OperationName;
struct OpInfo;

namespace detail {
struct ContextImpl;
} // namespace detail

class MLIRContext {
public:
  /// Accepted for source compatibility. minir never starts a thread.
  enum class Threading { DISABLED, ENABLED };
  explicit MLIRContext(Threading = Threading::ENABLED);
  explicit MLIRContext(const DialectRegistry &registry, Threading = Threading::ENABLED);
  MLIRContext(const MLIRContext &) = delete;
  ~MLIRContext();
  void disableMultithreading(bool = true) {}
  void enableMultithreading(bool = true) {}
  void printOpOnDiagnostic(bool) {}

  template <class D> D *getOrLoadDialect() {
    return static_cast<D *>(getOrLoadDialect(D::getDialectNamespace(), construct<D>));
  }
  template <class... Ds> void loadDialect() { (getOrLoadDialect<Ds>(), ...); }
  /// Loads the dialect if it is in the registry; null if it is not.
  Dialect *getOrLoadDialect(StringRef name);
  Dialect *getLoadedDialect(StringRef name);
  template <class D> D *getLoadedDialect() {
    return static_cast<D *>(getLoadedDialect(D::getDialectNamespace()));
  }
  /// Sorted by name.
  SmallVector<Dialect *> getLoadedDialects();
  void appendDialectRegistry(const DialectRegistry &registry);
  const DialectRegistry &getDialectRegistry();
  void loadAllAvailableDialects();

  void allowUnregisteredDialects(bool allow = true);
  bool allowsUnregisteredDialects();

  /// In the order of registration.
  SmallVector<OperationName, 0> getRegisteredOperations();
  bool isOperationRegistered(StringRef name) { return lookupOpInfo(name); }
  /// The registered op of that name, or null.
  OpInfo *lookupOpInfo(StringRef name);
  /// The op of that class, whose dialect must be loaded.
  template <class OpT> OpInfo &getOpInfo() {
    // The identities of classes are mostly neighbouring addresses, so their low bits seldom collide.
    constexpr TypeID opClass = TypeID::get<OpT>();
    auto &recent = recentOps[reinterpret_cast<uintptr_t>(opClass.getAsOpaquePointer()) % kNumRecentOps];
    if (recent.first != opClass) [[unlikely]]
      recent = {opClass, &getOpInfo(opClass, OpT::getOperationName())};
    return *recent.second;
  }
  OpInfo &getOpInfo(TypeID opClass, StringRef name);

  /// How closely rewrites are watched. See docs/debugging.md.
  enum class Checks {
    Off,
    /// Use of erased IR stops the program, and patterns are held to the rewriter's contract.
    Contract,
    /// Also, the ops that each rewrite touches are verified at once.
    All
  };
  /// Any but Off also turns a segmentation fault of the process into a message.
  void setChecks(Checks newChecks);
  Checks getChecks() const { return checks; }

  DiagnosticEngine &getDiagEngine();
  StorageUniquer &getUniquer() { return uniquer; }
  /// Every Value::getId() is below this.
  unsigned getValueIdBound() const;

  detail::ContextImpl &getImpl() { return *impl; }
  template <class D> static Dialect *construct(MLIRContext *context) { return new D(context); }

private:
  Dialect *getOrLoadDialect(StringRef name, Dialect *(*constructor)(MLIRContext *));

  StorageUniquer uniquer{this};
  Checks checks = Checks::Off;
  detail::ContextImpl *impl;
  static constexpr unsigned kNumRecentOps = 127;
  std::pair<TypeID, OpInfo *> recentOps[kNumRecentOps] = {};
};

} // namespace minir
