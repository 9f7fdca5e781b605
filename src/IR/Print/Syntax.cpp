// Checks a syntax string against the op's fields and compiles it.
#include "IR/Print/Syntax.h"

#include "IR/Print/Printer.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir::detail {
namespace {

template <class T> ArrayRef<T> copyToContext(ArrayRef<T> items, MLIRContext *context) {
  return {reinterpret_cast<const T *>(context->getUniquer().copy(asBytes(items)).data()), items.size()};
}

class SyntaxCompiler {
public:
  SyntaxCompiler(const OpInfo &info, bool isOp) : info(info), isOp(isOp), rest(info.syntax) {}
  Syntax compile();

private:
  void require(bool condition, const Twine &problem) {
    if (!condition)
      report_fatal_error("in the syntax of '" + info.name.str() + "', before \"" + rest.str() +
                         "\": " + problem);
  }
  bool consume(StringRef text) { return (rest = rest.ltrim()).consume_front(text); }
  void expect(StringRef text) { require(consume(text), "expected '" + text.str() + "'"); }
  FieldGroup groupOf(FieldRef field) const {
    return field == kAllOperands  ? FieldGroup::Operand
           : field == kAllResults ? FieldGroup::Result
                                  : getGroup(info.fields[field].kind);
  }

  FieldRef readField();
  FieldRef readTypedField();
  FieldRef readSpelledField();
  void compileElement();
  void compileLiteral();
  void compileGroup();
  void compileCustom();
  void compileClauses();
  void compileAllParams();
  void compileStruct();
  const ClassSyntax *findShortForm(FieldRef field) const;
  SyntaxStep getStepFor(FieldRef field);
  void addSpaced(SyntaxStep step);

