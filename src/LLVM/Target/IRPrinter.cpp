// Prints the LLVM dialect as LLVM IR. An op becomes the instruction of its name, but
//
//   - constants and addresses are spelled where they are used;
//   - a block argument becomes a phi, which lists what each branch to the block passes:
//
//       llvm.br ^loop(%zero : i64)                 br label %bb1
//     ^loop(%i: i64):                            bb1:
//       ...                                        %v1 = phi i64 [ 0, %bb0 ], [ %v2, %bb1 ]
//       llvm.br ^loop(%next : i64)
//
// The text is for LLVM 15 and later. So it leaves out the flags that only later ones read, each of which is a
// promise that a program can do without, and spells out the intrinsics that LLVM 15 cannot compile.
#include "minir/LLVM/Export.h"

#include "Lowering/Expand/ScalarBuilder.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/SetVector.h"
#include "LLVM/Target/IRSpelling.h"

#include <fmt/format.h>

namespace minir::LLVM {
namespace {

class IRPrinter {
public:
  explicit IRPrinter(ModuleOp module) : module(module) {}
  FailureOr<std::string> print();

private:
  /// One way from a branch to a block.
  struct Edge {
    Operation *branch;
    unsigned successor;
  };

  void printGlobal(GlobalOp global);
  void printFunction(LLVMFuncOp function);
  void printParameterAttributes(ArrayAttr dictionaries, unsigned index, Type type);
  void printBlock(Block &block);
  void printInstruction(Operation *op);
  void printTerminator(Operation *op);
  bool printMemoryAccess(Operation *op);
  void printCall(CallOp call);
  void printIntrinsic(Operation *op, StringRef name);
  void printExtremum(Operation *op);
  void printLibmCall(Operation *op, const std::string &name);

  void printValue(Value value);
  void printTyped(Value value) {
    os << spelling.getText(value.getType()) << ' ';
    printValue(value);
  }
  void printTypedList(ValueRange values) {
    interleaveComma(values, os, [&](Value each) { printTyped(each); });
  }
  void printFlags(Operation *op);
  void printEdge(Edge edge, Block *otherwise);
  /// Starts the line of an instruction that computes `result`, which may be null.
  void begin(Value result);
  /// The text of a value, for where it is needed several times.
  std::string spell(Value value);
  /// Prints an instruction that stands for no op, and gives its name.
  std::string addStep(const Twine &instruction);
  void declare(StringRef result, const std::string &name, const std::string &parameters);

  ModuleOp module;
  IRSpelling spelling;
  std::string text;
  raw_string_ostream os{text};
  bool hasFailed = false;
  SetVector<Attribute> declarations;
  DenseSet<StringRef> symbols;

