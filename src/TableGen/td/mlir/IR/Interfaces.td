// Interfaces of ops, types and attributes.
include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

// `implementation` serves every op that has the interface, and `fallback` those that do not define the method.
class InterfaceMethod<string text, string result, string methodName, dag parameters = (ins),
                      code implementation = "", code fallback = ""> {
  string description = text;
  string name = methodName;
  string returnType = result;
  dag arguments = parameters;
  code body = implementation;
  code defaultBody = fallback;
}
class StaticInterfaceMethod<string text, string result, string methodName, dag parameters = (ins),
                            code implementation = "", code fallback = "">
    : InterfaceMethod<text, result, methodName, parameters, implementation, fallback>;

class Interface<string name, list<Interface> bases = []> {
  string description = "";
  string cppInterfaceName = name;
  string cppNamespace = "";
  list<InterfaceMethod> methods = [];
  list<Interface> baseInterfaces = bases;
  // Members of the interface's class, of each class that has the interface, and of both.
  code extraClassDeclaration = "";
  code extraTraitClassDeclaration = "";
  code extraSharedClassDeclaration = "";
}
class InterfaceTrait : Trait;
class OpInterface<string name, list<Interface> bases = []> : Interface<name, bases>, InterfaceTrait {
  // The body of a function of `$_op` that gives a LogicalResult.
  code verify = ?;
  bit verifyWithRegions = 0;
}
class TypeInterface<string name, list<Interface> bases = []>
    : Interface<name, bases>, InterfaceTrait, Type<?, name # " instance"> {
  let cppType = cppNamespace # !if(!empty(cppNamespace), "", "::") # name;
  let predicate = IsA<cppType>;
}
class AttrInterface<string name, list<Interface> bases = []>
    : Interface<name, bases>, InterfaceTrait, Attr<?, name # " instance"> {
  let storageType = cppNamespace # !if(!empty(cppNamespace), "", "::") # name;
  let predicate = IsA<storageType>;
  let convertFromStorage = "$_self";
}

// Lists an interface, and declares its methods: those without a default, and those in `always`.
class DeclareInterfaceMethods<Interface declared, list<string> always> : Trait {
  Interface interface = declared;
  list<string> alwaysOverriddenMethods = always;
}
class DeclareOpInterfaceMethods<OpInterface declared, list<string> always = []>
    : DeclareInterfaceMethods<declared, always>;
class DeclareTypeInterfaceMethods<TypeInterface declared, list<string> always = []>
    : DeclareInterfaceMethods<declared, always>;
class DeclareAttrInterfaceMethods<AttrInterface declared, list<string> always = []>
    : DeclareInterfaceMethods<declared, always>;

// An op interface that minir has in C++. Its methods are here only so that ops can declare them.
class BuiltinOpInterface<string name, list<InterfaceMethod> declarable = []> : OpInterface<name> {
  let cppNamespace = "minir";
  let methods = declarable;
  // What the op lists. Empty where minir finds the methods by their names alone.
  string cppTrait = "minir::" # name;
}
// One of types or attributes that minir has in C++, with a `Trait` that the class inherits from.
class BuiltinClassInterface;
class RequiredMethod<string result, string name, dag parameters = (ins)>
    : InterfaceMethod<"", result, name, parameters>;
class OptionalMethod<string result, string name, dag parameters = (ins)>
    : InterfaceMethod<"", result, name, parameters, "", "in C++">;
