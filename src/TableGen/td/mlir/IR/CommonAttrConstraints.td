// What the attributes of an op may be.
include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string text = ""> : AttrConstraint<condition, text> {
  string description = "";
  string cppNamespace = "";
  // What `getXAttr()` gives.
  code storageType = "minir::Attribute";
  // What `getX()` gives, and how that comes from the attribute `$_self`.
  code returnType = storageType;
  code convertFromStorage = "$_self.getValue()";
  // The other way, from `$0` with `$_builder`.
  code constBuilderCall = ?;
  code defaultValue = ?;
  // If this is buildable, the syntax leaves out the attribute's `: type`.
  Type valueType = ?;
  bit isOptional = 0;
  Attr baseAttr = ?;
  // Whether `storageType` says all of the above by itself, when it stands in MINIR_FIELDS.
  bit isPlainClass = 0;
}
class DialectAttr<Dialect owner, Pred condition, string text = ""> : Attr<condition, text> {
  Dialect dialect = owner;
  let cppNamespace = owner.cppNamespace;
}

// An attribute of a C++ class whose getter gives it as it is.
class AttrOfClass<string cppClass, string text, Pred condition = TruePred>
    : Attr<And<[IsA<cppClass>, condition]>, text> {
  let storageType = cppClass;
  let convertFromStorage = "$_self";
  let constBuilderCall = "$0";
}
// One whose getter gives the `cppValue` inside.
class AttrOfValue<string cppClass, string cppValue, code call, string text> : Attr<IsA<cppClass>, text> {
  let storageType = cppClass;
  let returnType = cppValue;
  let constBuilderCall = call;
}