  // Of the function that is being printed.
  SmallVector<unsigned, 0> numbers; ///< By the id of a value. 0 until it is first mentioned.
  unsigned numValues = 0;
  DenseMap<Block *, unsigned> labels;
  DenseMap<Block *, SmallVector<Edge, 2>> incoming;
};

// Values.

void IRPrinter::printValue(Value value) {
  if (Operation *op = value.getDefiningOp(); op && IRSpelling::isConstant(op)) {
    hasFailed = hasFailed || failed(spelling.printConstant(value, value.getType(), {}, os));
    return;
  }
  if (value.getId() >= numbers.size())
    numbers.resize(2 * value.getId() + 1);
  if (numbers[value.getId()] == 0)
    numbers[value.getId()] = ++numValues;
  os << "%v" << numbers[value.getId()];
}

std::string IRPrinter::spell(Value value) {
  size_t start = text.size();
  printValue(value);
  std::string spelled = text.substr(start);
  text.resize(start);
  return spelled;
}

void IRPrinter::begin(Value result) {
  os << "  ";
  if (!result)
    return;
  printValue(result);
  os << " = ";
}

std::string IRPrinter::addStep(const Twine &instruction) {
  std::string name = "%v" + std::to_string(++numValues);
  os << "  " << name << " = " << instruction << '\n';
  return name;
}

void IRPrinter::printFlags(Operation *op) {
  for (Attribute attr : op->getAttrSlots()) {
    auto fastmath = dyn_cast_or_null<FastmathFlagsAttr>(attr);
    if (!fastmath || fastmath.getValue() == FastmathFlags::none ||
        !(isa<FCmpOp>(op) || (op->getNumResults() && isa<Floats>(op->getResult(0).getType()))))
      continue;
    std::string flags = stringifyEnum(fastmath.getValue());
    std::erase(flags, ',');
    os << flags << ' ';
  }
  if (auto wrapping = dyn_cast<WrappingOp>(op)) {
    os << (int(wrapping.getOverflowFlags()) & int(IntegerOverflowFlags::nuw) ? "nuw " : "");
    os << (int(wrapping.getOverflowFlags()) & int(IntegerOverflowFlags::nsw) ? "nsw " : "");
  }
  if (auto division = dyn_cast<DivisionOp>(op); division && division.getIsExact())
    os << "exact ";
}

// Calls and intrinsics.

void IRPrinter::declare(StringRef result, const std::string &name, const std::string &parameters) {
  if (!symbols.contains(name))
    declarations.insert(StringAttr::get(module.getContext(),
                                        "declare " + result.str() + " @" + name + "(" + parameters + ")\n"));
}

void IRPrinter::printCall(CallOp call) {
  os << "call ";
  printFlags(call);
  if (call.getVarCalleeType())
    os << spelling.getText(*call.getVarCalleeType()) << ' ';
  else
    os << (call.getResult() ? spelling.getText(call.getResult().getType()) : "void") << ' ';
  if (call.getCalleeAttr())
    IRSpelling::printSymbol(*call.getCallee(), os);
  else
    printValue(call.getOperand(0));
  os << '(';
  printTypedList(call.getArgOperands());
  os << ')';
}

/// What an intrinsic's name has for a type: `.v4f32`.
std::string mangle(Type type) {
  std::string name = ".";
  raw_string_ostream os(name);
  if (auto vector = dyn_cast<VectorType>(type))
    os << 'v' << vector.getNumElements();
  if (auto pointer = dyn_cast<LLVMPointerType>(type))
    os << 'p' << pointer.getAddressSpace();
  else
    os << getLaneType(type);
  return name;
}

/// The attributes of the op, other than its fast-math flags, are the last arguments.
void IRPrinter::printIntrinsic(Operation *op, StringRef name) {
  std::string callee = "llvm." + name.str();
  if (isa<MemcpyOp, PowIOp>(op))
    for (Type type : op->getOperandTypes())
      callee += mangle(type);
  else if (!isa<StackSaveOp, StackRestoreOp>(op))
    callee += mangle(op->getOperand(0).getType());

  StringRef result = op->getNumResults() ? spelling.getText(op->getResult(0).getType()) : "void";
  auto parameters = map_to_vector(op->getOperandTypes(), [&](Type type) { return spelling.getText(type); });
  os << "call ";
  printFlags(op);
  os << result << " @" << callee << '(';
  printTypedList(op->getOperands());
  for (Attribute attr : op->getAttrSlots()) {
    if (auto number = dyn_cast<IntegerAttr>(attr)) {
      parameters.push_back(spelling.getText(number.getType()));
      os << ", " << parameters.back() << ' ' << number.getValue().getZExtValue();
    }
  }
  os << ')';
  declare(result, callee, join(parameters, ", "));
}

/// llvm.maximum and llvm.minimum, which x86 has only since LLVM 17. Two equal numbers differ at most in the
/// sign of zero, and a sum is NaN if either is.
void IRPrinter::printExtremum(Operation *op) {
  Type type = op->getResult(0).getType(),
       bitsType = IntegerType::get(op->getContext(), getLaneType(type).getIntOrFloatBitWidth());
  if (auto vector = dyn_cast<VectorType>(type))
    bitsType = vector.clone(bitsType);
  std::string real = spelling.getText(type).str() + " ", bits = spelling.getText(bitsType).str() + " ";
  std::string select = "select " + spelling.getText(getConditionType(type)).str() + " ";
  std::string a = spell(op->getOperand(0)), b = spell(op->getOperand(1)), both = real + a + ", " + b;
  bool isMaximum = isa<MaximumOp>(op);

  std::string aBits = addStep("bitcast " + real + a + " to " + bits),
              bBits = addStep("bitcast " + real + b + " to " + bits);
  std::string merged = addStep((isMaximum ? "and " : "or ") + bits + aBits + ", " + bBits);
  std::string ifEqual = addStep("bitcast " + bits + merged + " to " + real);
  std::string takesA = addStep((isMaximum ? "fcmp ogt " : "fcmp olt ") + both);
  std::string ifUnequal = addStep(select + takesA + ", " + real + a + ", " + real + b);
  std::string isEqual = addStep("fcmp oeq " + both);
  std::string ifOrdered = addStep(select + isEqual + ", " + real + ifEqual + ", " + real + ifUnequal);
  std::string isNaN = addStep("fcmp uno " + both), sum = addStep("fadd " + both);
  begin(op->getResult(0));
  os << select << isNaN << ", " << real << sum << ", " << real << ifOrdered;
}

/// For an intrinsic that LLVM has only since 19. The C library computes each number, as a float at least.
void IRPrinter::printLibmCall(Operation *op, const std::string &name) {
  Type type = op->getResult(0).getType(), number = getLaneType(type);
  auto vector = dyn_cast<VectorType>(type);
  std::string whole = spelling.getText(type).str() + " ", each = spelling.getText(number).str();
  std::string working = number.isF64() ? "double" : "float", result = "poison";
  for (int64_t lane = 0; lane < (vector ? vector.getNumElements() : 1); ++lane) {
    std::string position = ", i64 " + std::to_string(lane);
    auto arguments = map_to_vector(op->getOperands(), [&](Value operand) {
      std::string value = vector
                              ? addStep(fmt::format("extractelement {}{}{}", whole, spell(operand), position))
                              : spell(operand);
      if (each != working)
        value = addStep(fmt::format("fpext {} {} to float", each, value));
      return fmt::format("{} {}", working, value);
    });
    std::string value = addStep(fmt::format("call {} @{}({})", working, name, join(arguments, ", ")));
    if (each != working)
      value = addStep(fmt::format("fptrunc float {} to {}", value, each));
    result = vector
                 ? addStep(fmt::format("insertelement {}{}, {} {}{}", whole, result, each, value, position))
                 : value;
  }
  declare(working, name, op->getNumOperands() == 1 ? working : working + ", " + working);
  begin(op->getResult(0));
  os << "bitcast " << whole << result << " to " << whole;
}

// Instructions.

bool IRPrinter::printMemoryAccess(Operation *op) {
  std::optional<int64_t> alignment;
  if (auto gep = dyn_cast<GEPOp>(op)) {
    constexpr int kInBounds = int(GEPNoWrapFlags::inbounds);
    os << "getelementptr " << ((int(gep.getNoWrapFlags()) & kInBounds) == kInBounds ? "inbounds " : "")
       << spelling.getText(gep.getElemType()) << ", ";
    printTyped(gep.getBase());
    for (GEPArg index : gep.getIndices()) {
      os << ", ";
      if (index.value)
        printTyped(index.value);
      else
        os << "i32 " << index.number;
    }
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    os << (load.getVolatile_() ? "load volatile " : "load ") << spelling.getText(load.getType()) << ", ";
    printTyped(load.getAddr());
    alignment = load.getAlignment();
  } else if (auto store = dyn_cast<StoreOp>(op)) {
    os << (store.getVolatile_() ? "store volatile " : "store ");
    printTypedList(op->getOperands());
    alignment = store.getAlignment();
  } else if (auto alloca = dyn_cast<AllocaOp>(op)) {
    os << "alloca " << spelling.getText(alloca.getElemType()) << ", ";
    printTyped(alloca.getArraySize());
    alignment = alloca.getAlignment();
  } else {
    return false;
  }
  if (alignment.value_or(0) != 0)
    os << ", align " << *alignment;
  if (auto alloca = dyn_cast<AllocaOp>(op); alloca && alloca.getType().getAddressSpace())
    os << ", addrspace(" << alloca.getType().getAddressSpace() << ')';
  return true;
}

void IRPrinter::printInstruction(Operation *op) {
  StringRef name = isa<ConstrainedFPTruncIntr>(op) ? "fptrunc" : op->getName().stripDialect();
  bool isIntrinsic = name.consume_front("intr.");
  if (isa<MaximumOp, MinimumOp>(op))
    return printExtremum(op);
  if (isa<TanOp, ASinOp, ACosOp, ATanOp, ATan2Op, SinhOp, CoshOp, TanhOp>(op))
    return printLibmCall(
        op, lowering::getLibmName("math." + name.str(), getLaneType(op->getResult(0).getType())));

  begin(op->getNumResults() ? op->getResult(0) : Value());
  if (isIntrinsic)
    return printIntrinsic(op, name);
  if (auto call = dyn_cast<CallOp>(op))
    return printCall(call);
  if (printMemoryAccess(op))
    return;

  os << name << ' ';
  printFlags(op);
  if (auto comparison = dyn_cast<ICmpOp>(op))
    os << stringifyEnum(comparison.getPredicate()) << ' ';
  if (auto comparison = dyn_cast<FCmpOp>(op))
    os << StringRef(stringifyEnum(comparison.getPredicate())).ltrim("_") << ' ';
  // Where two operands must have one type, it is given once.
  bool repeatsTypes = isa<SelectOp, InsertValueOp, ExtractElementOp, InsertElementOp>(op);
  printTypedList(op->getOperands().take_front(repeatsTypes ? op->getNumOperands() : 1));
  if (!repeatsTypes && op->getNumOperands() == 2) {
    os << ", ";
    printValue(op->getOperand(1));
  }
  if (isa<CastOp>(op))
    os << " to " << spelling.getText(op->getResult(0).getType());
  if (isa<InsertValueOp, ExtractValueOp>(op))
    for (int64_t index : cast<DenseI64ArrayAttr>(op->getAttrSlots()[0]).asArrayRef())
      os << ", " << index;
}

// Blocks.

/// A phi has one value for each block that it is reached from. So a branch that may pass a block two sets of
/// values goes there through a block of its own each time.
bool needsOwnBlock(Operation *branch, unsigned successor) {
  return branch->getSuccessor(successor)->getNumArguments() > 0 &&
         (isa<SwitchOp>(branch) ||
          (isa<CondBrOp>(branch) && branch->getSuccessor(0) == branch->getSuccessor(1)));
}

/// The label of the edge's own block, if it has one.
void IRPrinter::printEdge(Edge edge, Block *otherwise) {
  if (needsOwnBlock(edge.branch, edge.successor))
    os << "bb" << labels.lookup(edge.branch->getBlock()) << '.' << edge.successor;
  else
    os << "bb" << labels.lookup(otherwise);
}

void IRPrinter::printTerminator(Operation *op) {
  auto printTarget = [&](unsigned successor) {
    os << "label %";
    printEdge({op, successor}, op->getSuccessor(successor));
  };
  if (isa<UnreachableOp>(op)) {
    os << "  unreachable";
  } else if (isa<ReturnOp>(op)) {
    os << (op->getNumOperands() ? "  ret " : "  ret void");
    printTypedList(op->getOperands());
  } else if (auto choice = dyn_cast<SwitchOp>(op)) {
    os << "  switch ";
    printTyped(choice.getValue());
    os << ", ";
    printTarget(0);
    os << " [\n";
    SetVector<int64_t> seen; // LLVM refuses a repeated case. The first counts.
    for (unsigned successor = 1; successor < op->getNumSuccessors(); ++successor) {
      int64_t value = choice.getCaseValuesAttr().getValue<APInt>(successor - 1).getSExtValue();
      if (!seen.insert(value))
        continue;
      os << "    " << spelling.getText(choice.getValue().getType()) << ' ' << value << ", ";
      printTarget(successor);
      os << '\n';
    }
    os << "  ]";
  } else {
    os << "  br ";
    if (isa<CondBrOp>(op)) {
      printTyped(op->getOperand(0));
      os << ", ";
    }
    interleaveComma(seq(op->getNumSuccessors()), os, printTarget);
  }
  os << '\n';

  for (unsigned successor = 0; successor < op->getNumSuccessors(); ++successor) {
    if (!needsOwnBlock(op, successor))
      continue;
    printEdge({op, successor}, nullptr);
    os << ":\n  br label %bb" << labels.lookup(op->getSuccessor(successor)) << '\n';
  }
}

void IRPrinter::printBlock(Block &block) {
  os << (block.isEntryBlock() ? "bb" : "\nbb") << labels.lookup(&block) << ":\n";
  for (BlockArgument argument : block.isEntryBlock() ? Block::BlockArgListType() : block.getArguments()) {
    begin(argument);
    os << "phi " << spelling.getText(argument.getType()) << ' ';
    interleaveComma(incoming[&block], os, [&](Edge edge) {
      os << "[ ";
      printValue(OperandRange(cast<BranchOpInterface>(edge.branch)
                                  .getSuccessorOperands(edge.successor))[argument.getArgNumber()]);
      os << ", %";
      printEdge(edge, edge.branch->getBlock());
      os << " ]";
    });
    os << '\n';
  }
  for (Operation &op : block.without_terminator()) {
    if (IRSpelling::isConstant(&op) || isa<AssumeOp>(op))
      continue;
    printInstruction(&op);
    os << '\n';
  }
  printTerminator(&block.back());
}

// Symbols.

void IRPrinter::printParameterAttributes(ArrayAttr dictionaries, unsigned index, Type type) {
  if (!dictionaries)
    return;
  auto printIf = [&](bool fits, StringRef name) {
    if (fits && cast<DictionaryAttr>(dictionaries[index]).get("llvm." + name.str()))
      os << name << ' ';
  };
  printIf(isa<LLVMPointerType>(type), "noalias");
  printIf(type.isInteger(), "signext");
  printIf(type.isInteger(), "zeroext");
}

template <class SymbolOp> void printLinkage(SymbolOp op, raw_ostream &os) {
  if (op.getLinkage() != Linkage::External)
    os << stringifyEnum(op.getLinkage()) << ' ';
}

void IRPrinter::printFunction(LLVMFuncOp function) {
  numValues = 0;
  os << (function.isExternal() ? "\ndeclare " : "\ndefine ");
  printLinkage(function, os);
  Type result = function.getFunctionType().getReturnType();
  printParameterAttributes(function.getResultTypes().empty() ? nullptr : function.getResAttrsAttr(), 0,
                           result);
  IRSpelling::printSymbol(function.getSymName(), os << spelling.getText(result) << ' ');
  os << '(';
  interleaveComma(seq(function.getNumArguments()), os, [&](unsigned index) {
    Type type = function.getArgumentTypes()[index];
    os << spelling.getText(type) << ' ';
    printParameterAttributes(function.getArgAttrsAttr(), index, type);
    if (function.isExternal())
      text.pop_back();
    else
      printValue(function.getArgument(index));
  });
  if (function.isVarArg())
    os << (function.getNumArguments() ? ", ..." : "...");
  os << (function.getNoInline() ? ") noinline" : ")") << (function.isExternal() ? "\n" : " {\n");
  if (function.isExternal())
    return;

  labels.clear();
  incoming.clear();
  SmallVector<Block *> blocks = getReachableBlocks(function.getBody());
  for (auto [number, block] : enumerate(blocks)) {
    labels[block] = number;
    for (unsigned successor = 0; successor < block->getNumSuccessors(); ++successor)
      if (block->getSuccessor(successor)->getNumArguments() > 0)
        incoming[block->getSuccessor(successor)].push_back({&block->back(), successor});
  }
  for (Block *block : blocks)
    printBlock(*block);
  os << "}\n";
}

void IRPrinter::printGlobal(GlobalOp global) {
  Block *initializer = global.getInitializerBlock();
  bool isElsewhere = !global.getValueAttr() && !initializer && global.getLinkage() == Linkage::External;
  IRSpelling::printSymbol(global.getSymName(), os);
  os << (isElsewhere ? " = external " : " = ");
  printLinkage(global, os);
  if (global.getUnnamedAddr() != UnnamedAddr::None)
    os << stringifyEnum(global.getUnnamedAddr()) << ' ';
  if (global.getAddrSpace())
    os << "addrspace(" << global.getAddrSpace() << ") ";
  os << (global.getConstant() ? "constant " : "global ") << spelling.getText(global.getType());

  if (global.getValueAttr())
    hasFailed |=
        failed(spelling.printContents(global.getValueAttr(), global.getType(), global.getLoc(), os << ' '));
  else if (initializer)
    hasFailed |=
        failed(spelling.printConstant(initializer->back().getOperand(0), global.getType(), {}, os << ' '));
  else if (!isElsewhere)
    os << " undef";
  if (global.getAlignment().value_or(0) != 0)
    os << ", align " << *global.getAlignment();
  os << '\n';
}

FailureOr<std::string> IRPrinter::print() {
  os << "; ModuleID = 'LLVMDialectModule'\nsource_filename = \"LLVMDialectModule\"\n";
  for (Operation &op : *module.getBody())
    symbols.insert(SymbolTable::getSymbolName(&op).getValue());
  os << (module.getOps<GlobalOp>().empty() ? "" : "\n");
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (!hasFailed)
      printGlobal(global);
  for (LLVMFuncOp function : module.getOps<LLVMFuncOp>())
    printFunction(function);
  for (Attribute declaration : declarations)
    os << '\n' << cast<StringAttr>(declaration).getValue();
  if (hasFailed)
    return failure();
  return std::move(text);
}

} // namespace

LogicalResult translateToLLVMIR(ModuleOp module, raw_ostream &os) {
  if (failed(checkExportable(module)))
    return failure();
  FailureOr<std::string> text = IRPrinter(module).print();
  if (succeeded(text))
    os << *text;
  return text;
}

} // namespace minir::LLVM
