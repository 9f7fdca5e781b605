// A dialect: a namespace of ops, types and attributes.
//
//   struct ToyDialect : Dialect {
//     static constexpr StringRef getDialectNamespace() { return "toy"; }
//     explicit ToyDialect(MLIRContext *context)
//         : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
//       addOperations<AddOp, MulOp>();
//     }
//   };
#pragma once

#include "minir/IR/DialectRegistry.h"
#include "minir/IR/detail/ClassSyntax.h"
#include "minir/IR/detail/OpRegistration.h"

namespace minir {

class AsmParser;
class AsmPrinter;
class OpBuilder;

/// Behaviour that a whole dialect offers to a pass, such as inlining. An interface derives from
/// `Base<itself>`.
class DialectInterface {
public:
  template <class Interface> struct Base;
  virtual ~DialectInterface() = default;
  Dialect *getDialect() const { return dialect; }
  TypeID getID() const { return id; }

protected:
  DialectInterface(Dialect *dialect, TypeID id) : dialect(dialect), id(id) {}

private:
  Dialect *dialect;
  TypeID id;
};

template <class Interface> struct DialectInterface::Base : DialectInterface {
  explicit Base(Dialect *dialect) : DialectInterface(dialect, TypeID::get<Interface>()) {}
};

class Dialect {
public:
  Dialect(const Dialect &) = delete;
  virtual ~Dialect();

  StringRef getNamespace() const { return name; }
  MLIRContext *getContext() const { return context; }
  TypeID getTypeID() const { return typeId; }
  bool allowsUnknownOperations() const { return unknownOpsAllowed; }
  /// Whether MLIR's dialect of this name has something that this one lacks: `op`, `#attribute` or `!type`.
  bool lacks(StringRef mnemonic) const;
  /// The whole name of the op, here or only in MLIR, that `mnemonic` most looks like. Empty if none is near.
  std::string suggestOperation(StringRef mnemonic) const;

  /// Makes a constant op that gives `value` as a `type`, for the result of a fold; null if it cannot.
  virtual Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc);
  /// Adds the patterns that belong to no single op.
  virtual void getCanonicalizationPatterns(RewritePatternSet &patterns) const;

  // The text of the dialect's own types and attributes, from the mnemonic on. Null means that there is no
  // such thing. Unless overridden, they go by what addTypes and addAttributes have seen.
  virtual Type parseType(AsmParser &parser) const;
  virtual void printType(Type type, AsmPrinter &printer) const;
  virtual Attribute parseAttribute(AsmParser &parser, Type type) const;
  virtual void printAttribute(Attribute attr, AsmPrinter &printer) const;
  const EnumInfo *lookupEnum(StringRef mnemonic) const;

  template <class... Interfaces> void addInterfaces() { (interfaces.push_back(new Interfaces(this)), ...); }
  template <class Interface> void addInterface() { addInterfaces<Interface>(); }
  /// MLIR's note that an interface will be attached later. minir needs none.
  template <class Interface, class... Subjects> void declarePromisedInterface() {}
  template <class Interface, class... Subjects> void declarePromisedInterfaces() {}
  template <class Interface> Interface *getRegisteredInterface() const {
    return static_cast<Interface *>(findInterface(TypeID::get<Interface>()));
  }

protected:
  Dialect(StringRef name, MLIRContext *context, TypeID typeId)
      : name(name), context(context), typeId(typeId) {}

  template <class... Ops> void addOperations() {
    (addOperation(Ops::getOperationName(), TypeID::get<Ops>(), detail::describeOp<Ops>), ...);
  }
  /// Registers an op whose OpInfo `describe` fills. Many ops may share one class by way of this.
  OpInfo &addOperation(StringRef opName, TypeID opClass, void (*describe)(OpInfo &));
  template <class... Enums> void addEnums() { (enums.push_back(&getEnumInfo(Enums())), ...); }
  /// Makes known how these classes are read and printed: by a syntax string (DialectImplementation.h), by
  /// their `parse` and `print`, or, without parameters, by the name alone.
  template <class... Types> void addTypes() { (detail::addClass<Types>(context), ...); }
  template <class... Attrs> void addAttributes() { (detail::addClass<Attrs>(context), ...); }
  /// Says what this dialect `lacks`, in a literal with spaces between the names. Where unregistered dialects
  /// are allowed, those are kept as theirs would be.
  void setLacking(StringRef names) { lacking = names; }
  void allowUnknownOperations(bool allow = true) { unknownOpsAllowed = allow; }

private:
  DialectInterface *findInterface(TypeID id) const;

  StringRef name, lacking;
  MLIRContext *context;
  TypeID typeId;
  bool unknownOpsAllowed = false;
  SmallVector<const EnumInfo *, 2> enums;
  SmallVector<DialectInterface *, 2> interfaces;
};

} // namespace minir