// An attribute like `base`, but for what the record sets itself.
class AttrLike<Attr base, Pred condition = base.predicate, string text = base.summary> : Attr<condition, text> {
  let storageType = base.storageType;
  let returnType = base.returnType;
  let convertFromStorage = base.convertFromStorage;
  let constBuilderCall = base.constBuilderCall;
  let defaultValue = base.defaultValue;
  let valueType = base.valueType;
  let isOptional = base.isOptional;
  let baseAttr = base;
}
class OptionalAttr<Attr base> : AttrLike<base> { let isOptional = 1; }
class DefaultValuedAttr<Attr base, string value> : AttrLike<base> { let defaultValue = value; }
// This one stays absent unless it is given, and only its getter has the default.
class DefaultValuedOptionalAttr<Attr base, string value> : DefaultValuedAttr<base, value> { let isOptional = 1; }
class DefaultValuedStrAttr<Attr base, string value> : DefaultValuedAttr<base, "\"" # value # "\"">;
class DefaultValuedOptionalStrAttr<Attr base, string value> : DefaultValuedOptionalAttr<base, "\"" # value # "\"">;
class ConfinedAttr<Attr base, list<AttrConstraint> limits>
    : AttrLike<base, And<[base.predicate] # !foreach(limit, limits, limit.predicate)>,
               !interleave([base.summary] # !foreach(limit, limits, limit.summary), " ")>;

def AnyAttr : AttrOfClass<"minir::Attribute", "any attribute"> { let isPlainClass = 1; }
class AnyAttrOf<list<Attr> choices, string text = "", string cppClass = "minir::Attribute", string convert = "$_self">
    : Attr<Or<!foreach(choice, choices, choice.predicate)>,
           !if(!empty(text), !interleave(!foreach(choice, choices, choice.summary), " or "), text)> {
  let returnType = cppClass;
  let convertFromStorage = convert;
}
def LocationAttr : AttrOfClass<"minir::LocationAttr", "location attribute">;

let isPlainClass = 1 in {
  def BoolAttr : AttrOfValue<"minir::BoolAttr", "bool", "$_builder.getBoolAttr($0)", "bool attribute">;
  def StrAttr : AttrOfValue<"minir::StringAttr", "minir::StringRef", "$_builder.getStringAttr($0)",
                            "string attribute">;
  def UnitAttr : AttrOfValue<"minir::UnitAttr", "bool", "(($0) ? $_builder.getUnitAttr() : minir::UnitAttr())",
                             "unit attribute"> {
    let convertFromStorage = "bool($_self)";
    let isOptional = 1;
  }
  def TypeAttr : AttrOfValue<"minir::TypeAttr", "minir::Type", "minir::TypeAttr::get($0)", "any type attribute">;
  def AffineMapAttr : AttrOfValue<"minir::AffineMapAttr", "minir::AffineMap", "minir::AffineMapAttr::get($0)",
                                  "AffineMap attribute">;
  def IntegerSetAttr : AttrOfValue<"minir::IntegerSetAttr", "minir::IntegerSet", "minir::IntegerSetAttr::get($0)",
                                   "IntegerSet attribute"> { let isPlainClass = 0; }
  def FlatSymbolRefAttr : AttrOfValue<"minir::FlatSymbolRefAttr", "minir::StringRef",
                                      "minir::SymbolRefAttr::get($_ctxt, $0)", "flat symbol reference attribute">;
  def SymbolRefAttr : AttrOfClass<"minir::SymbolRefAttr", "symbol reference attribute">;
  def DictionaryAttr : AttrOfClass<"minir::DictionaryAttr", "dictionary of named attribute values">;
  def ArrayAttr : AttrOfClass<"minir::ArrayAttr", "array attribute">;
  def ElementsAttr : AttrOfClass<"minir::ElementsAttr", "constant vector/tensor attribute">;

  foreach element = [["Bool", "bool"], ["I8", "int8_t"], ["I16", "int16_t"], ["I32", "int32_t"], ["I64", "int64_t"],
                     ["F32", "float"], ["F64", "double"]] in {
    defvar cppClass = "minir::Dense" # element[0] # "ArrayAttr";
    def Dense # element[0] # ArrayAttr
        : AttrOfValue<cppClass, "minir::ArrayRef<" # element[1] # ">", cppClass # "::get($_ctxt, $0)",
                      !tolower(element[0]) # " dense array attribute">;
  }
}
def SymbolNameAttr : AttrLike<StrAttr>;
class StringBasedAttr<Pred condition, string text> : AttrLike<StrAttr, condition, text>;

class TypeAttrBase<string cppClass, string text, Pred condition = TruePred>
    : AttrLike<TypeAttr,
               And<[TypeAttr.predicate, SubstLeaves<"$_self", "minir::cast<minir::TypeAttr>($_self).getValue()",
                                                    And<[IsA<cppClass>, condition]>>]>, text> {
  let returnType = cppClass;
  let convertFromStorage = "minir::cast<" # cppClass # ">($_self.getValue())";
}
class TypeAttrOf<Type type> : TypeAttrBase<type.cppType, "type attribute of " # type.summary, type.predicate>;

// Numbers.

class NumberAttr<string cppClass, Type type, string cppValue, string text>
    : AttrLike<AttrOfValue<cppClass, cppValue,
                           !if(!empty(type.builderCall), ?, cppClass # "::get(" # type.builderCall # ", $0)"), text>,
               And<[IsA<cppClass>,
                    SubstLeaves<"$_self", "minir::cast<" # cppClass # ">($_self).getType()", type.predicate>]>> {
  let valueType = type;
}
class IntegerAttrOf<Type type, string text = type.summary # " attribute">
    : NumberAttr<"minir::IntegerAttr", type, "minir::APInt", text>;
class CppIntegerAttrOf<Type type, string cppValue, string text = type.summary # " attribute">
    : NumberAttr<"minir::IntegerAttr", type, cppValue, text> {
  let convertFromStorage = "$_self.getValue().get" # !if(!eq(!substr(cppValue, 0, 1), "i"), "S", "Z") # "ExtValue()";
}
class AnyIntegerAttrBase<Type type, string text> : IntegerAttrOf<type, text>;
class SignlessIntegerAttrBase<Type type, string text> : IntegerAttrOf<type, text>;
class SignedIntegerAttrBase<Type type, string text> : IntegerAttrOf<type, text>;
class UnsignedIntegerAttrBase<Type type, string text> : IntegerAttrOf<type, text>;
class TypedSignlessIntegerAttrBase<Type type, string cppValue, string text> : CppIntegerAttrOf<type, cppValue, text>;
class TypedSignedIntegerAttrBase<Type type, string cppValue, string text> : CppIntegerAttrOf<type, cppValue, text>;
class TypedUnsignedIntegerAttrBase<Type type, string cppValue, string text> : CppIntegerAttrOf<type, cppValue, text>;
class FloatAttrBase<Type type, string text> : NumberAttr<"minir::FloatAttr", type, "minir::APFloat", text>;

def APIntAttr : AttrOfValue<"minir::IntegerAttr", "minir::APInt", ?, "arbitrary integer attribute">;
def IndexAttr : IntegerAttrOf<Index>;
foreach width = [1, 8, 16, 32, 64] in {
  defvar unsigned = !if(!eq(width, 1), "bool", "uint" # width # "_t");
  def I # width # Attr : CppIntegerAttrOf<I<width>, unsigned>;
  def UI # width # Attr : CppIntegerAttrOf<UI<width>, unsigned>;
  def SI # width # Attr : CppIntegerAttrOf<SI<width>, !subst("uint", "int", unsigned)>;
  def AnyI # width # Attr : IntegerAttrOf<AnyI<width>>;
}
foreach type = [BF16, F16, F32, F64] in
  def type # Attr : FloatAttrBase<type, type.summary # " attribute">;

// Tensors of constants.

class ElementsAttrBase<Pred condition, string text> : AttrLike<ElementsAttr, condition, text>;
class HoldsElements<Type element>
    : SubstLeaves<"$_self", "minir::cast<minir::ElementsAttr>($_self).getElementType()", element.predicate>;
class IntElementsAttrBase<Pred condition, string text>
    : AttrOfClass<"minir::DenseIntElementsAttr", text, condition>;
class IntElementsAttrOf<Type element>
    : IntElementsAttrBase<HoldsElements<element>, element.summary # " elements attribute">;
class AnyIntElementsAttr<int width> : IntElementsAttrOf<AnyI<width>>;
class SignlessIntElementsAttr<int width> : IntElementsAttrOf<I<width>>;
class FloatElementsAttr<int width>
    : AttrOfClass<"minir::DenseElementsAttr", width # "-bit float elements attribute", HoldsElements<F<width>>>;
def AnyIntElementsAttr : IntElementsAttrOf<AnyInteger>;
def IndexElementsAttr : IntElementsAttrOf<Index>;
foreach width = [32, 64] in {
  def I # width # ElementsAttr : SignlessIntElementsAttr<width>;
  def AnyI # width # ElementsAttr : AnyIntElementsAttr<width>;
  def F # width # ElementsAttr : FloatElementsAttr<width>;
}
class OfShape<Attr base, list<int> shape>
    : AttrLike<base, And<[base.predicate,
                          CPred<"minir::cast<minir::ElementsAttr>($_self).getShapedType().getShape() == "
                                "minir::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">]>,
               base.summary # " of shape [" # !interleave(shape, ", ") # "]">;
class RankedSignlessIntElementsAttr<int width, list<int> shape> : OfShape<SignlessIntElementsAttr<width>, shape>;
class RankedFloatElementsAttr<int width, list<int> shape> : OfShape<FloatElementsAttr<width>, shape>;
class RankedI32ElementsAttr<list<int> shape> : RankedSignlessIntElementsAttr<32, shape>;
class RankedI64ElementsAttr<list<int> shape> : RankedSignlessIntElementsAttr<64, shape>;
class RankedF32ElementsAttr<list<int> shape> : RankedFloatElementsAttr<32, shape>;
class RankedF64ElementsAttr<list<int> shape> : RankedFloatElementsAttr<64, shape>;

// Arrays.

class ArrayAttrBase<Pred condition, string text> : AttrLike<ArrayAttr, condition, text>;
class TypedArrayAttrBase<Attr element, string text>
    : AttrOfClass<"minir::ArrayAttr", text,
                  Concat<"minir::all_of(minir::cast<minir::ArrayAttr>($_self), [](minir::Attribute element) { return ",
                         SubstLeaves<"$_self", "element", element.predicate>, "; })">> {
  let constBuilderCall = "$_builder.getArrayAttr($0)";
  Attr elementAttr = element;
}
foreach kind = ["Bool", "I32", "I64", "F32", "F64", "Str", "Type", "AffineMap"] in {
  defvar element = !cast<Attr>(kind # "Attr");
  def kind # ArrayAttr : TypedArrayAttrBase<element, !subst("attribute", "array attribute", element.summary)> {
    let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)";
  }
}
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
def FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;

// Limits, for ConfinedAttr.

class IntCompared<string comparison, string text>
    : AttrConstraint<CPred<"minir::cast<minir::IntegerAttr>($_self).getInt() " # comparison>, text>;
class IntMinValue<int n> : IntCompared<">= " # n, "whose minimum value is " # n>;
class IntMaxValue<int n> : IntCompared<"<= " # n, "whose maximum value is " # n>;
class IntNEQValue<int n> : IntCompared<"!= " # n, "whose value is not " # n>;
def IntNonNegative : IntCompared<">= 0", "whose value is non-negative">;
def IntPositive : IntCompared<"> 0", "whose value is positive">;
class CountCompared<string cppClass, string comparison, string text>
    : AttrConstraint<CPred<"minir::cast<minir::" # cppClass # ">($_self).size() " # comparison>, text>;
class ArrayMinCount<int n> : CountCompared<"ArrayAttr", ">= " # n, "with at least " # n # " elements">;
class ArrayMaxCount<int n> : CountCompared<"ArrayAttr", "<= " # n, "with at most " # n # " elements">;
class ArrayCount<int n> : CountCompared<"ArrayAttr", "== " # n, "with exactly " # n # " elements">;
class DenseArrayCount<int n> : CountCompared<"DenseArrayAttr", "== " # n, "with exactly " # n # " elements">;
class DenseArrayMinCt<int n> : CountCompared<"DenseArrayAttr", ">= " # n, "with at least " # n # " elements">;
class DenseArrayMaxCt<int n> : CountCompared<"DenseArrayAttr", "<= " # n, "with at most " # n # " elements">;
// `test` is of the array's `values`.
class DenseArrayWhere<Attr kind, string test, string text>
    : AttrConstraint<CPred<"[](auto values) { return " # test # "; }(minir::cast<" # kind.storageType #
                           ">($_self).asArrayRef())">, text>;
class DenseArrayNonNegative<Attr kind>
    : DenseArrayWhere<kind, "minir::all_of(values, [](auto x) { return x >= 0; })", "whose value is non-negative">;
class DenseArrayStrictlyPositive<Attr kind>
    : DenseArrayWhere<kind, "minir::all_of(values, [](auto x) { return x > 0; })", "whose value is positive">;
class DenseArraySorted<Attr kind>
    : DenseArrayWhere<kind, "minir::is_sorted(values)", "should be in non-decreasing order">;
class DenseArrayStrictlySorted<Attr kind>
    : DenseArrayWhere<kind, "minir::is_sorted(values) && minir::SetVector<decltype(+values[0])>(values.begin(), "
                            "values.end()).size() == values.size()", "should be in increasing order">;
class NthElement<int index, AttrConstraint limit, string text>
    : AttrConstraint<And<[ArrayMinCount<!add(index, 1)>.predicate,
                          SubstLeaves<"$_self", "minir::cast<minir::ArrayAttr>($_self)[" # index # "]",
                                      limit.predicate>]>,
                     "whose " # index # "-th element must be " # text>;
class IntArrayNthElemEq<int index, int n> : NthElement<index, IntCompared<"== " # n, "">, "" # n>;
class IntArrayNthElemMinValue<int index, int n> : NthElement<index, IntMinValue<n>, "at least " # n>;
class IntArrayNthElemMaxValue<int index, int n> : NthElement<index, IntMaxValue<n>, "at most " # n>;
class AllAttrOf<list<AttrConstraint> parts>
    : AttrConstraint<And<!foreach(part, parts, part.predicate)>,
                     !interleave(!foreach(part, parts, part.summary), " and ")>;
class IntArrayNthElemInRange<int index, int least, int most>
    : NthElement<index, AllAttrOf<[IntMinValue<least>, IntMaxValue<most>]>,
                 "at least " # least # " and at most " # most>;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

// In a rewrite pattern, the attribute that has this value.
class ConstantAttr<Attr kind, string cppValue>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", cppValue, kind.constBuilderCall)>,
                     "constant attribute " # cppValue> {
  Attr attr = kind;
  string value = cppValue;
}
class ConstantStrAttr<Attr kind, string text> : ConstantAttr<kind, "\"" # text # "\"">;
class ConstF32Attr<string cppValue> : ConstantAttr<F32Attr, cppValue>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
