// Parses an op by running the steps of its syntax string, and then works out the types that the text leaves
// out.
#include "IR/Print/Syntax.h"
#include "Parser/ParserImpl.h"

#include "minir/IR/EnumAttr.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir::detail {
namespace {

class SyntaxParser {
public:
  SyntaxParser(Parser &parser, OperationState &state)
      : parser(parser), token(parser.token), state(state), info(state.name.getInfo()),
        syntax(getSyntax(info)) {}
  ParseResult run();

private:
  /// For each field, where in a list its part lies.
  template <class T> struct ByField {
    SmallVector<T, 6> all;
    struct {
      unsigned start, end;
    } parts[kAllResults + 1];
    uint32_t filled = 0;

    bool has(FieldRef field) const { return filled >> field & 1; }
    ArrayRef<T> operator[](FieldRef field) const {
      return has(field) ? ArrayRef<T>(all.data() + parts[field].start, parts[field].end - parts[field].start)
                        : ArrayRef<T>();
    }
    /// What `read` appends to `all` belongs to `field`.
    template <class Read> ParseResult fill(FieldRef field, Read read) {
      parts[field].start = all.size();
      ParseResult status = read();
      parts[field].end = all.size();
      filled |= 1u << field;
      return status;
    }
    void append(FieldRef field, ArrayRef<T> items) {
      parts[field] = {unsigned(all.size()), unsigned(all.size() + items.size())};
      append_range(all, items);
      filled |= 1u << field;
    }
  };

  ParseResult runStep(const SyntaxStep &step);
  ParseResult runCustom(const SyntaxStep &step, ArrayRef<SyntaxStep> arguments);
  bool startsHere(const SyntaxStep &step) const;
  bool atNextItemOfBlock() const;
  bool atDictionary() const;
  template <class T> void shareOut(ByField<T> &list, FieldRef all);
  template <class Read> ParseResult readItems(const SyntaxStep &step, Read readOne);
  Attribute readAttr(const SyntaxStep &step);
  ParseResult setAttr(FieldRef field, Attribute value);
  Type getSharedType() const;
  Type getUnspelledType(const FieldConstraint &constraint, Type shared) const;
  ParseResult resolveOperands(Type shared);
  ParseResult resolveOperandsAsOneList(Type shared);
  ParseResult resolveResults(Type shared);

