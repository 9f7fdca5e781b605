// The makers of tensors other than linalg ops: leaves, reshapes, pads, slices and control flow.
#include "random/FunctionWriter.h"

namespace random_programs {

using Made = std::optional<Term>;

// Leaves.

Made FunctionWriter::makeArgument(const Request &request) {
  return addArgument(describe(request.element, request.shape));
}

Made FunctionWriter::makeReused(const Request &request) {
  Terms fitting;
  for (const Term &tensor : tensors)
    if (tensor.element == request.element && tensor.shape == request.shape)
      fitting.push_back(tensor);
  return fitting.empty() ? Made() : random.chance(50) ? fitting.back() : random.pick(fitting);
}

Made FunctionWriter::makeConstant(const Request &request) {
  Term tensor = {"", request.element, true, request.shape, Flags(request.rank(), false)};
  string literal =
      random.chance(60) ? makeLiteral(tensor.element) : makeDenseLiteral(tensor.element, tensor.shape);
  return define(tensor, "arith.constant dense<" + literal + "> : " + tensor.type());
}

Made FunctionWriter::makeSplat(const Request &request) {
  Term tensor = describe(request.element, request.shape);
  string sizes = getDynamicSizes(tensor), value = getScalar(tensor.element).name;
  return define(tensor,
                "tensor.splat " + value + (sizes.empty() ? "" : "[" + sizes + "]") + " : " + tensor.type());
}

// Reshapes.

/// The reassociation whose groups have these lengths.
static string formatGroups(const Shape &lengths) {
  Strings groups;
  int64_t next = 0;
  for (int64_t length : lengths) {
    groups.push_back("[" + join(minir::seq(next, next + length)) + "]");
    next += length;
  }
  return "[" + join(groups) + "]";
}

Made FunctionWriter::makeCollapse(const Request &request) {
  Shape expanded(request.rank() ? 0 : random.between(1, 2), 1), lengths;
  for (int64_t size : request.shape) {
    lengths.push_back(random.pick({1, 1, 2, 2, 2, 3}));
    for (int64_t i = 1; i < lengths.back(); ++i) {
      int64_t factor = random.chance(15) ? 1 : random.between(2, 4);
      for (; size % factor != 0; --factor) {
      }
      expanded.push_back(factor);
      size /= factor;
    }
    expanded.push_back(size);
    if (lengths.back() > 1 && random.chance(50))
      std::swap(expanded.end()[-1], expanded.end()[-2]);
  }
  if (expanded.size() == request.rank() || expanded.size() > 6)
    return {};

  Term source = make(request.element, expanded, request.depth),
       result = {"", request.element, true, request.shape};
  if (request.rank() == 0)
    source = castTo(source, {"", source.element, true, expanded, Flags(expanded.size(), false)});
  size_t next = 0;
  for (int64_t length : lengths) {
    result.isDynamic.push_back(false);
    while (length--)
      result.isDynamic.back() = source.isDynamic[next++] || result.isDynamic.back();
  }
  return define(result, cat("tensor.collapse_shape ", source.name, " ", formatGroups(lengths), " : ",
                            source.type(), " into ", result.type()));
}

Made FunctionWriter::makeExpand(const Request &request) {
  Shape collapsed, lengths;
  bool isFromRankZero =
      minir::all_of(request.shape, [](int64_t size) { return size == 1; }) && random.chance(50);
  for (size_t dim = 0; dim < request.rank() && !isFromRankZero; ++dim) {
    if (dim == 0 || random.chance(40)) {
      collapsed.push_back(1);
      lengths.push_back(0);
    }
    collapsed.back() *= request.shape[dim];
    ++lengths.back();
  }
  if (collapsed.size() == request.rank())
    return {};

  // A group has a dynamic size exactly if its source is dynamic.
  Term source = make(request.element, collapsed, request.depth);
  Term result = {"", request.element, true, request.shape, Flags(request.rank(), false)};
  for (size_t group = 0, first = 0; group < lengths.size(); first += lengths[group++])
    while (source.isDynamic[group]) {
      result.isDynamic[first + random.between(0, lengths[group] - 1)] = true;
      if (random.chance(50))
        break;
    }
  Strings sizes;
  for (size_t dim = 0; dim < request.rank(); ++dim)
    sizes.push_back(result.isDynamic[dim] ? getSize(request.shape[dim]) : to_string(request.shape[dim]));
  return define(result, cat("tensor.expand_shape ", source.name, " ", formatGroups(lengths),
                            " output_shape [", join(sizes), "] : ", source.type(), " into ", result.type()));
}

Made FunctionWriter::makeCast(const Request &request) {
  Term source = make(request.element, request.shape, request.depth), result = source;
  for (size_t dim = 0; dim < request.rank(); ++dim)
    result.isDynamic[dim] = random.chance(50);
  return castTo(source, result);
}

// Pads and slices.

Made FunctionWriter::makePad(const Request &request) {
  if (request.rank() == 0)
    return {};
  Request inner = request;
  for (int64_t &size : inner.shape)
    size -= random.chance(50) ? random.between(0, std::min<int64_t>(size, 2)) : 0;
  Made source = random.chance(30) ? makeCollapse(inner) : random.chance(70) ? makeExpand(inner) : Made();
  if (!source)
    source = make(inner.element, inner.shape, inner.depth);

  Term result = {"", request.element, true, request.shape};
  Strings low, high;
  Terms indices;
  for (size_t dim = 0; dim < request.rank(); ++dim) {
    int64_t total = request.shape[dim] - inner.shape[dim], before = random.between(0, total);
    bool isDynamic = source->isDynamic[dim], isLiteral = total == 0 && random.chance(85);
    low.push_back(isLiteral ? "0" : getMixedSize(before, isDynamic));
    high.push_back(isLiteral ? "0" : getMixedSize(total - before, isDynamic));
    result.isDynamic.push_back(isDynamic && random.chance(85));
    indices.push_back({"", "index"});
  }
  Made outside = random.chance(60) ? getScalar(request.element) : Made();
  result = define(result, cat("tensor.pad ", source->name, random.chance(10) ? " nofold" : "", " low[",
                              join(low), "] high[", join(high), "] {"));
  indices = writeBlockArguments(indices, "^bb0", ":");
  nest(
      [&] {
        Term value = outside             ? *outside
                     : random.chance(50) ? getScalar(result.element)
                                         : compute(indices, result.element);
        write("tensor.yield " + value.typed());
      },
      "} : " + source->type() + " to " + result.type());
  return result;
}

Made FunctionWriter::makeExtractSlice(const Request &request) {
  Term result = {"", request.element, true, request.shape};
  Shape whole;
  Strings offsets, sizes, strides;
  auto addDimension = [&](int64_t size, const string &sizeText) {
    int64_t offset = random.between(0, 1), stride = random.pick({1, 1, 2});
    bool ignored = false;
    whole.push_back(offset + std::max<int64_t>(size - 1, 0) * stride + random.between(1, 2));
    offsets.push_back(getMixedSize(offset, ignored));
    sizes.push_back(sizeText);
    strides.push_back(getMixedSize(stride, ignored));
  };
  for (size_t dim = 0; dim <= request.rank(); ++dim) {
    if (random.chance(15))
      addDimension(1, "1"); // One that the result leaves out.
    if (bool isDynamic = false; dim < request.rank()) {
      addDimension(request.shape[dim], getMixedSize(request.shape[dim], isDynamic));
      result.isDynamic.push_back(isDynamic);
    }
  }
  Term source = make(request.element, whole, request.depth);
  return define(result, cat("tensor.extract_slice ", source.name, "[", join(offsets), "] [", join(sizes),
                            "] [", join(strides), "] : ", source.type(), " to ", result.type()));
}

Made FunctionWriter::makeInsertSlice(const Request &request) {
  if (minir::is_contained(request.shape, 0))
    return {};
  Term part = {"", request.element, true};
  Strings offsets, sizes, strides;
  for (int64_t extent : request.shape) {
    int64_t stride = random.pick({1, 1, 2}), size = random.between(1, (extent - 1) / stride + 1);
    bool isDynamic = false, ignored = false;
    offsets.push_back(getMixedSize(random.between(0, extent - 1 - (size - 1) * stride), ignored));
    sizes.push_back(getMixedSize(size, isDynamic));
    strides.push_back(getMixedSize(stride, ignored));
    if (size != 1 || isDynamic || random.chance(60)) {
      part.shape.push_back(size);
      part.isDynamic.push_back(isDynamic);
    }
  }
  part = castTo(make(part.element, part.shape, request.depth), part);
  Term whole = make(request.element, request.shape, request.depth - 1);
  return define(whole, cat("tensor.insert_slice ", part.name, " into ", whole.name, "[", join(offsets), "] [",
                           join(sizes), "] [", join(strides), "] : ", part.type(), " into ", whole.type()));
}

Made FunctionWriter::makeConcat(const Request &request) {
  if (request.rank() == 0 || minir::is_contained(request.shape, 0))
    return {};
  size_t dim = random.between(0, request.rank() - 1);
  Terms parts;
  for (int64_t left = request.shape[dim]; left > 0; left -= parts.back().shape[dim]) {
    Shape shape = request.shape;
    shape[dim] = parts.size() == 2 ? left : random.between(1, left);
    parts.push_back(make(request.element, shape, request.depth - 1));
  }
  Term result = describe(request.element, request.shape);
  return define(result, cat("tensor.concat dim(", dim, ") ", joinNames(parts), " : (", joinTypes(parts),
                            ") -> ", result.type()));
}

// Control flow.

Made FunctionWriter::makeLoop(const Request &request) {
  Term init = make(request.element, request.shape, request.depth - 1), carried = init;
  carried.name = newName();
  string zero = getSize(0), count = getSize(random.between(0, 3)), one = getSize(1), index = newName();
  Term result = define(init, cat("scf.for ", index, " = ", zero, " to ", count, " step ", one, " iter_args(",
                                 carried.name, " = ", init.name, ") -> (", init.type(), ") {"));
  nest(
      [&] {
        tensors.push_back(carried);
        Term term = make(request.element, request.shape, request.depth);
        Term difference = defineNamed(
            request.element == "i1" || request.element == "index" ? "copy" : "sub",
            request.element == "i1" || request.element == "index" ? Terms{term} : Terms{term, carried},
            carried);
        write("scf.yield " + difference.typed());
      },
      "}");
  return result;
}

/// An op without effects that stops the program if it is run.
void FunctionWriter::writeFailingOp(const string &element, int depth) {
  Term three = make(element, {3}, depth), vague = {"", element, true, {3}, {true}};
  string type = vague.type(), some = castTo(three, vague).name,
         more = castTo(make(element, {4}, 0), vague).name;
  string zero = getSize(0), seven = getSize(7);
  string sum = isFloat(element) ? "arith.addf " : "arith.addi ";
  Strings ops = {
      cat("tensor.extract ", three.name, "[", seven, "] : ", three.type()),
      cat("tensor.insert ", getScalar(element).name, " into ", some, "[", seven, "] : ", type),
      cat("tensor.extract_slice ", some, "[", seven, "] [2] [1] : ", type, " to tensor<2x", element, ">"),
      cat("tensor.insert_slice ", more, " into ", some, "[0] [", getSize(4), "] [1] : ", type, " into ",
          type),
      cat("tensor.empty(", getSize(-1), ") : ", type),
      cat("tensor.cast ", some, " : ", type, " to tensor<5x", element, ">"),
      cat("tensor.expand_shape ", some, " [[0, 1]] output_shape [", seven, ", 2] : ", type,
          " into tensor<?x2x", element, ">"),
      cat("tensor.dim ", some, ", ", seven, " : ", type),
      cat("affine.apply affine_map<()[a, b] -> (a ", random.pick({"floordiv", "ceildiv", "mod"}), " b)>()[",
          seven, ", ", zero, "]"),
      cat("arith.", random.pick({"divsi", "divui", "remsi", "floordivsi"}), " ", seven, ", ", zero,
          " : index"),
      cat(sum, some, ", ", more, " : ", type),
      cat("linalg.copy ins(", some, " : ", type, ") outs(", more, " : ", type, ") -> ", type)};
  write(newName() + " = " + random.pick(ops));
}

/// A loop that never runs, full of ops that must therefore never run either.
Made FunctionWriter::makeIdleLoop(const Request &request) {
  Term init = make(request.element, request.shape, request.depth);
  string lower = getSize(random.between(1, 2)), upper = getSize(random.between(0, 1)), one = getSize(1);
  Term result = define(init, cat("scf.for ", newName(), " = ", lower, " to ", upper, " step ", one,
                                 " iter_args(", newName(), " = ", init.name, ") -> (", init.type(), ") {"));
  nest(
      [&] {
        do
          writeFailingOp(request.element, request.depth - 1);
        while (random.chance(40));
        write("scf.yield " + castTo(make(init.element, init.shape, 0), init).typed());
      },
      "}");
  return result;
}

Made FunctionWriter::makeBranch(const Request &request) {
  Term result = describe(request.element, request.shape), condition = getScalar("i1");
  result = define(result, "scf.if " + condition.name + " -> (" + result.type() + ") {");
  for (const char *closing : {"} else {", "}"})
    nest(
        [&] {
          write("scf.yield " + castTo(make(result.element, result.shape, request.depth), result).typed());
        },
        closing);
  return result;
}

Made FunctionWriter::makeCall(const Request &request) {
  FunctionWriter callee(random, dynamicPercent, callees);
  Term result = callee.make(request.element, request.shape, std::min(request.depth, 2));
  string name = "@f" + to_string(callees.size());
  callees.push_back(callee.finish("private " + name, {result}));
  Terms operands;
  for (const Term &argument : callee.arguments)
    operands.push_back(argument.isTensor
                           ? castTo(make(argument.element, argument.shape, request.depth - 1), argument)
                       : argument.size ? Term{getSize(*argument.size), "index"}
                                       : getScalar(argument.element));
  return define(result, cat("func.call ", name, "(", joinNames(operands), ") : (", joinTypes(operands),
                            ") -> ", result.type()));
}

} // namespace random_programs
