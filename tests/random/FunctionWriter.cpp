// The generator's plumbing: choosing makers, writing text, and making sizes and scalar arithmetic.
#include "random/FunctionWriter.h"

#include "random/ProgramGenerator.h"

namespace random_programs {

string Term::type() const {
  string sizes;
  for (size_t dim = 0; dim < shape.size(); ++dim)
    sizes += (isDynamic[dim] ? "?" : to_string(shape[dim])) + "x";
  return isTensor ? "tensor<" + sizes + element + ">" : element;
}

string joinNames(const Terms &terms) {
  return join(minir::map_range(terms, [](const Term &term) { return term.name; }));
}
string joinTypes(const Terms &terms) {
  return join(minir::map_range(terms, [](const Term &term) { return term.type(); }));
}

Term FunctionWriter::make(const string &element, const Shape &shape, int depth) {
  struct Maker {
    Made (FunctionWriter::*make)(const Request &);
    int weightAsLeaf, weight;
  };
  using W = FunctionWriter;
  static constexpr Maker kMakers[] = {
      {&W::makeArgument, 50, 4},   {&W::makeReused, 30, 12},     {&W::makeConstant, 12, 2},
      {&W::makeFill, 10, 2},       {&W::makeSplat, 3, 1},        {&W::makeGeneric, 0, 50},
      {&W::makeCollapse, 0, 14},   {&W::makeExpand, 0, 14},      {&W::makePad, 0, 10},
      {&W::makeElementwise, 0, 5}, {&W::makeMap, 0, 2},          {&W::makeTranspose, 0, 4},
      {&W::makeBroadcast, 0, 3},   {&W::makeReduce, 0, 2},       {&W::makeContraction, 0, 3},
      {&W::makeCast, 0, 3},        {&W::makeExtractSlice, 0, 2}, {&W::makeInsertSlice, 0, 2},
      {&W::makeConcat, 0, 1},      {&W::makeLoop, 0, 1},         {&W::makeBranch, 0, 1},
      {&W::makeCall, 0, 2},        {&W::makeIdleLoop, 0, 3}};
  bool isLeaf =
      depth <= 0 || numValues > 150 || shape.size() > 5 || minir::ShapedType::getNumElements(shape) > 200;
  for (;;) {
    const Maker &maker = kMakers[random.between(0, std::size(kMakers) - 1)];
    if (!random.chance(2 * (isLeaf ? maker.weightAsLeaf : maker.weight)))
      continue;
    if (Made made = (this->*maker.make)({element, shape, isLeaf ? 0 : depth - 1}))
      return tensors.emplace_back(*made);
  }
}

string FunctionWriter::finish(const string &header, const Terms &results) {
  write("return " + joinTyped(results));
  auto declarations =
      minir::map_range(arguments, [](const Term &term) { return term.name + ": " + term.type(); });
  return cat("func.func ", header, "(", join(declarations), ") -> (", joinTypes(results), ") {\n", body,
             "}\n");
}

Term FunctionWriter::define(Term like, const string &text) {
  like.name = newName();
  write(like.name + " = " + text);
  return like;
}

void FunctionWriter::nest(minir::function_ref<void()> writeInside, const string &closing) {
  size_t numInReach = tensors.size();
  indent += 2;
  writeInside();
  indent -= 2;
  tensors.resize(numInReach);
  write(closing);
}

// Types and literals.

string FunctionWriter::pickElement() {
  return random.chance(75) ? random.pick({"f32", "i32"})
                           : random.pick({"f64", "f16", "i64", "i8", "i1", "index"});
}

Shape FunctionWriter::pickShape() {
  Shape shape(random.pick({0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4}));
  for (int64_t &size : shape)
    size = random.chance(2)   ? 0
           : shape.size() > 2 ? random.pick({1, 2, 2, 3, 4})
                              : random.pick({1, 2, 3, 4, 4, 5, 6, 6, 8, 12});
  return shape;
}

string FunctionWriter::makeLiteral(const string &element) {
  if (element == "i1")
    return random.pick({"true", "false"});
  int64_t number = random.chance(25) ? random.between(-1, 1) : random.between(-20, 20);
  return isFloat(element) ? to_string(random.chance(25) ? number : number / 8.0) : to_string(number);
}

string FunctionWriter::makeDenseLiteral(const string &element, minir::ArrayRef<int64_t> shape) {
  if (shape.empty() || minir::is_contained(shape, 0))
    return shape.empty() ? makeLiteral(element) : "";
  Strings rows(shape[0]);
  for (string &row : rows)
    row = makeDenseLiteral(element, shape.drop_front());
  return "[" + join(rows) + "]";
}

Term FunctionWriter::describe(const string &element, const Shape &shape) {
  Term tensor = {"", element, true, shape};
  while (tensor.isDynamic.size() < shape.size())
    tensor.isDynamic.push_back(random.chance(dynamicPercent));
  return tensor;
}

// Sizes and other small things that ops need.

Term FunctionWriter::addArgument(Term like) {
  like.name = "%arg" + to_string(arguments.size());
  return arguments.emplace_back(like);
}

string FunctionWriter::getSize(int64_t size) {
  if (random.chance(15))
    return scalar("index", cat("arith.constant ", size, " : index")).name;
  std::vector<std::pair<Term, size_t>> sources;
  for (const Term &term : random.chance(20) ? tensors : arguments) {
    if (term.size == size)
      return term.name;
    for (size_t dim = 0; dim < term.shape.size(); ++dim)
      if (term.shape[dim] == size)
        sources.emplace_back(term, dim);
  }
  if (sources.empty())
    return addArgument({.name = "", .element = "index", .size = size}).name;
  auto [source, dim] = random.pick(sources);
  string index = scalar("index", cat("arith.constant ", dim, " : index")).name;
  return scalar("index", cat("tensor.dim ", source.name, ", ", index, " : ", source.type())).name;
}

string FunctionWriter::getDynamicSizes(const Term &tensor) {
  Strings sizes;
  for (size_t dim = 0; dim < tensor.shape.size(); ++dim)
    if (tensor.isDynamic[dim])
      sizes.push_back(getSize(tensor.shape[dim]));
  return join(sizes);
}

string FunctionWriter::getMixedSize(int64_t size, bool &isDynamic) {
  if (!random.chance(dynamicPercent / 2))
    return to_string(size);
  isDynamic = true;
  return getSize(size);
}

Term FunctionWriter::getScalar(const string &type) {
  if (random.chance(30))
    return addArgument({"", type});
  return scalar(type, "arith.constant " + makeLiteral(type) + (type == "i1" ? "" : " : " + type));
}

Term FunctionWriter::makeEmpty(const string &element, const Shape &shape) {
  Term tensor = describe(element, shape);
  return define(tensor, "tensor.empty(" + getDynamicSizes(tensor) + ") : " + tensor.type());
}

Term FunctionWriter::castTo(const Term &tensor, const Term &like) {
  return tensor.type() == like.type() ? tensor
                                      : define(like, "tensor.cast " + tensor.typed() + " to " + like.type());
}

// Scalar arithmetic. All of it is exact and defined for any operands, so results can be compared to the bit.

Term FunctionWriter::convert(const Term &value, const string &type) {
  const string &from = value.element;
  if (from == type)
    return value;
  auto cast = [&](const string &op) {
    return scalar(type, "arith." + op + " " + value.typed() + " to " + type);
  };
  if (type == "i1") {
    string compare = isFloat(from) ? cat("arith.cmpf ", random.pick({"olt", "oge", "une", "ugt"}))
                                   : cat("arith.cmpi ", random.pick({"slt", "sge", "ne", "ugt", "eq"}));
    return scalar(type, compare + ", " + value.name + ", " + getScalar(from).typed());
  }
  if (isFloat(from) && !isFloat(type)) { // An fptosi might be poison.
    Term condition = convert(value, "i1"), ifTrue = getScalar(type), ifFalse = getScalar(type);
    return scalar(type, "arith.select " + joinNames({condition, ifTrue, ifFalse}) + " : " + type);
  }
  if (from == "index" || type == "index")
    return isFloat(type) ? convert(convert(value, "i32"), type)
                         : cast(random.chance(80) ? "index_cast" : "index_castui");
  if (isFloat(type) != isFloat(from))
    return cast(random.chance(80) ? "sitofp" : "uitofp");
  bool widens = std::stoi(from.substr(1)) < std::stoi(type.substr(1));
  return cast(isFloat(type) ? (widens ? "extf" : "truncf")
              : widens      ? random.pick({"extsi", "extui"})
                            : "trunci");
}

Term FunctionWriter::applyUnary(const Term &value) {
  const string &type = value.element;
  if (isFloat(type) && random.chance(50))
    return scalar(
        type, cat(random.pick({"arith.negf", "arith.negf", "math.absf", "math.floor"}), " ", value.typed()));
  if (!isFloat(type) && type != "i1" && random.chance(30)) {
    Term amount = scalar(type, cat("arith.constant ", random.between(1, 7), " : ", type));
    string op = random.pick(
        {"divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "shli", "shrsi", "shrui"});
    return scalar(type, "arith." + op + " " + value.name + ", " + amount.typed());
  }
  Term other = random.chance(20) ? value : getScalar(random.chance(90) ? type : pickElement());
  return other.element == type && random.chance(30) ? applyBinary(other, value) : applyBinary(value, other);
}

Term FunctionWriter::applyBinary(const Term &lhs, const Term &rhs) {
  const string &type = lhs.element;
  string operands = joinNames({lhs, convert(rhs, type)}) + " : " + type;
  if (random.chance(8))
    return scalar(type, "arith.select " + convert(rhs, "i1").name + ", " + operands);
  string op =
      isFloat(type)
          ? random.pick({"addf", "addf", "subf", "subf", "mulf", "mulf", "divf", "maximumf", "minimumf"})
          : random.pick({"addi", "addi", "subi", "subi", "muli", "xori", "andi", "ori", "maxsi", "minui"});
  return scalar(type, "arith." + op + " " + operands);
}

Term FunctionWriter::compute(Terms leaves, const string &type) {
  std::erase_if(leaves, [&](const Term &) { return random.chance(8); });
  Term result = leaves.empty() ? getScalar(type) : convert(leaves[0], type);
  for (size_t i = 1; i < leaves.size(); ++i)
    result =
        random.chance(50) ? applyBinary(result, leaves[i]) : applyBinary(convert(leaves[i], type), result);
  while (random.chance(40))
    result = applyUnary(result);
  return result;
}

} // namespace random_programs

std::string generateProgram(uint64_t seed) {
  using namespace random_programs;
  minir::Random random(minir::Random(seed).next());
  Strings functions;
  FunctionWriter writer(random, random.pick({0, 0, 0, 15, 40, 100}), functions);
  Terms results;
  do {
    string element = writer.pickElement();
    Shape shape = writer.pickShape();
    results.push_back(writer.make(element, shape, random.between(2, 5)));
  } while (random.chance(20));
  while (random.chance(15))
    results.push_back(writer.pickEarlier());
  functions.push_back(writer.finish("@main", results));

  string text;
  for (Term argument : writer.arguments) {
    argument.isDynamic.assign(argument.shape.size(), false);
    string literal =
        argument.size ? to_string(*argument.size) : writer.makeDenseLiteral(argument.element, argument.shape);
    text += "// INPUT: " + (argument.isTensor ? "dense<" + literal + ">" : literal) +
            (argument.type() == "i1" ? "" : " : " + argument.type()) + "\n";
  }
  for (const string &function : functions)
    text += function;
  return text;
}
