// The sub-elements of each builtin type and attribute, and the walker and the replacer on top of them.
#include "minir/IR/AttrTypeSubElements.h"

#include "minir/IR/Operation.h"
#include "minir/Support/STLExtras.h"

namespace minir {
using detail::Storage;
using detail::SubElementMap;

namespace {

/// Takes one builtin element apart and puts it together again.
struct ElementMapper {
  /// Maps `parts`. If any of them changed, the result is `make(parts...)`.
  template <class Make, class... Parts> const Storage *operator()(Make make, Parts... parts) const {
    Arena scratch;
    detail::ParameterRebuilder rebuilder{scratch, map};
    (rebuilder.rebuild(parts), ...);
    if (rebuilder.hasFailed)
      return nullptr;
    return rebuilder.hasChanged ? make(parts...).getImpl() : element;
  }

  const Storage *element;
  SubElementMap map;
};

} // namespace

static const Storage *mapBuiltinType(Type type, ElementMapper remake) {
  MLIRContext *context = type.getContext();
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return remake(
        [&](Type element, Attribute encoding) {
          return RankedTensorType::get(tensor.getShape(), element, encoding);
        },
        tensor.getElementType(), tensor.getEncoding());
  if (auto memref = dyn_cast<MemRefType>(type))
    return remake([&](Type element, Attribute layout,
                      Attribute space) { return MemRefType::get(memref.getShape(), element, layout, space); },
                  memref.getElementType(), memref.getLayout(), memref.getMemorySpace());
  if (auto memref = dyn_cast<UnrankedMemRefType>(type))
    return remake([](Type element, Attribute space) { return UnrankedMemRefType::get(element, space); },
                  memref.getElementType(), memref.getMemorySpace());
  if (auto shaped = dyn_cast<ShapedType>(type))
    return remake([&](Type element) { return shaped.clone(element); }, shaped.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    return remake(ComplexType::get, complex.getElementType());
  if (auto tuple = dyn_cast<TupleType>(type))
    return remake([&](ArrayRef<Type> types) { return TupleType::get(context, types); }, tuple.getTypes());
  if (auto function = dyn_cast<FunctionType>(type))
    return remake(
        [&](ArrayRef<Type> inputs, ArrayRef<Type> results) { return function.clone(inputs, results); },
        function.getInputs(), function.getResults());
  return type.getImpl();
}

/// The same data under another type. Where the data does not fit that type, the attribute stays as it is.
static Attribute retype(TypedAttr attr, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(attr); integer && type.isIntOrIndex())
    return IntegerAttr::get(type, integer.getInt());
  if (auto real = dyn_cast<FloatAttr>(attr); real && type.isFloat())
    return FloatAttr::get(type, real.getValueAsDouble());
  if (auto string = dyn_cast<StringAttr>(attr))
    return StringAttr::get(string.getValue(), type);
  if (auto opaque = dyn_cast<OpaqueAttr>(attr))
    return OpaqueAttr::get(opaque.getDialectNamespace(), opaque.getAttrData(), type);

  auto before = dyn_cast<ShapedType>(attr.getType()), after = dyn_cast<ShapedType>(type);
  if (!before || !after || !after.hasStaticShape(before.getShape()) ||
      before.getElementType() != after.getElementType())
    return attr;
  if (auto sparse = dyn_cast<SparseElementsAttr>(attr))
    return SparseElementsAttr::get(after, sparse.getIndices(), sparse.getValues());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr))
    return DenseResourceElementsAttr::get(after, resource.getRawHandle());
  return cast<DenseElementsAttr>(attr).reshape(after);
}

static const Storage *mapBuiltinAttr(Attribute attr, ElementMapper remake) {
  MLIRContext *context = attr.getContext();
  if (auto typed = dyn_cast<TypedAttr>(attr); typed && !isa<NoneType>(typed.getType()))
    return remake([&](Type type) { return retype(typed, type); }, typed.getType());
  if (auto type = dyn_cast<TypeAttr>(attr))
    return remake(TypeAttr::get, type.getValue());
  if (auto array = dyn_cast<ArrayAttr>(attr))
    return remake([&](ArrayRef<Attribute> elements) { return ArrayAttr::get(context, elements); },
                  array.getValue());
  if (auto dictionary = dyn_cast<DictionaryAttr>(attr))
    return remake([&](ArrayRef<NamedAttribute> entries) { return DictionaryAttr::get(context, entries); },
                  dictionary.getValue());
  if (auto reference = dyn_cast<SymbolRefAttr>(attr))
    return remake(
        [](StringAttr root, ArrayRef<FlatSymbolRefAttr> nested) { return SymbolRefAttr::get(root, nested); },
        reference.getRootReference(), reference.getNestedReferences());
  if (auto distinct = dyn_cast<DistinctAttr>(attr))
    return remake(DistinctAttr::create, distinct.getReferencedAttr());
  if (auto named = dyn_cast<NameLoc>(attr))
    return remake([](StringAttr name, Location child) { return NameLoc::get(name, child); }, named.getName(),
                  named.getChildLoc());
  if (auto call = dyn_cast<CallSiteLoc>(attr))
    return remake([](Location callee, Location caller) { return CallSiteLoc::get(callee, caller); },
                  call.getCallee(), call.getCaller());
  if (auto fused = dyn_cast<FusedLoc>(attr))
    return remake(
        [&](ArrayRef<Location> parts, Attribute metadata) { return FusedLoc::get(context, parts, metadata); },
        fused.getLocations(), fused.getMetadata());
  return attr.getImpl();
}

