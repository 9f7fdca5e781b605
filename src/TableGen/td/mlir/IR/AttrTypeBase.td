// The types and attributes of a dialect.
include "mlir/IR/OpBase.td"

// A parameter of a type or attribute. A plain string in `parameters` is short for one of these.
class AttrOrTypeParameter<string type, string text, string accessorType = ""> {
  string cppType = type;
  string summary = text;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  // With `$_ctxt` or `$_builder`. A parameter that has one may be left out of the text.
  string defaultValue = ?;
  string syntax = ?;
  // What a parser of yours reads into, where `cppType` is only a view.
  string cppStorageType = type;
  // An expression of `$_parser` that gives a FailureOr<cppStorageType>, and one of `$_printer` and `$_self`.
  string parser = ?;
  string printer = ?;
}
class AttrParameter<string type, string text, string accessorType = ""> : AttrOrTypeParameter<type, text, accessorType>;
class TypeParameter<string type, string text, string accessorType = ""> : AttrOrTypeParameter<type, text, accessorType>;
class DefaultValuedParameter<string type, string value, string text = ""> : AttrOrTypeParameter<type, text> {
  let defaultValue = value;
}
class OptionalParameter<string type, string text = ""> : DefaultValuedParameter<type, type # "()", text>;
// Strings and arrays are always copied into the context.
class StringRefParameter<string text = "", string value = ""> : AttrOrTypeParameter<"minir::StringRef", text> {
  let cppStorageType = "std::string";
  let defaultValue = !if(!empty(value), ?, value);
}
class ArrayRefParameter<string element, string text = "">
    : AttrOrTypeParameter<"minir::ArrayRef<" # element # ">", text> {
  let cppStorageType = "minir::SmallVector<" # element # ">";
}
class OptionalArrayRefParameter<string element, string text = "">
    : OptionalParameter<"minir::ArrayRef<" # element # ">", text> {
  let cppStorageType = "minir::SmallVector<" # element # ">";
}
class APIntParameter<string text = ""> : AttrOrTypeParameter<"minir::APInt", text>;
class APFloatParameter<string text = ""> : AttrOrTypeParameter<"minir::APFloat", text>;
// The type that follows an attribute in the text: `#d.number<1> : i32`.
class AttributeSelfTypeParameter<string text, string type = "::mlir::Type", string builder = "">
    : AttrOrTypeParameter<type, text> {
  let defaultValue = !if(!empty(builder), ?, builder);
}

// A further `get`. Its body may use `$_get` and `$_ctxt`; without one, you define it in C++.
class AttrOrTypeBuilder<dag parameters, code implementation = "", string result = ""> {
  dag dagParams = parameters;
  code body = implementation;
  string returnType = result;
  bit hasInferredContextParam = 0;
}
class AttrBuilder<dag parameters, code implementation = "", string result = "">
    : AttrOrTypeBuilder<parameters, implementation, result>;
class TypeBuilder<dag parameters, code implementation = "", string result = "">
    : AttrOrTypeBuilder<parameters, implementation, result>;
let hasInferredContextParam = 1 in {
  class AttrBuilderWithInferredContext<dag parameters, code implementation = "", string result = "">
      : AttrBuilder<parameters, implementation, result>;
  class TypeBuilderWithInferredContext<dag parameters, code implementation = "", string result = "">
      : TypeBuilder<parameters, implementation, result>;
}

class NativeTypeTrait<string name, code declarations = "", code definitions = "">
    : NativeTrait<name, "Type", declarations, definitions>;
class NativeAttrTrait<string name, code declarations = "", code definitions = "">
    : NativeTrait<name, "Attribute", declarations, definitions>;
class ParamNativeTypeTrait<string name, string arguments> : NativeTypeTrait<name # "<" # arguments # ">::Impl">;
class ParamNativeAttrTrait<string name, string arguments> : NativeAttrTrait<name # "<" # arguments # ">::Impl">;

class AttrOrTypeDef<string className, list<Trait> listed, string base> {
  string cppClassName = className;
  string cppBaseClassName = base;
  list<Trait> traits = listed;
  dag parameters = (ins);
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  string mnemonic = ?;
  string assemblyFormat = ?;
  // Each of these declares members that you define.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;
  // The storage and the accessors are always minir's.
  bit genAccessors = 1;
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  assert !and(genAccessors, genStorageClass, !not(hasStorageCustomConstructor)),
         "minir-tblgen cannot use a storage or accessors of yours; write the whole class in C++";
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
}

class TypeDef<Dialect owner, string name, list<Trait> listed = [], string base = "::mlir::Type">
    : DialectType<owner, ?>, AttrOrTypeDef<name # "Type", listed, base> {
  string typeName = owner.name # "." # !if(!initialized(mnemonic), mnemonic, name);
  let cppType = owner.cppNamespace # "::" # cppClassName;
  let predicate = IsA<cppType>;
  let builderCall = !if(!empty(parameters), cppType # "::get($_ctxt)", "");
}
class AttrDef<Dialect owner, string name, list<Trait> listed = [], string base = "::mlir::Attribute">
    : DialectAttr<owner, ?>, AttrOrTypeDef<name # "Attr", listed, base> {
  string attrName = owner.name # "." # !if(!initialized(mnemonic), mnemonic, name);
  string cppType = owner.cppNamespace # "::" # cppClassName;
  let storageType = cppType;
  let predicate = IsA<cppType>;
  let convertFromStorage = "$_self";
}