  const OpInfo &info;
  bool isOp; ///< Or else a type or attribute.
  StringRef rest;
  SmallVector<SyntaxStep, 16> steps;
  uint32_t spelledFields = 0, typedFields = 0;
  unsigned numCustom = 0;
  bool hasAttrDict = false, hasSelfType = false, mayNotFit = false;
  // What MLIR's spacing rules know about the previous element.
  bool wantsSpace = true, afterPunctuation = false;
  bool afterGroup = false;
};

FieldRef SyntaxCompiler::readField() {
  if (consume("operands"))
    return kAllOperands;
  if (consume("results"))
    return kAllResults;
  require(consume("$"), "expected a literal, a $field or a directive");
  size_t length = 0;
  while (length < rest.size() && isWordCharacter(rest[length]) && rest[length] != '$')
    ++length;
  FieldRef field = 0;
  while (field < info.fields.size() && info.fields[field].name != rest.take_front(length))
    ++field;
  require(field < info.fields.size(), "the op has no field of this name");
  rest = rest.drop_front(length);
  return field;
}

FieldRef SyntaxCompiler::readTypedField() {
  FieldRef field = readField();
  require(groupOf(field) <= FieldGroup::Result, "only operands and results have types");
  typedFields |= 1u << field;
  return field;
}

FieldRef SyntaxCompiler::readSpelledField() {
  FieldRef field = readField();
  require(!(spelledFields >> field & 1), "this field is spelled twice");
  spelledFields |= 1u << field;
  return field;
}

void SyntaxCompiler::addSpaced(SyntaxStep step) {
  step.spaceBefore = wantsSpace || !afterPunctuation;
  step.spaceAfterWord = std::exchange(afterGroup, false);
  wantsSpace = true;
  afterPunctuation = false;
  steps.push_back(step);
}

void SyntaxCompiler::compileLiteral() {
  require(rest.contains('`'), "the literal has no closing '`'");
  auto [text, after] = rest.split('`');
  rest = after;
  bool wasAfterGroup = std::exchange(afterGroup, false);
  if (text == "\\n" || text == "\n")
    return steps.push_back({SyntaxStep::Newline});
  if (text.empty() || text == " ") {
    wantsSpace = false;
    afterPunctuation = text.empty();
    if (!text.empty())
      steps.push_back({.kind = SyntaxStep::Literal, .spaceBefore = true});
    return;
  }

  bool isKeyword = isLetter(text[0]) || text[0] == '_';
  require(isKeyword || text == "->" || text == "..." ||
              (text.size() == 1 && StringRef(":,=<>()[]{}?+-*|").contains(text)),
          "a literal is a keyword or punctuation");
  char punctuation = isKeyword ? 0 : text == "->" ? 'a' : text == "..." ? 'e' : text[0];
  bool hugsPrevious = StringRef(afterPunctuation ? ">)}]," : "<>(){}[],").contains(text[0]);
  steps.push_back({.kind = SyntaxStep::Literal,
                   .spaceBefore = wantsSpace && !hugsPrevious,
                   .spaceAfterWord = isKeyword && wasAfterGroup,
                   .punctuation = punctuation,
                   .text = text});
  wantsSpace = !StringRef("<({[").contains(text[0]);
  afterPunctuation = !isKeyword;
}

SyntaxStep SyntaxCompiler::getStepFor(FieldRef field) {
  auto step = [&](SyntaxStep::Kind kind, Type type = {}) {
    return SyntaxStep{.kind = kind, .field = field, .type = type};
  };
  FieldGroup group = groupOf(field);
  require(isOp || group == FieldGroup::Attr, "a type or attribute has only parameters");
  if (!isOp)
    return {.kind = SyntaxStep::PlainAttr, .field = field, .text = info.fields[field].name};
  require(group != FieldGroup::Result, "a result can only appear in type()");
  if (group != FieldGroup::Attr)
    return step(group == FieldGroup::Operand  ? SyntaxStep::Operands
                : group == FieldGroup::Region ? SyntaxStep::Regions
                                              : SyntaxStep::Successors);

  const FieldConstraint &constraint = *info.fields[field].constraint;
  if (constraint.isIntEnum)
    return step(SyntaxStep::BareEnum, constraint.fixedType ? constraint.fixedType(info.context)
                                                           : IntegerType::get(info.context, 64));
  if (constraint.enumInfo)
    return step(SyntaxStep::AngledEnum);
  if (constraint.fixedType)
    return step(SyntaxStep::UntypedAttr, constraint.fixedType(info.context));
  if (constraint.classId == TypeID::get<DenseF32ArrayAttr>())
    return step(SyntaxStep::ArrayOfType, Float32Type::get(info.context));
  if (constraint.classId == TypeID::get<DenseF64ArrayAttr>())
    return step(SyntaxStep::ArrayOfType, Float64Type::get(info.context));
  if (info.fields[field].name == "sym_name")
    return step(SyntaxStep::SymbolName);
  if (constraint.classId == TypeID::get<StringAttr>())
    return step(SyntaxStep::UntypedAttr, NoneType::get(info.context));
  const std::pair<TypeID, unsigned> arrays[] = {{TypeID::get<DenseI64ArrayAttr>(), 64},
                                                {TypeID::get<DenseI32ArrayAttr>(), 32},
                                                {TypeID::get<DenseI16ArrayAttr>(), 16},
                                                {TypeID::get<DenseI8ArrayAttr>(), 8},
                                                {TypeID::get<DenseBoolArrayAttr>(), 1}};
  for (auto [classId, width] : arrays)
    if (constraint.classId == classId)
      return step(SyntaxStep::ArrayOfType, IntegerType::get(info.context, width));
  return {.kind = SyntaxStep::PlainAttr, .field = field, .shortForm = findShortForm(field)};
}

const ClassSyntax *SyntaxCompiler::findShortForm(FieldRef field) const {
  if (field >= kMaxSyntaxFields || isVariadic(info.fields[field].kind))
    return nullptr;
  const ClassSyntax *syntax = findClassSyntax(info.context, info.fields[field].constraint->classId);
  return syntax && syntax->hasShortForm ? syntax : nullptr;
}

void SyntaxCompiler::compileAllParams() {
  size_t start = steps.size();
  addSpaced({SyntaxStep::Params});
  for (FieldRef field = 0; field < FieldRef(info.fields.size()); ++field) {
    if (hasSelfType && spelledFields >> field & 1)
      continue;
    steps.push_back(getStepFor(field));
    spelledFields |= 1u << field;
  }
  steps[start].other = steps.size() - start - 1;
}

// struct ::= `struct(` (`params` | element (`,` element)*) `)`
void SyntaxCompiler::compileStruct() {
  size_t start = steps.size();
  addSpaced({SyntaxStep::Struct});
  do
    compileElement();
  while (consume(","));
  expect(")");
  auto isList = [](const SyntaxStep &step) { return step.kind == SyntaxStep::Params; };
  steps.erase(std::remove_if(steps.begin() + start, steps.end(), isList), steps.end());
  for (const SyntaxStep &step : drop_begin(steps, start + 1))
    require(step.kind == SyntaxStep::PlainAttr, "struct() lists parameters");
  steps[start].other = steps.size() - start - 1;
}

// group ::= `(` element+ `)` (`:` `(` element+ `)`)? `?`
void SyntaxCompiler::compileGroup() {
  size_t group = steps.size();
  steps.push_back({SyntaxStep::Group});
  std::pair spacingBefore = {wantsSpace, afterPunctuation};
  bool anchored = false;
  while (!consume(")")) {
    bool wantedSpace = wantsSpace, wasAfterPunctuation = afterPunctuation;
    size_t start = steps.size();
    compileElement();
    if (!consume("^"))
      continue;
    bool isCustom = start + 1 < steps.size() && steps[start].kind == SyntaxStep::Custom;
    SyntaxStep &anchor = isCustom ? steps[start + 1] : steps.back();
    require(!anchored && anchor.kind > SyntaxStep::Newline, "a group has one field as its anchor");
    anchored = true;
    steps[group].field = anchor.field;
    if (anchor.kind == SyntaxStep::PlainAttr && steps.size() > group + 2 &&
        info.fields[anchor.field].constraint->classId == TypeID::get<UnitAttr>()) {
      anchor = {.kind = SyntaxStep::Presence, .field = anchor.field};
      wantsSpace = wantedSpace;
      afterPunctuation = wasAfterPunctuation;
    }
  }
  require(anchored, "the group has no anchor marked '^'");
  for (size_t i = group + 1; steps[i].kind <= SyntaxStep::Newline && steps[i].text.empty(); ++i)
    ++steps[group].other;
  // Most groups are `(... $a^ ...)?` with no other field. An attribute at the start must be told by its text.
  const SyntaxStep &first = steps[group + 1 + steps[group].other];
  mayNotFit |= first.kind == SyntaxStep::PlainAttr;
  for (const SyntaxStep &step : drop_begin(steps, group))
    mayNotFit |= step.showsField() && step.field != steps[group].field;

  // In a type or attribute, MLIR spaces what follows as if the group were left out.
  if (!isOp)
    std::tie(wantsSpace, afterPunctuation) = spacingBefore;

  size_t last = group;
  if (consume(":")) {
    mayNotFit = true;
    last = steps.size();
    steps.push_back({SyntaxStep::Jump});
    steps[group].target = steps.size();
    for (expect("("); !consume(")");)
      compileElement();
  }
  steps[last].target = steps.size();
  expect("?");
  afterGroup = !isOp;
}

// custom ::= `custom<` name `>(` (element | `ref(` element `)`),* `)`
void SyntaxCompiler::compileCustom() {
  require(info.parseCustom || !isOp, "the op has no parseCustom and printCustom");
  rest = rest.split('>').second;
  expect("(");
  size_t custom = steps.size();
  addSpaced({.kind = SyntaxStep::Custom, .target = numCustom++});
  for (; !consume(")"); consume(",")) {
    bool isReference = consume("ref(");
    uint32_t spelledBefore = isReference ? std::exchange(spelledFields, 0) : 0;
    compileElement();
    require(steps.size() == custom + 2 + steps[custom].other,
            "a custom directive takes fields and their types");
    ++steps[custom].other;
    steps.back().isReference = isReference;
    spelledFields |= spelledBefore;
    if (isReference)
      expect(")");
  }
}

// oilist ::= `oilist(` literal element* (`|` literal element*)* `)`
void SyntaxCompiler::compileClauses() {
  unsigned first = steps.size();
  do {
    size_t clause = steps.size();
    steps.push_back({SyntaxStep::Clause});
    wantsSpace = true;
    expect("`");
    compileLiteral();
    while (!rest.ltrim().starts_with('|') && !rest.ltrim().starts_with(')')) {
      compileElement();
      SyntaxStep &last = steps.back();
      if (last.kind == SyntaxStep::PlainAttr &&
          info.fields[last.field].constraint->classId == TypeID::get<UnitAttr>())
        last = {.kind = SyntaxStep::Presence, .field = last.field};
    }
    steps.push_back({.kind = SyntaxStep::EndClause, .target = first});
    steps[clause].target = steps.size();
  } while (consume("|"));
  expect(")");
  wantsSpace = mayNotFit = true;
}

void SyntaxCompiler::compileElement() {
  if (consume("`"))
    return compileLiteral();
  if (consume("("))
    return compileGroup();
  if (!isOp && consume("params")) {
    compileAllParams();
  } else if (!isOp && consume("struct(")) {
    compileStruct();
  } else if (!isOp && consume("self-type(")) {
    readSpelledField();
    hasSelfType = true;
    expect(")");
  } else if (isOp && consume("attr-dict")) {
    steps.push_back(
        {rest.consume_front("-with-keyword") ? SyntaxStep::AttrDictWithKeyword : SyntaxStep::AttrDict});
    hasAttrDict = true;
    afterPunctuation = false;
  } else if (consume("qualified(")) {
    compileElement();
    if (steps.back().kind == SyntaxStep::AngledEnum || steps.back().kind == SyntaxStep::ArrayOfType)
      steps.back().kind = SyntaxStep::PlainAttr;
    steps.back().isQualified = true;
    expect(")");
  } else if (consume("type(")) {
    FieldRef field = readTypedField();
    addSpaced({.kind = SyntaxStep::Types, .field = field, .shortForm = findShortForm(field)});
    expect(")");
  } else if (consume("functional-type(")) {
    FieldRef inputs = readTypedField();
    expect(",");
    addSpaced({.kind = SyntaxStep::FunctionalType, .field = inputs, .other = readTypedField()});
    expect(")");
  } else if (consume("custom<DynamicIndexList>(")) {
    FieldRef operands = readSpelledField();
    expect(",");
    FieldRef integers = readSpelledField();
    require(groupOf(operands) == FieldGroup::Operand && groupOf(integers) == FieldGroup::Attr,
            "an index list takes operands and an attribute");
    addSpaced({.kind = SyntaxStep::IndexList, .field = operands, .other = integers});
    expect(")");
  } else if (consume("custom<")) {
    compileCustom();
  } else if (isOp && consume("oilist(")) {
    compileClauses();
  } else {
    addSpaced(getStepFor(readSpelledField()));
  }
}

/// Whether the text that `steps` read from `next` on is sure to start with a literal other than `{`.
static bool startsWithoutBrace(ArrayRef<SyntaxStep> steps, size_t next) {
  if (next == steps.size())
    return false;
  const SyntaxStep &step = steps[next];
  if (step.kind == SyntaxStep::Group)
    return startsWithoutBrace(steps, next + 1) && startsWithoutBrace(steps, step.target);
  if (step.kind > SyntaxStep::Newline)
    return false;
  return step.text.empty() ? startsWithoutBrace(steps, next + 1) : step.text != "{";
}

Syntax SyntaxCompiler::compile() {
  require(info.fields.size() <= kMaxSyntaxFields, "the op has too many fields");
  while (!(rest = rest.ltrim()).empty())
    compileElement();
  require(hasAttrDict || !isOp, "attr-dict is missing");
  for (FieldRef i = 0; !isOp && i < FieldRef(info.fields.size()); ++i)
    require(spelledFields >> i & 1, "$" + info.fields[i].name.str() + " is missing");

  for (size_t i = 0; i < steps.size(); ++i)
    if (steps[i].kind == SyntaxStep::Group)
      steps[i + 1 + steps[i].other].ownsBrace = startsWithoutBrace(steps, steps[i].target);

  bool spellsAllOperands = spelledFields >> kAllOperands & 1;
  Syntax syntax;
  syntax.mayNotFit = mayNotFit;
  syntax.hasSelfType = hasSelfType;
  SmallVector<FieldRef, 8> operandFields, resultFields;
  for (FieldRef i = 0; i < FieldRef(info.fields.size()); ++i) {
    bool spelled = spelledFields >> i & 1, isOperand = groupOf(i) == FieldGroup::Operand;
    FieldPlace place = info.fields[i].place;
    if (groupOf(i) == FieldGroup::Attr)
      syntax.spelledSlots |= uint32_t(spelled) << place.index;
    else if (groupOf(i) == FieldGroup::Result)
      resultFields.push_back(i);
    else
      require(spelled || (isOperand && spellsAllOperands), "$" + info.fields[i].name.str() + " is missing");
    if (groupOf(i) <= FieldGroup::Result)
      syntax.spellsAllTypes &=
          (typedFields >> i | typedFields >> (isOperand ? kAllOperands : kAllResults)) & 1;
    if (isOperand)
      operandFields.push_back(i);
    if (isOperand && place.numVariadic > 1 && !spellsAllOperands) {
      syntax.setsSegmentSizes = true;
      syntax.spelledSlots |= 1u << place.segmentSlot;
    }
  }
  syntax.steps = copyToContext<SyntaxStep>(steps, info.context);
  syntax.operandFields = copyToContext<FieldRef>(operandFields, info.context);
  syntax.resultFields = copyToContext<FieldRef>(resultFields, info.context);
  return syntax;
}

} // namespace

const Syntax &compileSyntax(const OpInfo &info) {
  Syntax syntax = SyntaxCompiler(info, /*isOp=*/true).compile();
  info.compiledSyntax = copyToContext<Syntax>(syntax, info.context).data();
  return getSyntax(info);
}

const Syntax &compileSyntax(const ClassSyntax &syntax, MLIRContext *context) {
  OpInfo info;
  info.context = context;
  info.name = StringAttr::get(context, syntax.name);
  info.syntax = *syntax.syntax;
  for (ParamName name : syntax.params)
    addField(info, FieldKind::Attr, {}, getConstraint<Attribute>(), name.identifier, name.spelling);
  return copyToContext<Syntax>(SyntaxCompiler(info, /*isOp=*/false).compile(), context).front();
}

} // namespace minir::detail