const Storage *detail::mapSubElements(const Storage *element, SubElementMap map) {
  if (const ClassInfo *info = getClassInfo(element))
    return info->mapSubElements(element, map);
  if (auto type = getElementAs<Type>(element))
    return mapBuiltinType(type, {element, map});
  return mapBuiltinAttr(Attribute(element), {element, map});
}

template <class Root>
void detail::Nesting<Root>::walkImmediateSubElements(function_ref<void(Attribute)> visitAttr,
                                                     function_ref<void(Type)> visitType) const {
  mapSubElements(this->impl, [&](const Storage *element) {
    if (auto type = getElementAs<Type>(element))
      visitType(type);
    else
      visitAttr(Attribute(element));
    return element;
  });
}
template class detail::Nesting<Type>;
template class detail::Nesting<Attribute>;

WalkResult AttrTypeWalker::visit(const Storage *element) {
  for (auto &visitor : reverse(visitors))
    if (WalkResult result = visitor(element); result != WalkResult::advance())
      return result;
  return WalkResult::advance();
}

WalkResult AttrTypeWalker::walk(const Storage *element, WalkOrder order) {
  if (!element)
    return WalkResult::advance();
  if (auto seen = wasInterrupted.find(element); seen != wasInterrupted.end())
    return success(!seen->second);

  WalkResult result = order == WalkOrder::PreOrder ? visit(element) : WalkResult::advance();
  auto descend = [&](const Storage *inner) { return walk(inner, order).wasInterrupted() ? nullptr : inner; };
  if (result == WalkResult::advance() && !detail::mapSubElements(element, descend))
    result = WalkResult::interrupt();
  if (order == WalkOrder::PostOrder && !result.wasInterrupted())
    result = visit(element);
  wasInterrupted[element] = result.wasInterrupted();
  return success(!result.wasInterrupted());
}

const Storage *AttrTypeReplacer::replace(const Storage *element) {
  if (!element)
    return nullptr;
  if (auto seen = known.find(element); seen != known.end())
    return seen->second;
  // A replacement that holds what it replaces keeps that as it is.
  known[element] = element;

  Answer answer;
  for (size_t i = replacements.size(); i > 0 && !answer; --i)
    answer = replacements[i - 1](element);
  auto [result, next] = answer.value_or(std::pair(element, WalkResult::advance()));
  if (next.wasInterrupted())
    result = nullptr;
  if (result && !next.wasSkipped())
    result = detail::mapSubElements(result, [this](const Storage *inner) { return replace(inner); });
  known[element] = result;
  return result;
}

void AttrTypeReplacer::replaceElementsIn(Operation *op, bool replaceAttrs, bool replaceLocs,
                                         bool replaceTypes) {
  auto replaceLoc = [&](Location loc) -> Location {
    auto replacement = dyn_cast<LocationAttr>(replace(Attribute(loc.getUniqued())));
    return replacement ? Location(replacement) : loc;
  };
  auto replaceTypeOf = [&](Value value) {
    if (Type type = replace(value.getType()); type && type != value.getType())
      value.setType(type);
  };
  if (replaceAttrs) {
    DictionaryAttr before = op->getAttrDictionary();
    if (auto after = dyn_cast<DictionaryAttr>(replace(before)); after && after != before)
      op->setAttrs(after);
  }
  if (replaceLocs)
    op->setLoc(replaceLoc(op->getLoc()));
  if (replaceTypes)
    for_each(op->getResults(), replaceTypeOf);
  for (Block &block : op->getBlocks()) {
    for (BlockArgument argument : block.getArguments()) {
      if (replaceLocs)
        argument.setLoc(replaceLoc(argument.getLoc()));
      if (replaceTypes)
        replaceTypeOf(argument);
    }
  }
}

void AttrTypeReplacer::recursivelyReplaceElementsIn(Operation *op, bool replaceAttrs, bool replaceLocs,
                                                    bool replaceTypes) {
  op->walk([&](Operation *nested) { replaceElementsIn(nested, replaceAttrs, replaceLocs, replaceTypes); });
}

} // namespace minir
