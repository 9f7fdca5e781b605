// The makers of linalg ops: generics with every kind of map, and the named ops that fusion meets.
#include "random/FunctionWriter.h"

namespace random_programs {

using Made = std::optional<Term>;

/// Named ops do arithmetic on neither.
static bool isNumber(const string &type) { return type != "i1" && type != "index"; }
static string getLoopName(size_t loop) { return "d" + to_string(loop); }

std::vector<size_t> FunctionWriter::pickPermutation(size_t size) {
  std::vector<size_t> order;
  bool isShuffled = random.chance(45);
  for (size_t i = 0; i < size; ++i)
    order.insert(order.begin() + (isShuffled ? random.between(0, i) : i), i);
  return order;
}

Term FunctionWriter::makeInit(const string &element, const Shape &shape, int depth, bool mustBeDefined) {
  if (mustBeDefined || random.chance(20))
    return random.chance(30) ? *makeFill({element, shape, 0}) : make(element, shape, depth - 1);
  return makeEmpty(element, shape);
}

/// Writes the list of a block's arguments, one for each element of `operands`, and gives them.
Terms FunctionWriter::writeBlockArguments(const Terms &operands, const string &opening,
                                          const string &closing) {
  Terms elements;
  Strings declarations;
  for (const Term &operand : operands) {
    elements.push_back({newName(), operand.element});
    declarations.push_back(elements.back().name + ": " + operand.element);
  }
  write(opening + "(" + join(declarations) + ")" + closing);
  return elements;
}

// Generics.

/// How an operand is indexed by `loops`, and the shape that it then needs.
FunctionWriter::Access FunctionWriter::pickAccess(const Shape &extents, std::vector<size_t> loops,
                                                  bool mayBeIrregular) {
  Access access;
  auto add = [&](const string &index, int64_t size) {
    access.indices.push_back(index);
    access.shape.push_back(size);
  };
  mayBeIrregular = mayBeIrregular && !minir::is_contained(extents, 0) && random.chance(25);
  for (size_t position : pickPermutation(loops.size())) {
    size_t loop = loops[position], other = random.between(0, extents.size() - 1);
    string name = getLoopName(loop);
    int64_t extent = extents[loop], slack = random.chance(20);
    switch (mayBeIrregular ? random.between(0, 17) : -1) {
    case 0:
      add("0", 1 + slack);
      break;
    case 1:
      add(name + " + " + getLoopName(other), extent + extents[other] - 1 + slack);
      break;
    case 2:
      add(name + " * 2", 2 * extent - 1 + slack);
      break;
    case 3:
      add(name + " floordiv 2", (extent + 1) / 2 + slack);
      break;
    case 4:
      add(name + " mod 2", 2);
      break;
    case 5:
      add(cat(extent - 1, " - ", name), extent + slack);
      break;
    case 6:
      add(name + " + 1", extent + 1 + slack);
      break;
    case 8:
      add(cat(name, " - ", getLoopName(other), " + ", extents[other] - 1),
          extent + extents[other] - 1 + slack);
      break;
    case 9:
      add(cat(name, " * -2 + ", 2 * (extent - 1)), 2 * extent - 1 + slack);
      break;
    case 10:
      add(cat("(", name, " - 3) mod 2"), 2);
      break;
    case 11:
      add(cat("(", name, " - 3) ", random.pick({"floordiv", "ceildiv"}), " 2 + 2"), extent / 2 + 2);
      break;
    case 12:
      add(cat("(-", name, ") floordiv 3 + ", extent), extent + 1 + slack);
      break;
    case 7:
      add(getLoopName(other), extents[other]);
      [[fallthrough]]; // Perhaps a diagonal.
    default:
      add(name, extent);
    }
  }
  return access;
}

void FunctionWriter::writeGenericBody(const Terms &inputs, const Terms &inits, const Flags &isRead,
                                      const Shape &extents) {
  Terms operands = inputs;
  minir::copy(inits, std::back_inserter(operands));
  Terms elements = writeBlockArguments(operands, "^bb0", ":"),
        leaves(elements.begin(), elements.end() - inits.size());
  auto writeInside = [&] {
    while (!extents.empty() && random.chance(25)) {
      size_t loop = random.between(0, extents.size() - 1);
      Term index = leaves.emplace_back(scalar("index", cat("linalg.index ", loop, " : index")));
      if (random.chance(15)) {
        Term table = addArgument(describe(pickElement(), {extents[loop]}));
        leaves.back() =
            scalar(table.element, "tensor.extract " + table.name + "[" + index.name + "] : " + table.type());
      }
    }
    Terms yielded;
    for (size_t i = 0; i < inits.size(); ++i) {
      const Term &old = elements[inputs.size() + i];
      bool isRepeat = i > 0 && yielded.back().element == old.element && random.chance(20);
      Term value = isRepeat ? yielded.back() : compute(leaves, old.element);
      yielded.push_back(!isRead[i] ? value : random.chance(5) ? old : applyBinary(old, value));
      if (random.chance(30))
        leaves.push_back(yielded.back());
    }
    write("linalg.yield " + joinTyped(yielded));
  };
  nest(writeInside, "} -> (" + joinTypes(inits) + ")");
}

Made FunctionWriter::makeGeneric(const Request &request) {
  // The loops: one for each dimension of the result, of which the last two may share one, and reductions.
  bool isDiagonal =
      request.rank() >= 2 && request.shape.end()[-1] == request.shape.end()[-2] && random.chance(15);
  size_t numParallel = request.rank() - isDiagonal,
         numLoops = numParallel + (random.chance(25) ? random.pick({1, 1, 2}) : 0);
  std::vector<size_t> order = pickPermutation(numLoops), parallel(order.begin(), order.begin() + numParallel);
  Shape extents(numLoops);
  Strings iterators(numLoops);
  for (size_t i = 0; i < numLoops; ++i) {
    extents[order[i]] = i < numParallel    ? request.shape[i]
                        : random.chance(6) ? 0
                                           : random.pick({1, 2, 3, 4, 4, 6});
    iterators[order[i]] = i < numParallel ? "\"parallel\"" : "\"reduction\"";
  }
  bool reduces = numLoops > numParallel;
  Strings maps;
  auto addMap = [&](const Strings &indices) {
    maps.push_back(cat("affine_map<(", join(minir::map_range(minir::seq<size_t>(0, numLoops), getLoopName)),
                       ") -> (", join(indices), ")>"));
  };

  // The first input of a reduction is plain, so that it gives the extents.
  Terms inputs;
  // An op with very many inputs fuses them all at once.
  bool isWide = request.depth > 0 && numValues < 20 && random.between(0, 299) == 0;
  int count = isWide ? 36 : std::max<int>(reduces, random.pick({0, 1, 1, 1, 1, 2, 2, 2, 3}));
  for (int i = 0; i < count; ++i) {
    bool givesExtents = reduces && i == 0, isBroadcast = random.chance(30);
    std::vector<size_t> loops;
    for (size_t loop = 0; loop < numLoops; ++loop)
      if (!isBroadcast || random.chance(50) || (givesExtents && !minir::is_contained(parallel, loop)))
        loops.push_back(loop);
    Access access = pickAccess(extents, loops, !givesExtents);
    string element = random.chance(80) ? request.element : pickElement();
    bool isScalar = access.indices.empty() && random.chance(50);
    int depth = isWide ? 1 : request.depth - random.between(0, i);
    bool isChained = depth > 0 && access.shape.size() < 5 && random.chance(35);
    inputs.push_back(isScalar    ? getScalar(element)
                     : isChained ? *makeGeneric({element, access.shape, depth - 1})
                                 : make(element, access.shape, depth));
    addMap(access.indices);
  }

  Terms inits;
  Flags isRead;
  size_t numInits = random.pick({1, 1, 1, 1, 1, 2, 2, 3}), wanted = random.between(0, numInits - 1);
  for (size_t i = 0; i < numInits; ++i) {
    Access access = {{}, request.shape};
    for (size_t dim = 0; dim < request.rank(); ++dim)
      access.indices.push_back(getLoopName(parallel[std::min(dim, numParallel - 1)]));
    if (i != wanted && random.chance(50))
      access = pickAccess(extents, parallel, /*mayBeIrregular=*/false);
    isRead.push_back(random.chance(reduces ? 85 : 15));
    bool mustBeDefined = isRead.back() || isDiagonal || (reduces && minir::is_contained(extents, 0));
    inits.push_back(makeInit(i == wanted || random.chance(70) ? request.element : pickElement(), access.shape,
                             request.depth, mustBeDefined));
    addMap(access.indices);
  }

  Terms results = inits;
  for (Term &result : results)
    result.name = newName();
  write(cat(joinNames(results), " = linalg.generic {indexing_maps = [", join(maps), "], iterator_types = [",
            join(iterators), "]}", inputs.empty() ? "" : " ins(" + joinTyped(inputs) + ")", " outs(",
            joinTyped(inits), ") {"));
  writeGenericBody(inputs, inits, isRead, extents);
  minir::copy(results, std::back_inserter(tensors));
  return results[wanted];
}

// Named ops.

/// Without a `tail`, the op ends with its result type.
Term FunctionWriter::defineNamed(const string &op, const Terms &inputs, const Term &init,
                                 const string &tail) {
  return define(init, cat("linalg.", op, " ins(", joinTyped(inputs), ") outs(", init.typed(), ") ",
                          tail.empty() ? "-> " + init.type() : tail));
}

Made FunctionWriter::makeFill(const Request &request) {
  bool converts = isNumber(request.element) && random.chance(15);
  Term value = getScalar(!converts                  ? request.element
                         : isFloat(request.element) ? random.pick({"f64", "f16", "i8"})
                                                    : random.pick({"i8", "i64"}));
  return defineNamed("fill", {value}, makeInit(request.element, request.shape, request.depth, false));
}

Made FunctionWriter::makeElementwise(const Request &request) {
  string op = !isNumber(request.element) ? random.pick({"copy", "select"})
              : isFloat(request.element)
                  ? random.pick({"add", "sub", "mul", "div", "max", "negf", "abs", "copy"})
                  : random.pick({"add", "sub", "mul", "min", "copy", "select"});
  Strings elements(op == "select" ? 3 : op == "negf" || op == "abs" || op == "copy" ? 1 : 2, request.element);
  if (op == "select")
    elements[0] = "i1";
  if (op == "copy" && isNumber(request.element) && random.chance(50)) {
    elements[0] = random.pick({"i8", "i32"});
    op += random.chance(50) ? " {cast = #linalg.type_fn<cast_unsigned>}" : "";
  }
  Terms inputs;
  for (const string &element : elements)
    inputs.push_back(make(element, request.shape, request.depth - inputs.size()));
  return defineNamed(op, inputs, makeInit(request.element, request.shape, request.depth, false));
}

Made FunctionWriter::makeMap(const Request &request) {
  Terms inputs;
  do
    inputs.push_back(make(request.element, request.shape, request.depth - inputs.size()));
  while (random.chance(40));
  // linalg.map wants the same shape, in its types too.
  Term init = makeInit(request.element, request.shape, request.depth, false);
  for (Term &input : inputs)
    input = castTo(input, init);
  Term result = defineNamed("map", inputs, init, " ");
  Terms elements = writeBlockArguments(inputs, "", " {");
  nest([&] { write("linalg.yield " + applyUnary(compute(elements, request.element)).typed()); }, "}");
  return result;
}

Made FunctionWriter::makeTranspose(const Request &request) {
  if (request.rank() == 0)
    return {};
  std::vector<size_t> permutation = pickPermutation(request.rank());
  Term init = makeInit(request.element, request.shape, request.depth, false), input = init;
  for (size_t dim = 0; dim < request.rank(); ++dim) {
    input.shape[permutation[dim]] = init.shape[dim];
    input.isDynamic[permutation[dim]] = bool(init.isDynamic[dim]);
  }
  input = castTo(make(input.element, input.shape, request.depth), input);
  return defineNamed("transpose", {input}, init, "permutation = [" + join(permutation) + "]");
}

Made FunctionWriter::makeBroadcast(const Request &request) {
  Term init = makeInit(request.element, request.shape, request.depth, false),
       input = {"", request.element, true};
  Shape added;
  for (size_t dim = 0; dim < request.rank(); ++dim) {
    if (random.chance(40)) {
      added.push_back(dim);
      continue;
    }
    input.shape.push_back(init.shape[dim]);
    input.isDynamic.push_back(init.isDynamic[dim]);
  }
  input = castTo(make(input.element, input.shape, request.depth), input);
  return defineNamed("broadcast", {input}, init, "dimensions = [" + join(added) + "]");
}

Made FunctionWriter::makeReduce(const Request &request) {
  Term init = makeInit(request.element, request.shape, request.depth, true), input = init;
  size_t dim = random.between(0, request.rank());
  input.shape.insert(input.shape.begin() + dim, random.between(0, 6));
  input.isDynamic.insert(input.isDynamic.begin() + dim, random.chance(dynamicPercent));
  input = castTo(make(input.element, input.shape, request.depth), input);
  Term result = defineNamed("reduce", {input}, init, cat("dimensions = [", dim, "]"));
  Terms elements = writeBlockArguments({input, init}, "", " {");
  nest([&] { write("linalg.yield " + applyBinary(elements[0], elements[1]).typed()); }, "}");
  return result;
}

Made FunctionWriter::makeContraction(const Request &request) {
  if (!isNumber(request.element) || request.rank() > 3 || minir::is_contained(request.shape, 0))
    return {};
  const Shape &out = request.shape;
  int64_t k = random.pick({1, 2, 4, 6});
  struct Form {
    string op;
    Shape lhs, rhs;
  };
  Form form = out.empty()         ? Form{"dot", {k}, {k}}
              : out.size() == 2   ? Form{"matmul", {out[0], k}, {k, out[1]}}
              : out.size() == 3   ? Form{"batch_matmul", {out[0], out[1], k}, {out[0], k, out[2]}}
              : random.chance(50) ? Form{"matvec", {out[0], k}, {k}}
                                  : Form{"conv_1d", {out[0] + k - 1}, {k}};
  Term lhs = make(request.element, form.lhs, request.depth),
       rhs = make(request.element, form.rhs, request.depth - 1);
  return defineNamed(form.op, {lhs, rhs}, makeInit(request.element, out, request.depth, true));
}

} // namespace random_programs
