// The assemblyFormat of an op: each part of the op is spelled once, and every type is spelled or follows.
#include "TableGen/Generators/Ambiguity.h"

namespace minir::tblgen {
namespace {

/// One `custom` directive in C++: the lines around the user's parser, and the arguments of that and the
/// printer.
struct CustomCall {
  std::string before, after;
  std::vector<std::string> parseArguments = {"parser"}, printArguments = {"printer", "*this"};
};

class OpFormatTranslator {
public:
  explicit OpFormatTranslator(const OpModel &op) : op(op), loc(op.record.getLoc("assemblyFormat")) {}
  TranslatedFormat translate();

private:
  const Field &getField(const FormatElement &variable) const;
  const Field &spell(const FormatElement &variable);
  void spellType(const FormatElement &subject);
  void spellOnce(const std::string &what, Loc at);
  void visit(Format &format, bool isOptional);
  void visitVariable(FormatElement &variable, bool isOptional);
  void visitDirective(FormatElement &directive, bool isOptional);
  void visitGroup(FormatElement &group);
  void visitCustom(FormatElement &directive);
  void addArgument(const FormatElement &argument, size_t index, CustomCall &call);
  void addHook(FormatElement &element, const std::string &name, const std::string &parse,
               const std::string &print);
  void checkComplete() const;
  Reading describe(const FormatElement &element, const std::string &sure) const;

