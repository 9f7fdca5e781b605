// What the types of operands and results may be.
include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string text = "", string cppClass = "minir::Type">
    : TypeConstraint<condition, text, cppClass> {
  string description = "";
  // If there is only one such type, C++ that makes it with `$_builder`. Builders and syntax may then omit it.
  string builderCall = "";
}
class BuildableType<code call> { code builderCall = call; }
class SameBuildabilityAs<Type other, code call> { code builderCall = !if(!empty(other.builderCall), "", call); }
class DialectType<Dialect owner, Pred condition, string text = "", string cppClass = "minir::Type">
    : Type<condition, text, cppClass> {
  Dialect dialect = owner;
}
class TypeAlias<Type other, string text = other.summary> : Type<other.predicate, text, other.cppType> {
  let description = other.description;
  let builderCall = other.builderCall;
}
class TypeOfClass<string cppClass, string text> : Type<IsA<cppClass>, text, cppClass>;

class Variadic<Type element> : TypeConstraint<element.predicate, "variadic of " # element.summary, element.cppType> {
  Type baseType = element;
}
class Optional<Type element> : TypeConstraint<element.predicate, element.summary, element.cppType> {
  Type baseType = element;
}

def AnyType : Type<TruePred, "any type">;
def NoneType : TypeOfClass<"minir::NoneType", "none type">, BuildableType<"$_builder.getNoneType()">;
class AnyTypeOf<list<Type> choices, string text = "", string cppClass = "minir::Type">
    : Type<Or<!foreach(choice, choices, choice.predicate)>,
           !if(!empty(text), !interleave(!foreach(choice, choices, choice.summary), " or "), text), cppClass> {
  list<Type> allowedTypes = choices;
}
class AllOfType<list<Type> parts, string text = "", string cppClass = "minir::Type">
    : Type<And<!foreach(part, parts, part.predicate)>,
           !if(!empty(text), !interleave(!foreach(part, parts, part.summary), " and "), text), cppClass>;
class ConfinedType<Type base, list<Pred> conditions, string text = "", string cppClass = base.cppType>
    : Type<And<[base.predicate] # conditions>, text, cppClass>;

// Integers and floats.

def Index : TypeOfClass<"minir::IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnyInteger : TypeOfClass<"minir::IntegerType", "integer">;
def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "minir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class IntegerOfWidth<int width, string sign>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, width # "-bit " # !tolower(sign) # " integer",
           "minir::IntegerType">,
      BuildableType<"minir::IntegerType::get($_ctxt, " # width # ", minir::IntegerType::" # sign # ")"> {
  int bitwidth = width;
}
class I<int width> : IntegerOfWidth<width, "Signless">;
class SI<int width> : IntegerOfWidth<width, "Signed">;
class UI<int width> : IntegerOfWidth<width, "Unsigned">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}
foreach width = [1, 8, 16, 32, 64] in {
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
  def AnyI # width : AnyI<width>;
}
def I128 : I<128>;

def AnyFloat : TypeOfClass<"minir::FloatType", "floating-point">;
class F<int width> : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "minir::FloatType">,
                     BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}
foreach width = [16, 32, 64] in
  def F # width : F<width>;
def BF16 : TypeOfClass<"minir::BFloat16Type", "bfloat16 type">, BuildableType<"$_builder.getBF16Type()">;
foreach name = ["E5M2", "E4M3", "E3M4", "E4M3FN", "E5M2FNUZ", "E4M3FNUZ", "E4M3B11FNUZ", "E8M0FNU"] in
  def F8 # name : TypeOfClass<"minir::Float8" # name # "Type", "f8" # name # " type">,
                  BuildableType<"minir::Float8" # name # "Type::get($_ctxt)">;

class OfWidths<list<Type> choices, list<int> widths, string noun>
    : AnyTypeOf<choices, !interleave(widths, "/") # "-bit " # noun>;
