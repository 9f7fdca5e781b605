// From functions to the source of a whole program: a copy of all that they need is lowered and printed.
#include "Interpreter/Semantics.h"
#include "Target/C/Formulas/ToC.h"
#include "Target/C/Runtime.h"
#include "minir/Conversion/LowerToC.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

static LogicalResult checkPassable(func::FuncOp function) {
  for (ArrayRef<Type> types : {function.getArgumentTypes(), function.getResultTypes()})
    for (Type type : types)
      if (!isCNumber(getElementTypeOrSelf(type)))
        return function.emitOpError()
               << "has a value of type " << type << ", which compiled code cannot take or give";
  return success();
}

/// Notes what `main` must supply for the symbol, or says why it cannot be run.
static LogicalResult checkDefined(Operation *symbol, size_t number, MainProgram &main) {
  if (auto global = dyn_cast<memref::GlobalOp>(symbol); global && global.isExternal())
    return global.emitOpError() << "@" << global.getSymName() << " has no elements to compile";
  auto function = dyn_cast<func::FuncOp>(symbol);
  if (!function || !function.isExternal())
    return success();
  if (!detail::isRunnerFunction(function))
    return function.emitOpError() << "@" << function.getName() << " has no body to compile";
  main.externals.emplace_back(number, function.getFunctionType());
  return checkPassable(function);
}

/// Copies the entries, as `f0`, `f1` and so on, and after them all symbols that they refer to.
static OwningOpRef<ModuleOp> copyReachable(ArrayRef<func::FuncOp> entries, MainProgram &main) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(entries.front().getLoc());
  SymbolTableCollection symbols;
  SmallVector<Operation *> originals(entries.begin(), entries.end());
  DenseMap<Operation *, size_t> numbers;
  for (auto [number, entry] : enumerate(entries))
    numbers[entry] = number;

  for (size_t number = 0; number < originals.size(); ++number) {
    Operation *original = originals[number], *copy = original->clone();
    module->push_back(copy);
    SymbolTable::setSymbolName(copy, "f" + std::to_string(number));
    WalkResult walked = copy->walk([&](Operation *op) -> WalkResult {
      // It would be run as it stands, and could say anything.
      if (op->getName().getDialectNamespace() == "emitc")
        return LogicalResult(op->emitOpError("is C already, which is not run on request of an input"));
      // In what the program writes, a zero starts a record.
      if (auto print = dyn_cast<vector::PrintOp>(op);
          print && print.getStringLiteral().value_or("").contains('\0'))
        return LogicalResult(op->emitOpError("prints a zero byte, which a compiled run cannot pass on"));
      for (NamedAttribute attribute : to_vector(op->getAttrs())) {
        auto reference = dyn_cast<SymbolRefAttr>(attribute.getValue());
        bool isInherent = op->getInherentAttr(attribute.getName()).has_value();
        Operation *symbol =
            reference && isInherent ? symbols.lookupNearestSymbolFrom(original, reference) : nullptr;
        if (!symbol)
          continue;
        if (numbers.try_emplace(symbol, originals.size()).second)
          originals.push_back(symbol);
        op->setAttr(attribute.getName(),
                    FlatSymbolRefAttr::get(op->getContext(), "f" + std::to_string(numbers[symbol])));
      }
      return WalkResult::advance();
    });
    if (walked.wasInterrupted() || failed(checkDefined(original, number, main)))
      return nullptr;
  }
  return module;
}

/// A C compiler takes seconds for each million numbers. So large globals start empty, and `main` reads them
/// in.
static void takeLargeGlobals(ModuleOp module, MainProgram &main, ProgramSource &source) {
  constexpr int64_t kMaxSpelledElements = 1024;
  auto globals = map_to_vector(module.getOps<memref::GlobalOp>(),
                               [](memref::GlobalOp each) { return each.getOperation(); });
  DenseMap<Operation *, std::string> names = nameSymbols(globals, "global_");
  for (memref::GlobalOp global : module.getOps<memref::GlobalOp>()) {
    auto elements = dyn_cast_or_null<ElementsAttr>(global.getInitialValueAttr());
    if (!elements || elements.getType().tryGetNumElements().value_or(INT64_MAX) <= kMaxSpelledElements)
      continue;
    source.data.emplace_back(elements, global.getLoc());
    main.loadedGlobals.push_back(names.lookup(global));
    global.setInitialValueAttr(UnitAttr::get(module.getContext()));
  }
}

/// The program runs where it is built. Two of Arm's vectors count as one, since it has twice as many.
static unsigned getHostVectorBytes() {
#if defined(__x86_64__) && defined(__GNUC__)
  if (__builtin_cpu_supports("avx512f"))
    return 64;
#endif
  return 32;
}

FailureOr<ProgramSource> spellProgram(ArrayRef<func::FuncOp> entries) {
  MainProgram main;
  for (func::FuncOp entry : entries) {
    if (failed(checkPassable(entry)))
      return failure();
    main.entries.push_back(entry.getFunctionType());
  }
  OwningOpRef<ModuleOp> module = copyReachable(entries, main);
  PassManager toLoops(entries.front().getContext()), toC(entries.front().getContext());
  buildLowerToLoopsPipeline(toLoops, getHostVectorBytes());
  toC.addPass(createConvertToEmitCPass());
  if (!module || failed(toLoops.run(*module)))
    return failure();
  ProgramSource source;
  takeLargeGlobals(*module, main, source);
  if (failed(toC.run(*module)))
    return failure();
  FailureOr<std::string> code = spellModule(*module);
  if (failed(code))
    return failure();
  *code += spellMain(main);
  source.text = getPrelude(*code) + *code;
  source.externals = main.externals;
  return source;
}

} // namespace minir::lowering
