// The C for each op of the LLVM dialect. CPrinter.h has the idea.
#include "LLVM/Target/CPrinter.h"

#include "Target/C/Formulas/ToC.h"
#include "Target/C/Runtime.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/EmitC/IR/FormulaOpInterface.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/DenseSet.h"

#include <bit>
#include <cctype>

namespace minir::LLVM {
namespace {

using Texts = SmallVector<std::string, 3>;

class CPrinter {
public:
  explicit CPrinter(ModuleOp module) : module(module), symbols(module) {}
  FailureOr<CProgram> print(function_ref<std::optional<Provider>(Operation *)> chooseProvider);

private:
  std::string spellType(Type type);
  std::string spellFunction(LLVMFunctionType type, const std::string &name);
  std::string spellContents(Attribute value, Type type);
  std::string getName(Value value) { return "v" + std::to_string(value.getId()); }
  std::string getName(Operation *symbol);
  std::string declare(Value value) { return spellType(value.getType()) + " " + getName(value); }

  std::string getFormula(Operation *op, StringRef twin, Type resultType, unsigned result = 0);
  void printByLanes(Operation *op, const std::string &target, Type type, StringRef formula);
  void printComputation(Operation *op);
  std::string spellAddress(GEPOp gep);
  void printAlloca(AllocaOp alloca);
  void printCall(CallOp call);
  bool printMemoryOp(Operation *op);
  bool printValueOp(Operation *op);
  void printJump(Operation *branch, unsigned successor);
  void printTerminator(Operation *op);
  void printBody(Region &body);

  void printImport(Operation *symbol, Provider provider);
  void printGlobal(GlobalOp global);
  void printFunction(LLVMFuncOp function);

  template <class... Parts> void line(const Parts &...parts) { ((os << "  ") << ... << parts) << '\n'; }
  InFlightDiagnostic fail() {
    return std::exchange(hasFailed, true) ? InFlightDiagnostic() : current->emitOpError();
  }