class AnyIntOfWidths<list<int> widths> : OfWidths<!foreach(w, widths, AnyI<w>), widths, "integer">;
class SignlessIntOfWidths<list<int> widths> : OfWidths<!foreach(w, widths, I<w>), widths, "signless integer">;
class SignedIntOfWidths<list<int> widths> : OfWidths<!foreach(w, widths, SI<w>), widths, "signed integer">;
class UnsignedIntOfWidths<list<int> widths> : OfWidths<!foreach(w, widths, UI<w>), widths, "unsigned integer">;
class FloatOfWidths<list<int> widths> : OfWidths<!foreach(w, widths, F<w>), widths, "float">;

def FunctionType : TypeOfClass<"minir::FunctionType", "function type">;
class OpaqueType<string dialectName, string typeName, string text>
    : Type<And<[IsA<"minir::OpaqueType">,
                CPred<"minir::cast<minir::OpaqueType>($_self).getDialectNamespace() == \"" # dialectName # "\"">,
                CPred<"minir::cast<minir::OpaqueType>($_self).getTypeData() == \"" # typeName # "\"">]>,
           text, "minir::OpaqueType">;

// Containers.

defvar asShaped = "minir::cast<minir::ShapedType>($_self)";
def IsShapedTypePred : IsA<"minir::ShapedType">;
def IsVectorTypePred : IsA<"minir::VectorType">;
def IsTensorTypePred : IsA<"minir::TensorType">;
def IsRankedTensorTypePred : IsA<"minir::RankedTensorType">;
def IsUnrankedTensorTypePred : IsA<"minir::UnrankedTensorType">;
def IsMemRefTypePred : IsA<"minir::MemRefType">;
def IsUnrankedMemRefTypePred : IsA<"minir::UnrankedMemRefType">;
def IsBaseMemRefTypePred : IsA<"minir::BaseMemRefType">;
def HasRankPred : CPred<asShaped # ".hasRank()">;
def HasStaticShapePred : CPred<asShaped # ".hasStaticShape()">;
class HasAnyRankOfPred<list<int> ranks>
    : And<[HasRankPred, Or<!foreach(rank, ranks, CPred<asShaped # ".getRank() == " # rank>)>]>;

class ContainerType<Type element, Pred isContainer, code getElement, string noun, string cppClass = "minir::Type">
    : Type<And<[isContainer, SubstLeaves<"$_self", getElement, element.predicate>]>,
           noun # " of " # element.summary # " values", cppClass>;
class ShapedContainerType<list<Type> elements, Pred isContainer, string noun, string cppClass = "minir::Type">
    : ContainerType<AnyTypeOf<elements>, isContainer, asShaped # ".getElementType()", noun, cppClass>;
class OfRanks<Type base, list<int> ranks>
    : ConfinedType<base, [HasAnyRankOfPred<ranks>], !interleave(ranks, "D/") # "D " # base.summary>;
class OfStaticShape<Type base> : ConfinedType<base, [HasStaticShapePred], "statically shaped " # base.summary>;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "minir::ShapedType">;

class TensorOf<list<Type> elements, list<Pred> conditions = [], string noun = "tensor">
    : ShapedContainerType<elements, And<[IsTensorTypePred] # conditions>, noun, "minir::TensorType">;
class RankedTensorOf<list<Type> elements, list<Pred> conditions = [], string noun = "ranked tensor">
    : ShapedContainerType<elements, And<[IsRankedTensorTypePred] # conditions>, noun, "minir::RankedTensorType">;
class UnrankedTensorOf<list<Type> elements, list<Pred> conditions = [], string noun = "unranked tensor">
    : ShapedContainerType<elements, And<[IsUnrankedTensorTypePred] # conditions>, noun,
                          "minir::UnrankedTensorType">;
class StaticShapeTensorOf<list<Type> elements>
    : RankedTensorOf<elements, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> elements, list<int> ranks>
    : RankedTensorOf<elements, [HasAnyRankOfPred<ranks>], !interleave(ranks, "D/") # "D tensor">;
class 0DTensorOf<list<Type> elements> : TensorRankOf<elements, [0]>;
class 1DTensorOf<list<Type> elements> : TensorRankOf<elements, [1]>;
class 2DTensorOf<list<Type> elements> : TensorRankOf<elements, [2]>;
class 3DTensorOf<list<Type> elements> : TensorRankOf<elements, [3]>;
class 4DTensorOf<list<Type> elements> : TensorRankOf<elements, [4]>;
def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : RankedTensorOf<[AnyType], [Neg<HasAnyRankOfPred<[0]>>], "non-0-ranked.tensor">;
def IndexTensor : TensorOf<[Index]>;

class MemRefOf<list<Type> elements> : ShapedContainerType<elements, IsMemRefTypePred, "memref", "minir::MemRefType">;
class UnrankedMemRefOf<list<Type> elements>
    : ShapedContainerType<elements, IsUnrankedMemRefTypePred, "unranked.memref", "minir::UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> elements>
    : ShapedContainerType<elements, IsBaseMemRefTypePred, "ranked or unranked memref", "minir::BaseMemRefType">;
class MemRefRankOf<list<Type> elements, list<int> ranks> : OfRanks<MemRefOf<elements>, ranks>;
class StaticShapeMemRefOf<list<Type> elements> : OfStaticShape<MemRefOf<elements>>;
def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : ConfinedType<AnyMemRef, [Neg<HasAnyRankOfPred<[0]>>], "non-0-ranked.memref of any type values">;
class TensorOrMemRef<list<Type> elements> : AnyTypeOf<[MemRefOf<elements>, TensorOf<elements>], "", "minir::ShapedType">;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def element # Tensor : TensorOf<[element]>;
  def element # MemRef : MemRefOf<[element]>;
}

class VectorOfAnyRankOf<list<Type> elements>
    : ShapedContainerType<elements, IsVectorTypePred, "vector", "minir::VectorType">;
class VectorOfNonZeroRankOf<list<Type> elements>
    : ShapedContainerType<elements, And<[IsVectorTypePred, Neg<HasAnyRankOfPred<[0]>>]>, "vector",
                          "minir::VectorType">;
class VectorOf<list<Type> elements> : VectorOfNonZeroRankOf<elements>;
class VectorOfRankAndType<list<int> ranks, list<Type> elements> : OfRanks<VectorOfAnyRankOf<elements>, ranks>;
class VectorOfLengthAndType<list<int> lengths, list<Type> elements>
    : ConfinedType<VectorOf<elements>,
                   [Or<!foreach(length, lengths, CPred<asShaped # ".getNumElements() == " # length>)>],
                   VectorOf<elements>.summary # " of length " # !interleave(lengths, "/")>;
class VectorOfRank<list<int> ranks> : VectorOfRankAndType<ranks, [AnyType]>;
class VectorOfLength<list<int> lengths> : VectorOfLengthAndType<lengths, [AnyType]>;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;

def AnyComplex : TypeOfClass<"minir::ComplexType", "complex-type">;
class Complex<Type element>
    : ConfinedType<AnyComplex,
                   [SubstLeaves<"$_self", "minir::cast<minir::ComplexType>($_self).getElementType()",
                                element.predicate>],
                   "complex type with " # element.summary # " elements">,
      SameBuildabilityAs<element, "minir::ComplexType::get(" # element.builderCall # ")">;

def AnyTuple : TypeOfClass<"minir::TupleType", "tuple">;
class TupleOf<list<Type> elements>
    : ConfinedType<AnyTuple,
                   [Concat<"minir::all_of(minir::cast<minir::TupleType>($_self).getTypes(), "
                           "[](minir::Type element) { return ",
                           SubstLeaves<"$_self", "element", AnyTypeOf<elements>.predicate>, "; })">],
                   "tuple with any combination of " # AnyTypeOf<elements>.summary # " values">;

// A scalar, or a vector or tensor of such.
class TypeOrValueSemanticsContainer<Type scalar, string text>
    : TypeConstraint<AnyTypeOf<[scalar, VectorOfAnyRankOf<[scalar]>, TensorOf<[scalar]>]>.predicate, text>;
class TypeOrContainer<Type scalar, string text> : TypeOrValueSemanticsContainer<scalar, text>;
def BoolLike : TypeOrContainer<I1, "bool-like">;
def FloatLike : TypeOrContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : TypeConstraint<Or<[SignlessIntegerLike.predicate, FloatLike.predicate]>,
                     "signless-integer-like or floating-point-like">;
