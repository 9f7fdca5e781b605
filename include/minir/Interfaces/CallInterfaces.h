// Calls, and the ops that can be called.
#pragma once

#include "minir/IR/SymbolTable.h"

namespace minir {

/// What a call calls: a symbol or a value.
class CallInterfaceCallable {
public:
  CallInterfaceCallable(SymbolRefAttr symbol) : symbol(symbol) {}
  CallInterfaceCallable(Value value) : value(value) {}
  /// `T` is SymbolRefAttr or Value. Use it through dyn_cast, cast and isa.
  template <class T> T dynCastTo() const {
    if constexpr (std::is_same_v<T, Value>)
      return value;
    else
      return symbol;
  }
  template <class T> T dyn_cast() const { return dynCastTo<T>(); }
  template <class T> bool is() const { return bool(dynCastTo<T>()); }
  template <class T> T get() const { return minir::cast<T>(*this); }

private:
  SymbolRefAttr symbol;
  Value value;
};

struct CallOpInterface : OpInterface<CallOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((CallInterfaceCallable, getCallableForCallee), (OperandRange, getArgOperands));

  /// The op that is called; null if it is not known.
  Operation *resolveCallable(SymbolTableCollection *symbolTables = nullptr) const;
  Operation *resolveCallableInTable(SymbolTableCollection *symbolTables) const {
    return resolveCallable(symbolTables);
  }
};

struct CallableOpInterface : OpInterface<CallableOpInterface> {
  using OpInterface::OpInterface;
  /// The region is null for an op that is only declared.
  MINIR_METHODS((Region *, getCallableRegion), (ArrayRef<Type>, getArgumentTypes),
                (ArrayRef<Type>, getResultTypes));
};

} // namespace minir