  const OpModel &op;
  Loc loc;
  /// `$a`, `type($a)`, `operands`, `attr-dict` and so on.
  std::set<std::string> spelled;
  /// The fields that have no text if they are unit attributes, since their group or clause stands for them.
  std::set<std::string> impliedUnits;
  std::string parseCases, printCases;
  unsigned numHooks = 0;
};

const Field &OpFormatTranslator::getField(const FormatElement &variable) const {
  if (variable.kind != FormatElement::Variable)
    fail(variable.loc, "expected a $name here");
  if (const Field *field = op.findField(variable.text))
    return *field;
  std::vector<StringRef> names;
  for (const Field &field : op.fields)
    names.emplace_back(field.name);
  fail(variable.loc, "{} has no ${}{}", op.operationName, variable.text, suggest(variable.text, names));
}

void OpFormatTranslator::spellOnce(const std::string &what, Loc at) {
  if (!spelled.insert(what).second)
    fail(at, "the format has {} twice", what);
}

const Field &OpFormatTranslator::spell(const FormatElement &variable) {
  const Field &field = getField(variable);
  if (field.group == Field::Result)
    fail(variable.loc, "a result can only appear as type(${})", field.name);
  if (field.group >= Field::Region)
    for (const Field *earlier : op.getFields(field.group))
      if (earlier < &field && !spelled.contains("$" + earlier->name))
        fail(variable.loc, "minir needs ${} first: regions and successors go in their order", earlier->name);
  spellOnce("$" + field.name, variable.loc);
  return field;
}

void OpFormatTranslator::spellType(const FormatElement &subject) {
  if (subject.is("operands") || subject.is("results")) {
    for (const Field *field : op.getFields(subject.is("operands") ? Field::Operand : Field::Result))
      spellOnce("type($" + field->name + ")", subject.loc);
    spelled.insert("type(" + subject.text + ")");
    return;
  }
  if (getField(subject).group != Field::Operand && getField(subject).group != Field::Result)
    fail(subject.loc, "only operands and results have a type");
  spellOnce("type($" + subject.text + ")", subject.loc);
}

/// Makes `element` a `custom` directive, which runs these statements.
void OpFormatTranslator::addHook(FormatElement &element, const std::string &name, const std::string &parse,
                                 const std::string &print) {
  if (element.kind == FormatElement::Variable) {
    FormatElement variable = {FormatElement::Variable, element.loc, element.text};
    element = {FormatElement::Directive, element.loc, "custom", name, element.isAnchor, {variable}};
  }
  parseCases += fmt::format("if (directive == {}) {{\n{}}}\n", numHooks, parse);
  printCases += fmt::format("if (directive == {})\n  {}\n", numHooks++, print);
}

/// The constraint of an attribute without OptionalAttr and the like around it. Null for another field.
const Record *getBareAttr(const Field &field) {
  const Record *attr = field.group == Field::Attr ? field.constraint : nullptr;
  while (attr && attr->name != "SymbolNameAttr" && attr->isSet("baseAttr"))
    attr = &attr->getRecord("baseAttr");
  return attr;
}

/// An attribute that decides whether a group is there keeps its name, unless its short form starts with a
/// literal.
void qualifyIfUnmarked(FormatElement &element, const Record *attr) {
  if (element.kind == FormatElement::Variable && attr && attr->isA("AttrDef") &&
      getShortFormStart(*attr).size() > 1)
    element = {FormatElement::Directive,
               element.loc,
               "qualified",
               "",
               element.isAnchor,
               {{FormatElement::Variable, element.loc, element.text}}};
}

void OpFormatTranslator::visitVariable(FormatElement &variable, bool isOptional) {
  const Field &field = spell(variable);
  std::vector<const Record *> terminators = op.traits.getAll("SingleBlockImplicitTerminator");
  const Record *attr = getBareAttr(field);

  if (field.group == Field::Region && !terminators.empty()) {
    if (field.isVariadic)
      fail(variable.loc, "minir cannot leave out the terminators of a variadic region");
    addHook(
        variable, "ImplicitTerminator",
        "  minir::Region &region = *state.addRegion();\n  if (parser.parseRegion(region))\n"
        "    return minir::failure();\n  ensureTerminator(region, parser.getBuilder(), state.location);\n",
        "minir::printWithoutBareTerminator(printer, " + field.getGetter() + ");");
  } else if (attr && attr->name == "SymbolNameAttr" && field.name != "sym_name") {
    addHook(variable, "SymbolName",
            fmt::format(
                "  minir::StringAttr name;\n  return parser.parseSymbolName(name, {}, state.attributes);\n",
                quote(field.name)),
            "printer.printSymbolName(" + field.getGetter() + ");");
  }
  // An optional attribute outside any group is a group of its own.
  if (attr && field.isOptional && !isOptional) {
    qualifyIfUnmarked(variable, attr);
    variable = makeGroupOf(variable);
  }
}

void OpFormatTranslator::addArgument(const FormatElement &argument, size_t index, CustomCall &call) {
  auto add = [&](const std::string &parse, const std::string &print) {
    call.parseArguments.push_back(parse);
    call.printArguments.push_back(print);
  };
  bool isReference = argument.is("ref");
  if (isReference)
    argument.requireArguments(1);
  const FormatElement &subject = isReference ? argument.children[0] : argument;
  if (isReference && !spelled.contains(printFormat({subject})))
    fail(subject.loc, "ref() takes what the format has spelled before");
  if (subject.is("attr-dict")) {
    if (!isReference)
      spellOnce("attr-dict", subject.loc);
    return add("state.attributes", "getOperation()->getAttrDictionary()");
  }
  if (subject.is("type"))
    subject.requireArguments(1);
  const Field &field = getField(subject.is("type") ? subject.children[0] : subject);
  if (!isReference && subject.is("type"))
    spellType(subject.children[0]);
  else if (!isReference)
    spell(subject);

  std::string local = "the_" + field.name + (subject.is("type") ? "_type" : ""), getter = field.getGetter();
  if (field.group == Field::Attr) {
    std::string type = field.constraint->getString("storageType");
    call.before += fmt::format("  auto {} = minir::dyn_cast<{}>(state.attributes.get({}));\n", local, type,
                               quote(field.name));
    if (!isReference)
      call.after += fmt::format("  state.addAttribute({}, {});\n", quote(field.name), local);
    return add(local, getter);
  }
  if (field.group >= Field::Region) {
    if (field.isVariadic || isReference)
      fail(subject.loc,
           "minir passes only single regions and successors to a custom directive, and not by ref()");
    call.before += field.group == Field::Region ? "  minir::Region &" + local + " = *state.addRegion();\n"
                                                : "  minir::Block *" + local + " = nullptr;\n";
    call.after += field.group == Field::Region ? "" : "  state.addSuccessors(" + local + ");\n";
    return add(local, getter);
  }

  bool isType = subject.is("type");
  std::string list = fmt::format("arguments[{}].{}", index, isType ? "types" : "operands");
  if (field.isVariadic)
    return add(list, getter + (isType ? ".getTypes()" : ""));
  if (field.isSingle())
    return add(list + (isReference ? "[0]" : ".emplace_back()"), getter + (isType ? ".getType()" : ""));
  call.before += fmt::format("  {0} {1};\n  if (!{2}.empty())\n    {1} = {2}.pop_back_val();\n",
                             isType ? "minir::Type" : "std::optional<minir::OpAsmParser::UnresolvedOperand>",
                             local, list);
  call.after += fmt::format("  if ({0})\n    {1}.push_back({2}{0});\n", local, list, isType ? "" : "*");
  add(local, isType ? fmt::format("{0} ? minir::Type({0}.getType()) : minir::Type()", getter) : getter);
}

void OpFormatTranslator::visitCustom(FormatElement &directive) {
  CustomCall call;
  for (auto [index, argument] : enumerate(directive.children))
    addArgument(argument, index, call);
  // The syntax strings have this one built in, and it needs no hook.
  if (directive.function == "DynamicIndexList" && directive.children.size() == 2 &&
      directive.children[0].kind == FormatElement::Variable &&
      directive.children[1].kind == FormatElement::Variable &&
      getField(directive.children[0]).group == Field::Operand &&
      getField(directive.children[1]).group == Field::Attr)
    return;
  if (directive.function == "DynamicIndexList")
    fail(directive.loc, "minir's DynamicIndexList takes variadic operands and an attribute");
  addHook(directive, directive.function,
          fmt::format("{}  if (parse{}({}))\n    return minir::failure();\n{}", call.before,
                      directive.function, fmt::join(call.parseArguments, ", "), call.after),
          fmt::format("print{}({});", directive.function, fmt::join(call.printArguments, ", ")));
}

void OpFormatTranslator::visitDirective(FormatElement &directive, bool isOptional) {
  if (directive.is("attr-dict") || directive.is("attr-dict-with-keyword")) {
    if (isOptional)
      fail(directive.loc, "attr-dict cannot be optional");
    spellOnce("attr-dict", directive.loc);
  } else if (directive.is("operands")) {
    for (const Field *field : op.getFields(Field::Operand))
      spellOnce("$" + field->name, directive.loc);
    spelled.insert("operands");
  } else if (directive.is("type") || directive.is("functional-type")) {
    directive.requireArguments(directive.is("type") ? 1 : 2);
    for (const FormatElement &subject : directive.children)
      spellType(subject);
  } else if (directive.is("qualified")) {
    directive.requireArguments(1);
    if (directive.children[0].is("type"))
      return visitDirective(directive.children[0], isOptional);
    if (directive.children[0].kind != FormatElement::Variable)
      fail(directive.loc, "qualified() takes a $name or its type");
    if (const Field &field = spell(directive.children[0]);
        field.group == Field::Attr && field.isOptional && !isOptional)
      directive = makeGroupOf(directive);
  } else if (directive.is("custom")) {
    visitCustom(directive);
  } else if (directive.is("oilist")) {
    for (FormatElement &clause : directive.children) {
      if (clause.children.size() < 2 || clause.children[0].kind != FormatElement::Literal)
        fail(clause.loc, "a clause of an oilist is a literal, and then what it stands for");
      for (const FormatElement &part : clause.children)
        if (part.is("oilist") ||
            (part.kind == FormatElement::Variable && getField(part).group >= Field::Region))
          fail(part.loc, "minir does not support this in an oilist");
      for (const FormatElement &part : clause.children)
        if (part.kind == FormatElement::Variable)
          impliedUnits.insert(part.text);
      visit(clause.children, /*isOptional=*/true);
    }
  } else {
    fail(directive.loc, "minir has no directive '{}' that can stand here", directive.text);
  }
}

void OpFormatTranslator::visitGroup(FormatElement &group) {
  const FormatElement *anchor = &*find_if(group.children, [](const FormatElement &e) { return e.isAnchor; });
  while (anchor->kind == FormatElement::Directive && !anchor->children.empty())
    anchor = &anchor->children[0];
  if (!anchor->is("operands") && !anchor->is("results")) {
    const Field &field = getField(*anchor);
    if (field.isSingle() && !field.hasDefault() && field.group != Field::Region)
      fail(anchor->loc, "${} is always there, so it cannot be the anchor of an optional group", field.name);
  }
  auto first = find_if_not(group.children, std::mem_fn(&FormatElement::isBlank));
  if (anchor != &*first && anchor->isAnchor)
    impliedUnits.insert(anchor->text);
  if (first->kind == FormatElement::Variable)
    qualifyIfUnmarked(*first, getBareAttr(getField(*first)));
  if (first->is("oilist") || first->kind == FormatElement::Group ||
      (first->is("custom") && first->function != "DynamicIndexList"))
    fail(first->loc, "minir cannot start an optional group with this; put a literal before it");
  visit(group.children, /*isOptional=*/true);
  visit(group.otherwise, /*isOptional=*/true);
}

void OpFormatTranslator::visit(Format &format, bool isOptional) {
  Format rewritten;
  for (const FormatElement &element : format) {
    if (!element.is("regions") && !element.is("successors")) {
      rewritten.push_back(element);
      continue;
    }
    std::vector<const Field *> fields =
        op.getFields(element.is("regions") ? Field::Region : Field::Successor);
    for (const Field *field : fields) {
      if (field != fields[0])
        rewritten.push_back({FormatElement::Literal, element.loc, ","});
      rewritten.push_back({FormatElement::Variable, element.loc, field->name});
    }
  }
  format = rewritten;
  for (FormatElement &element : format) {
    if (element.kind == FormatElement::Variable)
      visitVariable(element, isOptional);
    else if (element.kind == FormatElement::Directive)
      visitDirective(element, isOptional);
    else if (element.kind == FormatElement::Group)
      visitGroup(element);
  }
}

void OpFormatTranslator::checkComplete() const {
  if (!spelled.contains("attr-dict"))
    fail(loc, "the format lacks attr-dict");
  for (const Field &field : op.fields)
    if (field.group != Field::Attr && field.group != Field::Result && !spelled.contains("$" + field.name))
      fail(loc, "the format lacks ${}", field.name);
  // Only the segment sizes could say which of one list of operands a field's type is for.
  if (op.traits.has("AttrSizedOperandSegments") && spelled.contains("operands") &&
      !spelled.contains("type(operands)") && !op.traits.has("SameOperandsAndResultType") &&
      !op.traits.has("SameTypeOperands"))
    fail(loc, "with several variadic or optional operands, `operands` needs type(operands)");
}

Reading describeAttr(const Field &field, bool isQualified) {
  const Record &attr = *getBareAttr(field);
  std::string cppClass = field.constraint->getString("storageType");
  if (attr.name == "SymbolNameAttr" || field.name == "sym_name")
    return readAsAttribute("SymbolRefAttr");
  if (attr.isA("EnumInfo"))
    return readAsEnum(attr);
  if (attr.isA("AttrDef")) {
    Reading reading = {isQualified ? Tokens() : getShortFormStart(attr)};
    reading.first.insert("a #name");
    return reading;
  }
  bool isDenseArray = cppClass.starts_with("minir::Dense") && cppClass.ends_with("ArrayAttr");
  return isDenseArray && !isQualified ? Reading{{"["}} : readAsAttribute(cppClass);
}

Reading OpFormatTranslator::describe(const FormatElement &element, const std::string &sure) const {
  if (element.is("attr-dict") || element.is("attr-dict-with-keyword"))
    return {{element.is("attr-dict") ? kDictionary : "attributes"}, /*mayBeEmpty=*/true};
  if (element.is("functional-type"))
    return {{"("}};
  if (element.is("custom") && element.function == "DynamicIndexList")
    return {{"["}};
  if (element.is("custom") && element.function != "SymbolName" && element.function != "ImplicitTerminator")
    return {{"the text of " + element.function}};

  const FormatElement *subject =
      element.is("qualified") || element.is("custom") ? &element.children[0] : &element;
  bool isType = subject->is("type");
  if (isType)
    subject = &subject->children[0];
  Reading reading = isType ? readAsType() : Reading{{kValueName}};
  if (subject->kind == FormatElement::Directive) {
    std::vector<const Field *> fields =
        op.getFields(subject->is("operands") ? Field::Operand : Field::Result);
    reading.mayBeEmpty = none_of(fields, std::mem_fn(&Field::isSingle)) && subject->text != sure;
    reading.swallows = {","};
    return reading;
  }
  const Field &field = getField(*subject);
  if (field.group == Field::Attr && getBareAttr(field)->name == "UnitAttr" &&
      impliedUnits.contains(field.name))
    return {{}, /*mayBeEmpty=*/true};
  if (field.group == Field::Attr)
    return describeAttr(field, element.is("qualified"));
  if (field.group >= Field::Region)
    reading = {{field.group == Field::Region ? kRegion : "a ^name"}};
  if (isType && field.constraint->isA("TypeDef") && !element.is("qualified"))
    reading.first.merge(getShortFormStart(*field.constraint));
  reading.mayBeEmpty = !field.isSingle() && field.name != sure;
  if (field.isVariadic)
    reading.swallows = {","};
  return reading;
}

TranslatedFormat OpFormatTranslator::translate() {
  Format format = parseFormat(op.record);
  visit(format, /*isOptional=*/false);
  checkComplete();
  checkUnambiguous(format, [this](const FormatElement &element, const std::string &sure) {
    return describe(element, sure);
  });
  if (std::optional<DerivedTypes> derived = deriveUnspelledTypes(op, spelled)) {
    format.push_back({FormatElement::Literal, loc, ""});
    format.push_back({FormatElement::Directive, loc, "custom", "DerivedTypes", false, derived->arguments});
    addHook(format.back(), "", derived->statements, "return;");
  }
  TranslatedFormat syntax = {printFormat(format), {}};
  if (numHooks > 0)
    syntax.hooks = {{"minir::ParseResult",
                     "parseCustom",
                     {{"unsigned", "directive"},
                      {"minir::OpAsmParser &", "parser"},
                      {"minir::OperationState &", "state"},
                      {"minir::MutableArrayRef<minir::CustomArgument>", "arguments"}},
                     "\n" + parseCases + "return minir::success();",
                     /*isStatic=*/true},
                    {"void",
                     "printCustom",
                     {{"unsigned", "directive"}, {"minir::OpAsmPrinter &", "printer"}},
                     "\n" + printCases}};
  return syntax;
}

} // namespace

TranslatedFormat translateOpFormat(const OpModel &op) { return OpFormatTranslator(op).translate(); }

} // namespace minir::tblgen