  ModuleOp module;
  SymbolTable symbols;
  CProgram program;
  // The parts of the file, in order.
  std::string typedefs, declarations, code, start;
  raw_string_ostream os{code};
  DenseMap<Type, std::string> typeNames;
  DenseMap<Operation *, size_t> symbolNumbers;
  DenseMap<Block *, size_t> labels;
  Operation *current = nullptr;
  bool hasFailed = false;
};

// Types and constants.

bool isWide(Type type) { return type.isInteger() && type.getIntOrFloatBitWidth() > 64; }

/// As in LLVM, a vector takes up a power of two of elements.
uint64_t getNumSlots(Type sequence) {
  auto vector = dyn_cast<VectorType>(sequence);
  return vector ? std::bit_ceil(uint64_t(vector.getNumElements()))
                : cast<LLVMArrayType>(sequence).getNumElements();
}

Type getSlotType(Type sequence) {
  auto array = dyn_cast<LLVMArrayType>(sequence);
  return array ? array.getElementType() : getLaneType(sequence);
}

std::string CPrinter::spellType(Type type) {
  if (isa<LLVMPointerType, LLVMVoidType>(type))
    return isa<LLVMVoidType>(type) ? "void" : "char *";
  if (isWide(type) && type.getIntOrFloatBitWidth() > 128)
    fail() << "has a value of type " << type << ", but integers run with 128 bits at most";
  if (type.isIntOrFloat())
    return isWide(type) ? "unsigned __int128" : lowering::spellType(type);
  if (std::string known = typeNames.lookup(type); !known.empty())
    return known;

  std::string fields;
  auto structure = dyn_cast<LLVMStructType>(type);
  for (auto [number, field] : enumerate(structure ? structure.getBody() : ArrayRef<Type>()))
    fields += spellType(field) + " f" + std::to_string(number) + "; ";
  if (!structure)
    fields = spellType(getSlotType(type)) + " e[" + std::to_string(getNumSlots(type)) + "]; ";
  std::string name = "t" + std::to_string(typeNames.size());
  typedefs += std::string("typedef struct ") +
              (structure && structure.isPacked() ? "__attribute__((packed)) { " : "{ ") + fields + "} " +
              name + ";\n";
  typeNames[type] = name;
  return name;
}

std::string CPrinter::spellFunction(LLVMFunctionType type, const std::string &name) {
  Texts parameters;
  for (Type parameter : type.getParams())
    parameters.push_back(spellType(parameter) + " a" + std::to_string(parameters.size()));
  if (type.isVarArg() && !parameters.empty())
    parameters.push_back("...");
  if (parameters.empty() && !type.isVarArg())
    parameters.push_back("void");
  return spellType(type.getReturnType()) + " " + name + "(" + join(parameters, ", ") + ")";
}

/// `type` has numbers of one type, so the only padding is at the end of a vector.
void appendBytes(Numbers &numbers, Type type, std::string &bytes) {
  if (type.isIntOrFloat()) {
    uint64_t bits = numbers.take();
    uint64_t words[] = {bits & maskOfWidth(std::min(lowering::getWidth(type), 64u)),
                        int64_t(bits) < 0 ? ~uint64_t(0) : 0};
    words[1] &= isWide(type) ? maskOfWidth(std::min(lowering::getWidth(type) - 64, 64u)) : 0;
    bytes.append(reinterpret_cast<const char *>(words),
                 isWide(type) ? sizeof words : lowering::getNumBytes(type));
    return;
  }
  auto vector = dyn_cast<VectorType>(type);
  for (int64_t i = 0; !vector && getPartType(type, i); ++i)
    appendBytes(numbers, getPartType(type, i), bytes);
  size_t start = bytes.size();
  for (int64_t i = 0; vector && i < vector.getNumElements(); ++i)
    appendBytes(numbers, vector.getElementType(), bytes);
  if (vector)
    bytes.resize(start + (bytes.size() - start) / vector.getNumElements() * getNumSlots(type));
}

/// A string with the bytes of the value, which compilers read much faster than a list of numbers.
std::string CPrinter::spellContents(Attribute value, Type type) {
  std::string bytes;
  if (!Numbers::areAllZero(value) && !hasFailed) {
    FailureOr<Numbers> numbers = Numbers::of(value, current->getLoc());
    hasFailed = failed(numbers);
    if (!hasFailed)
      appendBytes(*numbers, type, bytes);
  }
  return lowering::spellString(bytes);
}

std::string CPrinter::getName(Operation *symbol) {
  return "s" + std::to_string(symbolNumbers.try_emplace(symbol, symbolNumbers.size()).first->second);
}

// Numbers.

StringRef findTwinOf(Operation *op) {
  constexpr std::pair<StringRef, StringRef> kTwinsByOp[] = {
#define LLVM_TWIN(Class, name, Family, twin) {name, twin},
#include "minir/LLVM/ScalarOps.def"
      {PowIOp::getOperationName(), "math.fpowi"},
      {ConstrainedFPTruncIntr::getOperationName(), "arith.truncf"}};
  for (auto [name, twin] : kTwinsByOp)
    if (name == op->getName().getStringRef())
      return twin;
  return "";
}

/// Integers of more than 64 bits have what the high half of a product takes. Their other bits are zero.
std::string getWideFormula(Operation *op, Type from, Type to) {
  std::string formula;
  if (isa<SExtOp>(op) && !isWide(from))
    formula = "(unsigned __int128)" + lowering::spellSigned("$0", from);
  else if (isa<ZExtOp, TruncOp>(op))
    formula = isWide(from) ? "$0" : lowering::spellUnsigned("$0", from);
  else if (isa<MulOp, LShrOp>(op))
    formula = isa<MulOp>(op) ? "$0 * $1" : "$0 >> ($1 & 127)";
  else
    return "";
  return "(" + formula + ") & (~(unsigned __int128)0 >> " +
         std::to_string(128 - std::min(lowering::getWidth(to), 128u)) + ")";
}

/// What the C back end makes of `twin`, on one number of each operand of `op`. A pointer counts as an i64.
std::string CPrinter::getFormula(Operation *op, StringRef twin, Type resultType, unsigned result) {
  Builder builder(op->getContext());
  Block operands;
  for (Type type : op->getOperandTypes())
    operands.addArgument(isa<LLVMPointerType>(type) ? builder.getI64Type() : getLaneType(type), op->getLoc());
  Type from = operands.getArgument(0).getType(), to = getLaneType(resultType);

  std::string formula;
  if (any_of(operands.getArgumentTypes(), isWide) || isWide(to)) {
    formula = getWideFormula(op, from, to);
  } else {
    OperationState state(op->getLoc(), twin);
    state.addOperands(operands.getArguments());
    state.addTypes(SmallVector<Type>(result + 1, to));
    if (isa<ICmpOp, FCmpOp>(op))
      state.addAttribute("predicate", op->getAttr("predicate"));
    Operation *model = Operation::create(state);
    formula = cast<emitc::FormulaOpInterface>(model).getFormula(result);
    model->erase();
  }
  if (formula.empty())
    fail() << "cannot be run on " << from;
  return formula;
}

/// Sets `target`, which has this type, to `formula` of the op's operands. Vectors go element by element.
void CPrinter::printByLanes(Operation *op, const std::string &target, Type type, StringRef formula) {
  auto vector = dyn_cast<VectorType>(type);
  std::string filled;
  emitc::FormulaOp::forEachPart(formula, [&](StringRef plain, std::optional<size_t> number) {
    filled += plain;
    if (!number)
      return;
    Value operand = op->getOperand(*number);
    filled += isa<LLVMPointerType>(operand.getType()) ? "(int64_t)(uintptr_t)" : "";
    filled += getName(operand) + (isa<VectorType>(operand.getType()) ? ".e[i]" : "");
  });
  if (vector)
    line("for (int64_t i = 0; i < ", vector.getNumElements(), "; ++i) ", target, ".e[i] = ", filled, ';');
  else
    line(target, " = ", filled, ';');
}

void CPrinter::printComputation(Operation *op) {
  Value result = op->getResult(0), first = op->getOperand(0);
  std::string name = getName(result);
  Type type = result.getType(), from = getLaneType(first.getType());
  line(declare(result), ';');
  if (isa<SelectOp>(op) && !isa<VectorType>(first.getType())) {
    line(name, " = ", getName(first), " ? ", getName(op->getOperand(1)), " : ", getName(op->getOperand(2)),
         ';');
  } else if (isa<BitcastOp>(op)) {
    for (Type side : {type, first.getType()})
      if (type != first.getType() && (isa<VectorType>(type) || isa<VectorType>(first.getType())) &&
          lowering::getWidth(getLaneType(side)) !=
              std::bit_ceil(std::max(lowering::getWidth(getLaneType(side)), 8u)))
        fail() << "cannot be run on " << side << ", whose bits are not all in a row in C";
    line("memcpy(&", name, ", &", getName(first), ", sizeof ", name, ");");
  } else if (isa<PtrToIntOp>(op)) {
    line(name, " = (uintptr_t)", getName(first), " & ", maskOfWidth(std::min(lowering::getWidth(type), 64u)),
         "u;");
  } else if (isa<IntToPtrOp>(op)) {
    line(name, " = (char *)(uintptr_t)", lowering::spellUnsigned(getName(first), from), ';');
  } else if (auto test = dyn_cast<IsFPClass>(op)) {
    std::string layout = std::to_string(lowering::getWidth(from)) + ", " +
                         std::to_string(cast<FloatType>(from).getFPMantissaWidth());
    printByLanes(op, name, type,
                 std::to_string(test.getBit()) + " >> runner_float_class(&$0, " + layout + ") & 1");
  } else if (isa<UAddWithOverflowOp>(op)) {
    for (unsigned part : {0, 1})
      printByLanes(op, name + ".f" + std::to_string(part), getPartType(type, part),
                   getFormula(op, "arith.addui_extended", getPartType(type, part), part));
  } else {
    printByLanes(op, name, type, getFormula(op, findTwinOf(op), type));
  }
}

/// `.f1.e[0]`.
std::string spellPosition(Type type, ArrayRef<int64_t> position) {
  std::string path;
  for (int64_t index : position) {
    path += isa<LLVMStructType>(type) ? ".f" + std::to_string(index) : ".e[" + std::to_string(index) + "]";
    type = getPartType(type, index);
  }
  return path;
}

/// Constants, and the parts of aggregates. A position outside a vector gives poison, so any element will do.
bool CPrinter::printValueOp(Operation *op) {
  auto spellLane = [&](Value vector, Value position) {
    return ".e[" + lowering::spellUnsigned(getName(position), position.getType()) + " % " +
           std::to_string(getNumSlots(vector.getType())) + "]";
  };
  Value result = op->getResult(0);
  Type type = result.getType();
  APInt number;
  if (auto constant = dyn_cast<ConstantOp>(op)) {
    auto real = dyn_cast<FloatAttr>(constant.getValue());
    if (real || (type.isInteger() && !isWide(type) && matchPattern(result, m_ConstantInt(&number))))
      line(declare(result), " = ", lowering::spellNumber(type, real ? real.getBits() : number.getZExtValue()),
           ';');
    else
      line(declare(result), " = (union { char bytes[sizeof(", spellType(type), ")]; ", spellType(type),
           " value; }){", spellContents(constant.getValue(), type), "}.value;");
  } else if (isa<BlankOp, StackSaveOp>(op)) {
    line(declare(result), isa<LLVMStructType, LLVMArrayType, VectorType>(type) ? " = {};" : " = 0;");
  } else if (auto address = dyn_cast<AddressOfOp>(op)) {
    line(declare(result), " = (char *)", getName(symbols.lookup(address.getGlobalName())), ';');
  } else if (auto extract = dyn_cast<ExtractValueOp>(op)) {
    Value container = extract.getContainer();
    line(declare(result), " = ", getName(container),
         spellPosition(container.getType(), extract.getPosition()), ';');
  } else if (auto lane = dyn_cast<ExtractElementOp>(op)) {
    line(declare(result), " = ", getName(lane.getVector()), spellLane(lane.getVector(), lane.getPosition()),
         ';');
  } else if (isa<InsertValueOp, InsertElementOp>(op)) {
    auto insert = dyn_cast<InsertValueOp>(op);
    line(declare(result), " = ", getName(op->getOperand(0)), "; ", getName(result),
         insert ? spellPosition(type, insert.getPosition()) : spellLane(result, op->getOperand(2)), " = ",
         getName(op->getOperand(1)), ';');
  } else {
    return false;
  }
  return true;
}

// Memory and calls.

/// In integers, since C lets no pointer leave its object, nor start from null.
std::string CPrinter::spellAddress(GEPOp gep) {
  std::string sum = "(uintptr_t)" + getName(gep.getBase());
  Type type = gep.getElemType();
  for (auto [number, index] : enumerate(gep.getIndices())) {
    if (number > 0 && isa<LLVMStructType>(type)) {
      sum += " + offsetof(" + spellType(type) + ", f" + std::to_string(index.number) + ")";
      type = getPartType(type, index.number);
      continue;
    }
    type = number > 0 ? getSlotType(type) : type;
    std::string count = index.value ? getName(index.value) : std::to_string(index.number);
    if (index.value && !isWide(index.value.getType()))
      count = lowering::spellSigned(count, index.value.getType());
    sum += " + (uintptr_t)" + count + " * sizeof(" + spellType(type) + ")";
  }
  return "(char *)(" + sum + ")";
}

/// Whether the memory of this op is gone by the time that it runs again: it stands in the entry block, or a
/// few ops from both a llvm.intr.stacksave and the restoring of that.
bool hasOneLife(AllocaOp alloca) {
  constexpr int kMaxDistance = 64;
  Operation *op = alloca;
  for (int distance = 0; op && distance < kMaxDistance; ++distance, op = op->getNextNode())
    if (auto restore = dyn_cast<StackRestoreOp>(op))
      if (auto save = restore.getPtr().getDefiningOp<StackSaveOp>())
        return save->getBlock() == op->getBlock() && save->isBeforeInBlock(alloca);
  return alloca->getBlock()->isEntryBlock();
}

/// Such memory of a known size is a variable. Any other lasts until the function returns.
void CPrinter::printAlloca(AllocaOp alloca) {
  std::string type = spellType(alloca.getElemType()), name = getName(alloca.getResult());
  int64_t alignment = std::max<int64_t>(alloca.getAlignment().value_or(0), 16);
  Value size = alloca.getArraySize();
  APInt count;
  if (matchPattern(size, m_ConstantInt(&count)) && hasOneLife(alloca)) {
    line("_Alignas(", alignment, ") char ", name, "_memory[", count.getZExtValue(), "u * sizeof(", type,
         ")];");
    return line(declare(alloca), " = ", name, "_memory;");
  }
  line(declare(alloca), " = __builtin_alloca(", lowering::spellUnsigned(getName(size), size.getType()),
       " * sizeof(", type, ") + ", alignment, "); ", name, " += -(uintptr_t)", name, " % ", alignment, ';');
}

void CPrinter::printCall(CallOp call) {
  std::string callee = call.getCalleeAttr() ? getName(symbols.lookup(*call.getCallee()))
                                            : "((" + spellFunction(call.getCalleeFunctionType(), "(*)") +
                                                  ")" + getName(call.getOperand(0)) + ")";
  auto arguments = map_to_vector(call.getArgOperands(), [&](Value argument) { return getName(argument); });
  line(call.getResult() ? declare(call.getResult()) + " = " : "", callee, '(', join(arguments, ", "), ");");
}

/// Memory has no types in LLVM, so it is copied as bytes.
bool CPrinter::printMemoryOp(Operation *op) {
  auto operand = [&](unsigned number) { return getName(op->getOperand(number)); };
  if (auto gep = dyn_cast<GEPOp>(op)) {
    line(declare(gep), " = ", spellAddress(gep), ';');
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    std::string name = getName(load.getResult());
    if (load.getVolatile_())
      line(declare(load), " = *(", spellType(load.getType()), " volatile *)", operand(0), ';');
    else
      line(declare(load), "; memcpy(&", name, ", ", operand(0), ", sizeof ", name, ");");
  } else if (auto store = dyn_cast<StoreOp>(op)) {
    if (store.getVolatile_())
      line("*(", spellType(store.getValue().getType()), " volatile *)", operand(1), " = ", operand(0), ';');
    else
      line("memcpy(", operand(1), ", &", operand(0), ", sizeof ", operand(0), ");");
  } else if (auto copy = dyn_cast<MemcpyOp>(op)) {
    line("if (", operand(2), ") memmove(", operand(0), ", ", operand(1), ", ",
         lowering::spellUnsigned(operand(2), copy.getLen().getType()), ");");
  } else if (auto alloca = dyn_cast<AllocaOp>(op)) {
    printAlloca(alloca);
  } else if (auto call = dyn_cast<CallOp>(op)) {
    printCall(call);
  } else {
    return isa<StackRestoreOp, AssumeOp>(op);
  }
  return true;
}

// Blocks.

/// What is passed goes to a variable beside the argument, since one argument may be passed to another.
void CPrinter::printJump(Operation *branch, unsigned successor) {
  Block *target = branch->getSuccessor(successor);
  os << "{ ";
  OperandRange passed = cast<BranchOpInterface>(branch).getSuccessorOperands(successor);
  for (auto [argument, value] : zip(target->getArguments(), passed))
    os << getName(argument) << "_next = " << getName(value) << "; ";
  os << "goto b" << labels.lookup(target) << "; }\n";
}

void CPrinter::printTerminator(Operation *op) {
  if (isa<UnreachableOp>(op))
    return line("abort();");
  if (isa<ReturnOp>(op))
    return line("return ", op->getNumOperands() ? getName(op->getOperand(0)) : "", ';');
  if (isa<CondBrOp>(op)) {
    os << "  if (!" << getName(op->getOperand(0)) << ") ";
    printJump(op, 1);
  }
  auto choice = dyn_cast<SwitchOp>(op);
  for (unsigned successor = 1; choice && successor < op->getNumSuccessors(); ++successor) {
    uint64_t value = choice.getCaseValuesAttr().getElementBits(successor - 1);
    os << "  if (" << getName(choice.getValue())
       << " == " << lowering::spellNumber(choice.getValue().getType(), value) << ") ";
    printJump(op, successor);
  }
  os << "  ";
  printJump(op, 0);
}

/// Most descriptors are never read as a whole, and a compiler is much faster without them.
DenseSet<Operation *> findUnusedOps(ArrayRef<Block *> blocks) {
  DenseSet<Operation *> unused;
  for (Block *block : reverse(blocks))
    for (Operation &op : reverse(block->without_terminator()))
      if (op.hasTrait<NoMemoryEffect>() &&
          all_of(op.getUsers(), [&](Operation *user) { return unused.contains(user); }))
        unused.insert(&op);
  return unused;
}

void CPrinter::printBody(Region &body) {
  SmallVector<Block *> blocks = getReachableBlocks(body);
  DenseSet<Operation *> unused = findUnusedOps(blocks);
  for (auto [number, block] : enumerate(blocks)) {
    labels[block] = number;
    for (BlockArgument argument : block->getArguments())
      line(declare(argument), "_next", number == 0 ? " = a" + std::to_string(argument.getArgNumber()) : "",
           ';');
  }
  for (Block *block : blocks) {
    os << 'b' << labels.lookup(block) << ":;\n";
    for (BlockArgument argument : block->getArguments())
      line(declare(argument), " = ", getName(argument), "_next;");
    for (Operation &op : block->without_terminator()) {
      current = &op;
      if (!unused.contains(&op) && !printMemoryOp(&op) && !printValueOp(&op))
        printComputation(&op);
    }
    printTerminator(&block->back());
  }
  os << "}\n";
}

// Symbols. In C, the name of each is an expression for its address.

void CPrinter::printImport(Operation *symbol, Provider provider) {
  auto function = dyn_cast<LLVMFuncOp>(symbol);
  std::string name = getName(symbol);
  StringRef linkName = SymbolTable::getSymbolName(symbol).getValue();
  if (provider == Provider::Linker) {
    if (!all_of(linkName, [](unsigned char c) { return c < 128 && (std::isalnum(c) || c == '_'); }))
      fail() << "has a name that no C library can have";
    declarations += "extern " +
                    (function ? spellFunction(function.getFunctionType(), name) : "char " + name + "[]") +
                    " runner_link_as(" + lowering::spellString(linkName) + ");\n";
    return;
  }
  declarations +=
      "static " +
      (function ? spellFunction(function.getFunctionType(), "(*" + name + ")") : "char *" + name) + ";\n";
  std::string address = provider == Provider::BuiltIn
                            ? findRunnerFunction(linkName)
                            : "imports[" + std::to_string(program.imports.size()) + "]";
  start += "  " + name + " = (void *)" + address + ";\n";
  if (provider == Provider::Loader)
    program.imports.push_back(symbol);
}

void CPrinter::printGlobal(GlobalOp global) {
  std::string name = getName(global.getOperation()), type = spellType(global.getType());
  declarations += "static _Alignas(" +
                  std::to_string(std::max<int64_t>(global.getAlignment().value_or(0), 16)) + ") char " +
                  name + "[sizeof(" + type + ")]";
  if (global.getValueAttr() && !Numbers::areAllZero(global.getValueAttr()))
    declarations += " = " + spellContents(global.getValueAttr(), global.getType());
  declarations += ";\n";

  Block *initializer = global.getInitializerBlock();
  if (!initializer || initializer->back().getOperand(0).getDefiningOp<BlankOp>())
    return;
  os << "\nstatic " << type << ' ' << name << "_value(void) {\n";
  printBody(global.getInitializer());
  os << "static void " << name << "_set(void) { " << type << " value = " << name << "_value(); memcpy("
     << name << ", &value, sizeof value); }\n";
}

void CPrinter::printFunction(LLVMFuncOp function) {
  std::string name = getName(function.getOperation());
  std::string signature = std::string(function.getNoInline() ? "minir_no_inline static " : "static ") +
                          spellFunction(function.getFunctionType(), name);
  declarations += signature + ";\n";
  os << '\n' << signature << " {\n";
  printBody(function.getBody());

  auto unpack = [&](Type type, size_t number) {
    return "*(" + spellType(type) + " *)packed[" + std::to_string(number) + "]";
  };
  Texts arguments;
  for (Type type : function.getArgumentTypes())
    arguments.push_back(unpack(type, arguments.size()));
  os << "static inline void " << CProgram::getPackedName(name) << "(void **packed) { "
     << (function.getResultTypes().empty() ? ""
                                           : unpack(function.getResultTypes()[0], arguments.size()) + " = ")
     << name << '(' << join(arguments, ", ") << "); }\n";
}

bool isDefinedElsewhere(Operation *symbol) {
  auto global = dyn_cast<GlobalOp>(symbol);
  return symbol->getRegion(0).empty() &&
         (!global || (!global.getValueAttr() && global.getLinkage() == Linkage::External));
}

FailureOr<CProgram> CPrinter::print(function_ref<std::optional<Provider>(Operation *)> chooseProvider) {
  std::string initializers;
  for (Operation &symbol : *module.getBody()) {
    current = &symbol;
    if (isDefinedElsewhere(&symbol))
      continue;
    program.definitions.emplace_back(&symbol, getName(&symbol));
    size_t oldSize = code.size();
    if (auto function = dyn_cast<LLVMFuncOp>(symbol))
      printFunction(function);
    else
      printGlobal(cast<GlobalOp>(symbol));
    if (isa<GlobalOp>(symbol) && code.size() > oldSize)
      initializers += "  " + getName(&symbol) + "_set();\n";
  }
  for (Operation &symbol : *module.getBody()) {
    current = &symbol;
    if (hasFailed || !isDefinedElsewhere(&symbol) || !symbolNumbers.contains(&symbol))
      continue;
    std::optional<Provider> provider = chooseProvider(&symbol);
    hasFailed = !provider;
    if (provider)
      printImport(&symbol, *provider);
  }
  if (hasFailed)
    return failure();

  os << "\nvoid minir_start(void **imports) {\n" << start << initializers << "}\n";
  std::string own = typedefs + declarations + code;
  own = defineRunnerFunctions(own) + own;
  program.text = lowering::getPrelude(own) + own;
  return std::move(program);
}

} // namespace

FailureOr<CProgram> printAsC(ModuleOp module,
                             function_ref<std::optional<Provider>(Operation *)> chooseProvider) {
  if (failed(checkExportable(module)))
    return failure();
  module.getContext()->loadDialect<math::MathDialect>();
  lowering::attachFormulaModels(module.getContext());
  return CPrinter(module).print(chooseProvider);
}

} // namespace minir::LLVM
