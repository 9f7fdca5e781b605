// What a context holds besides its uniquer.
#pragma once

#include "IR/ChunkPool.h"
#include "Support/System.h"
#include "minir/IR/Dialect.h"
#include "minir/Support/DenseMap.h"

namespace minir {
class RewriteObserver;
}

namespace minir::detail {

/// Hears of every change to the IR, whether or not it goes through a rewriter. Checked mode installs one.
class ChangeObserver {
public:
  enum class Change {
    Created,
    Edited,
    Moved, ///< Put into a block, or taken out of one.
    Destroyed,
    Vetted, ///< Edited or moved in a nested driver, whose own checker has answered for it.
    ModificationStarted,
    ModificationEnded,
    ModificationCancelled
  };
  virtual void notifyChange(Operation *op, Change change) = 0;
  virtual void notifyArgumentDestroyed(Value argument) = 0;

protected:
  ~ChangeObserver() = default;
};

/// Hears where ops come from, and what takes their place. A trace installs one.
class OriginObserver {
public:
  /// `op` was read from these lines, which may end with a `loc(...)` of its own.
  virtual void notifyParsed(Operation * /*op*/, unsigned /*firstLine*/, unsigned /*lastLine*/,
                            bool /*hasOwnLocation*/) {}
  /// The text calls `count` values `name`, from `first` on.
  virtual void notifyNamed(Value /*first*/, unsigned /*count*/, StringRef /*name*/) {}
  virtual void notifyCloned(Operation * /*original*/, Operation * /*copy*/) {}
  virtual void notifyValueReplaced(Value /*from*/, Value /*to*/) {}
  /// `replacement` is null if a conversion has only marked `op` to go.
  virtual void notifyOpReplaced(Operation * /*op*/, Operation * /*replacement*/) {}

protected:
  ~OriginObserver() = default;
};

struct ContextImpl {
  void noteChange(Operation *op, ChangeObserver::Change change) {
    if (observer) [[unlikely]]
      observer->notifyChange(op, change);
  }

  void noteReplacement(Value from, Value to) {
    if (originObserver) [[unlikely]]
      originObserver->notifyValueReplaced(from, to);
  }
  void noteReplacement(Operation *op, Operation *replacement) {
    if (originObserver) [[unlikely]]
      originObserver->notifyOpReplaced(op, replacement);
  }

  void initValue(ValueImpl &value, Type type, unsigned index, bool isArgument) {
    uint32_t id = freeValueIds.empty() ? valueIdBound++ : freeValueIds.pop_back_val();
    value = {type, /*firstUse=*/nullptr, id, index, isArgument, /*erased=*/false};
  }

  /// Remembers who erased `object`, at which location, for the message if it is used again.
  void recordErasure(const void *object, Location loc) {
    erasures.try_emplace(object, loc, host::currentActor);
  }

  /// As the context ends: marks those of `checkedOps` that still live, so that a use of one is reported,
  /// and says whether there were any.
  bool abandonLivingOps();

  /// The info of an op of that name, made as an unregistered one if there is none.
  OpInfo &getOrCreateOpInfo(StringRef name, MLIRContext *context);

  ChangeObserver *observer = nullptr;
  OriginObserver *originObserver = nullptr;
  ChunkPool &pool = *new ChunkPool; ///< The context deletes it, unless ops outlive the context.
  SmallVector<uint32_t, 0> freeValueIds;
  uint32_t valueIdBound = 0;

  SmallVector<OpInfo *, 0> opInfos; ///< By id.
  DenseMap<StringRef, OpInfo *> opsByName;
  DenseMap<const void *, OpInfo *> opsByClass;
  SmallVector<std::pair<StringRef, Dialect *>, 0>
      dialects; ///< A dialect is null while it is being constructed.
  DialectRegistry registry;
  SmallVector<const ClassSyntax *, 0> classSyntaxes;
  /// The interfaces that classes of types and attributes were given from outside.
  struct AttachedInterface {
    TypeID interface;
    bool (*isOfClass)(const Storage *);
    const void *table;
  };
  SmallVector<AttachedInterface, 0> attachedInterfaces;
  /// For each type and attribute that was asked about, whether a symbol's name is in it.
  DenseMap<const Storage *, bool> holdsSymbolRef;
  /// For hints: a name that an op once had, without its dialect, and its whole name today.
  ArrayRef<std::pair<StringRef, StringRef>> renamedOps;
  /// What the parser calls on a file that it has read, to bring text of earlier releases up to date.
  SmallVector<LogicalResult (*)(Region &), 0> migrations;
  /// The dialects whose `materializeConstant` is known to be the empty default, and whether that has been
  /// said.
  DenseMap<const Dialect *, bool> dialectsWithoutConstants;
  /// The innermost parser at work, if any.
  AsmParser *parser = nullptr;
  bool allowsUnregisteredDialects = false;
  DiagnosticEngine diagnostics;
  SmallVector<RewriteObserver *, 0> rewriteObservers;
  /// Whether some driver is using the field that each op has for its position.
  bool opPositionsTaken = false;
  Arena arena;

  /// The ops that were made in checked mode, erased or not.
  SmallVector<Operation *, 0> checkedOps;
  DenseMap<const void *, std::pair<Location, StringRef>> erasures;
};

} // namespace minir::detail