  Parser &parser;
  const Token &token;
  OperationState &state;
  const OpInfo &info;
  const Syntax &syntax;
  ByField<OpAsmParser::UnresolvedOperand> operands;
  ByField<Type> types;
};

/// Whether the op has ended, and a new line starts another op, a block or an alias.
bool SyntaxParser::atNextItemOfBlock() const {
  if (std::find(parser.previousEnd, token.begin, '\n') == token.begin)
    return false;
  Token next = parser.peekAfter(token);
  if (token.is(Token::String))
    return next.is('(') && next.begin == token.end;
  if (token.is(Token::BlockName))
    return next.is(':') || (next.is('(') && parser.peekAfter(parser.peekAfter(next)).is(':'));
  // Results: `%a, %b:2 =`.
  while (token.is(Token::ValueName) &&
         (next.is(',') || next.is(':') || next.is(Token::Integer) || next.is(Token::ValueName)))
    next = parser.peekAfter(next);
  return next.is('=') &&
         (token.is(Token::ValueName) || token.is(Token::HashName) || token.is(Token::BangName));
}

/// Tells `{name = ...` from a region.
bool SyntaxParser::atDictionary() const {
  Token name = parser.peekAfter(token), next = parser.peekAfter(name);
  if (!name.is(Token::Word) && !name.is(Token::String))
    return false;
  // In `{a.b}` the name might be an op's, but a region is printed with blanks inside its braces.
  return next.is('=') || next.is(',') || (next.is('}') && name.begin == token.end && next.begin == name.end);
}

/// For what may be left out.
bool SyntaxParser::startsHere(const SyntaxStep &step) const {
  if (step.kind != SyntaxStep::Literal && atNextItemOfBlock())
    return false;
  if (step.shortForm)
    return parser.atParams(*step.shortForm) ||
           token.is(step.shortForm->isType ? Token::BangName : Token::HashName);
  switch (step.kind) {
  case SyntaxStep::Literal:
    return step.punctuation ? token.is(step.punctuation) : token.isWord(step.text);
  case SyntaxStep::Operands:
    return token.is(Token::ValueName);
  case SyntaxStep::Types:
  case SyntaxStep::FunctionalType:
    return parser.atType();
  case SyntaxStep::Regions:
    return token.is('{') && !atDictionary();
  case SyntaxStep::Successors:
    return token.is(Token::BlockName);
  case SyntaxStep::IndexList:
  case SyntaxStep::ArrayOfType:
    return token.is('[');
  case SyntaxStep::AngledEnum:
    return token.is('<') || token.is(Token::HashName);
  case SyntaxStep::BareEnum:
    return parser.atEnumCase(*info.fields[step.field].constraint->enumInfo);
  case SyntaxStep::SymbolName:
    return token.is(Token::SymbolName);
  case SyntaxStep::Custom: // It may spell a string as a symbol.
    return step.other > 0 && (startsHere((&step)[1]) ||
                              ((&step)[1].kind == SyntaxStep::UntypedAttr && token.is(Token::SymbolName)));
  default: // `loc(...)` is the op's own location.
    return (step.ownsBrace && token.is('{')) ||
           (parser.atAttribute(info.fields[step.field].constraint->classId) && !token.isWord("loc"));
  }
}

/// Reads one item, an optional one or a list, as the field's kind says.
template <class Read> ParseResult SyntaxParser::readItems(const SyntaxStep &step, Read readOne) {
  FieldKind kind = step.field < kMaxSyntaxFields ? info.fields[step.field].kind : FieldKind::Operands;
  if (isVariadic(kind) && !startsHere(step))
    return success();
  do {
    if (readOne())
      return failure();
  } while (isVariadic(kind) && kind != FieldKind::OptionalOperand && parser.consumeIf(','));
  return success();
}

Attribute SyntaxParser::readAttr(const SyntaxStep &step) {
  const EnumInfo *enumInfo = info.fields[step.field].constraint->enumInfo;
  if (step.shortForm && !token.is(Token::HashName))
    return Attribute(parser.readParams(*step.shortForm));
  if (step.kind == SyntaxStep::Presence)
    return UnitAttr::get(info.context);
  if (step.kind == SyntaxStep::BareEnum) {
    std::optional<uint64_t> value = parser.readEnumCases(*enumInfo);
    return value ? IntegerAttr::get(step.type, int64_t(*value)) : Attribute();
  }
  if (step.kind == SyntaxStep::AngledEnum && !token.is(Token::HashName))
    return parser.readAngledEnum(*enumInfo);
  if (step.kind == SyntaxStep::ArrayOfType && parser.consumeIf('['))
    return parser.readDenseArrayElements(step.type, ']');
  if (StringAttr name; step.kind == SyntaxStep::SymbolName)
    return parser.parseSymbolName(name) ? Attribute() : name;
  return parser.readAttribute(step.kind == SyntaxStep::UntypedAttr ? step.type : Type());
}

ParseResult SyntaxParser::setAttr(FieldRef field, Attribute value) {
  state.addAttribute(info.slotNames[info.fields[field].place.index], value);
  return success(bool(value));
}

/// Gives each field its part of what `operands` or `results` has read, if the count alone decides that.
template <class T> void SyntaxParser::shareOut(ByField<T> &list, FieldRef all) {
  ArrayRef<FieldRef> fields = all == kAllOperands ? syntax.operandFields : syntax.resultFields;
  auto [least, most] = info.counts[unsigned(all == kAllOperands ? FieldGroup::Operand : FieldGroup::Result)];
  size_t total = list[all].size();
  if (!list.has(all) || fields.empty() || total < least || total > most ||
      info.fields[fields[0]].place.numVariadic > 1)
    return;
  for (FieldRef field : fields) {
    auto [start, length] = info.fields[field].place.locate(total, nullptr);
    list.parts[field] = {list.parts[all].start + start, list.parts[all].start + start + length};
    list.filled |= 1u << field;
  }
  list.filled &= ~(1u << all);
}

ParseResult SyntaxParser::runStep(const SyntaxStep &step) {
  switch (step.kind) {
  case SyntaxStep::Literal:
    return step.punctuation    ? parser.expect(step.punctuation)
           : step.text.empty() ? ParseResult()
                               : parser.parseKeyword(step.text);
  case SyntaxStep::Newline:
    return success();
  case SyntaxStep::Operands:
    return operands.fill(step.field, [&] {
      return readItems(step, [&] { return parser.parseOperand(operands.all.emplace_back()); });
    });
  case SyntaxStep::Types:
    return types.fill(step.field, [&]() -> ParseResult {
      if (step.shortForm && !token.is(Token::BangName)) {
        types.all.push_back(Type(parser.readParams(*step.shortForm)));
        return success(bool(types.all.back()));
      }
      return readItems(step, [&] { return parser.parseType(types.all.emplace_back()); });
    });
  case SyntaxStep::FunctionalType: {
    FunctionType function;
    return failure(parser.parseType(function) || types.fill(step.field, [&] {
      return parser.addTypesToList(function.getInputs(), types.all);
    }) || types.fill(step.other, [&] { return parser.addTypesToList(function.getResults(), types.all); }));
  }
  case SyntaxStep::IndexList: {
    DenseI64ArrayAttr integers;
    return failure(operands.fill(step.field, [&] {
      return parseDynamicIndexList(parser, operands.all, integers);
    }) || setAttr(step.other, integers));
  }
  case SyntaxStep::Regions:
    return readItems(step, [&] { return parser.parseRegion(*state.addRegion()); });
  case SyntaxStep::Successors:
    return readItems(step, [&] { return parser.parseSuccessor(state.successors.emplace_back()); });
  case SyntaxStep::AttrDict:
    return parser.parseOptionalAttrDict(state.attributes);
  case SyntaxStep::AttrDictWithKeyword:
    return parser.parseOptionalAttrDictWithKeyword(state.attributes);
  default:
    return setAttr(step.field, readAttr(step));
  }
}

ParseResult SyntaxParser::runCustom(const SyntaxStep &step, ArrayRef<SyntaxStep> arguments) {
  SmallVector<CustomArgument, 2> values(arguments.size());
  for (auto [argument, value] : zip(arguments, values)) {
    if (argument.isReference && argument.kind == SyntaxStep::Operands)
      append_range(value.operands, operands[argument.field]);
    if (argument.isReference && argument.kind == SyntaxStep::Types)
      append_range(value.types, types[argument.field]);
  }
  if (info.parseCustom(step.target, parser, state, values))
    return failure();
  for (auto [argument, value] : zip(arguments, values)) {
    if (!argument.isReference && argument.kind == SyntaxStep::Operands)
      operands.append(argument.field, value.operands);
    if (!argument.isReference && argument.kind == SyntaxStep::Types)
      types.append(argument.field, value.types);
  }
  return success();
}

/// The type that a trait makes several fields share, if the text spells it for one of them.
Type SyntaxParser::getSharedType() const {
  if (info.traits & trait_bit::SameOperandsAndResultType)
    return types.all.empty() ? Type() : types.all[0];
  if (info.traits & trait_bit::SameTypeOperands)
    for (FieldRef field : syntax.operandFields)
      if (!types[field].empty())
        return types[field][0];
  return {};
}

/// Null leaves the type to the operand's definition.
Type SyntaxParser::getUnspelledType(const FieldConstraint &constraint, Type shared) const {
  if (constraint.classId == TypeID::get<AnElement>())
    for (Type type : types.all)
      if (auto shaped = dyn_cast<ShapedType>(type))
        return shaped.getElementType();
  return shared || !constraint.fixedType ? shared : constraint.fixedType(info.context);
}

ParseResult SyntaxParser::resolveOperands(Type shared) {
  if (syntax.setsSegmentSizes) {
    SmallVector<int32_t, 8> sizes;
    for (FieldRef field : syntax.operandFields)
      sizes.push_back(operands[field].size());
    state.setOperandSegmentSizes(sizes);
  }
  if (operands.has(kAllOperands) || types.has(kAllOperands))
    return resolveOperandsAsOneList(shared);
  for (FieldRef field : syntax.operandFields)
    if (types.has(field)
            ? parser.resolveOperands(operands[field], types[field], parser.getNameLoc(), state.operands)
            : parser.resolveOperands(
                  operands[field], getUnspelledType(*info.fields[field].constraint, shared), state.operands))
      return failure();
  return success();
}

/// For `operands` and `type(operands)`.
ParseResult SyntaxParser::resolveOperandsAsOneList(Type shared) {
  SmallVector<OpAsmParser::UnresolvedOperand, 4> allNames(operands[kAllOperands]);
  SmallVector<Type, 4> allTypes(types[kAllOperands]);
  for (FieldRef field : syntax.operandFields) {
    allNames.append(operands[field].begin(), operands[field].end());
    allTypes.append(types[field].begin(), types[field].end());
  }
  if (!types.has(kAllOperands) && (allTypes.empty() || shared))
    return parser.resolveOperands(allNames, shared, state.operands);
  return parser.resolveOperands(allNames, allTypes, parser.getNameLoc(), state.operands);
}

ParseResult SyntaxParser::resolveResults(Type shared) {
  if (types.has(kAllResults))
    return parser.addTypesToList(types[kAllResults], state.types);
  auto isSpelled = [&](FieldRef index) { return types.has(index); };
  if (info.inferReturnTypes && none_of(syntax.resultFields, isSpelled))
    return state.inferResultType();
  for (FieldRef index : syntax.resultFields) {
    const OpField &field = info.fields[index];
    if (types.has(index) || isVariadic(field.kind))
      state.types.append(types[index].begin(), types[index].end());
    else if (shared && (info.traits & trait_bit::SameOperandsAndResultType))
      state.types.push_back(shared);
    else if (field.constraint->fixedType)
      state.types.push_back(field.constraint->fixedType(info.context));
    else if (info.canInferResultType())
      return state.inferResultType();
    else
      report_fatal_error("the syntax of '" + info.name.str() + "' does not give the type of $" +
                         field.name.str());
  }
  return success();
}

ParseResult SyntaxParser::run() {
  ArrayRef<SyntaxStep> steps = syntax.steps;
  SmallVector<size_t, 4> clausesRead;
  for (size_t next = 0; next < steps.size();) {
    const SyntaxStep &step = steps[next++];
    if (step.kind < SyntaxStep::Custom) {
      if (runStep(step))
        return failure();
      if ((operands.filled | types.filled) >> kAllOperands != 0) {
        shareOut(operands, kAllOperands);
        shareOut(types, kAllOperands);
        shareOut(types, kAllResults);
      }
    } else if (step.kind == SyntaxStep::Custom) {
      if (runCustom(step, steps.slice(next, step.other)))
        return failure();
      next += step.other;
    } else if (step.kind == SyntaxStep::Clause && startsHere(steps[next])) {
      if (is_contained(clausesRead, next))
        return parser.emitError(parser.getCurrentLocation(), "has the clause '")
               << steps[next].text << "' twice";
      clausesRead.push_back(next);
    } else if (step.kind == SyntaxStep::Clause || step.kind == SyntaxStep::EndClause) {
      next = step.target;
    } else if (step.kind == SyntaxStep::Jump || !startsHere(steps[next + step.other])) {
      // A region that is left out is still there, and empty.
      for (; next < step.target; ++next)
        if (steps[next].kind == SyntaxStep::Regions && !steps[next].isReference &&
            info.fields[steps[next].field].kind == FieldKind::Region)
          state.addRegion();
    }
  }
  Type shared = getSharedType();
  return failure(parser.checkDistinctNames(state.attributes, parser.getNameLoc().getPointer()) ||
                 resolveOperands(shared) || resolveResults(shared));
}

} // namespace

ParseResult Parser::readWithSyntax(OperationState &state) { return SyntaxParser(*this, state).run(); }

} // namespace minir::detail
