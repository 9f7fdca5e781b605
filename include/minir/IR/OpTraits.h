// Traits: facts about an op that it states by listing them, and that passes ask for with `op->hasTrait<T>()`.
//
// A trait of your own is any struct. If it has `static LogicalResult verifyTrait(Operation *)`, the verifier
// calls it.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {
namespace detail {
template <uint64_t Bits> struct BitTrait { static constexpr uint64_t kTraitBits = Bits; };
LogicalResult verifyParent(Operation *op, ArrayRef<StringRef> names);
LogicalResult verifyTerminators(Operation *op, StringRef name);
LogicalResult verifyNotEmpty(Operation *op, bool includesResults);
} // namespace detail

namespace OpTrait {

// Effects.

/// The op, with all that is nested in it, neither reads nor writes memory.
struct NoMemoryEffect : detail::BitTrait<trait_bit::NoMemoryEffect> {};
/// Running the op where the program would not have run it is harmless.
struct AlwaysSpeculatable : detail::BitTrait<trait_bit::AlwaysSpeculatable> {};
struct Pure : detail::BitTrait<trait_bit::NoMemoryEffect | trait_bit::AlwaysSpeculatable> {};
/// The op's effects are those of the ops in its regions, and any that it states itself.
struct RecursiveMemoryEffects : detail::BitTrait<trait_bit::RecursiveMemoryEffects> {};
using HasRecursiveMemoryEffects = RecursiveMemoryEffects;
struct RecursivelySpeculatable : detail::BitTrait<trait_bit::RecursivelySpeculatable> {};
/// The result depends on which op encloses this one, as linalg.index does. It must not leave its region.
struct DependsOnParentOp : detail::BitTrait<trait_bit::DependsOnParentOp> {};

// Algebra.

/// The op folds to an attribute, whatever happens around it.
struct ConstantLike : detail::BitTrait<trait_bit::ConstantLike> {};
/// Operands may be given in any order. Folding moves constants to the right.
struct IsCommutative : detail::BitTrait<trait_bit::IsCommutative> {};
/// The op's fold hook does nothing unless an operand is a constant, which spares calling it.
struct FoldsOnlyConstants : detail::BitTrait<trait_bit::FoldsOnlyConstants> {};
/// f(f(x)) folds to x.
struct IsInvolution : detail::BitTrait<trait_bit::IsInvolution> {};
/// f(f(x)) folds to f(x), and f(x, x) to x.
struct IsIdempotent : detail::BitTrait<trait_bit::IsIdempotent> {};

// Types.

/// One element type, and shapes that could be the same at run time.
struct SameOperandsAndResultType : detail::BitTrait<trait_bit::SameOperandsAndResultType> {};
struct SameTypeOperands : detail::BitTrait<trait_bit::SameTypeOperands> {};
/// On vectors or tensors, the op applies to each element. All shaped operands and results have one shape.
struct Elementwise : detail::BitTrait<trait_bit::Elementwise> {};
struct SameOperandsAndResultShape {
  static LogicalResult verifyTrait(Operation *op);
};
/// The op has several variadic operand fields, and keeps their lengths in an attribute.
struct AttrSizedOperandSegments : detail::BitTrait<trait_bit::AttrSizedOperandSegments> {};

// Structure.

struct IsTerminator : detail::BitTrait<trait_bit::IsTerminator> {};
/// A terminator that hands its operands to the enclosing op.
struct ReturnLike : detail::BitTrait<trait_bit::ReturnLike> {};
/// Nothing inside uses a value from outside.
struct IsIsolatedFromAbove : detail::BitTrait<trait_bit::IsIsolatedFromAbove> {};
/// Each region has at most one block.
struct SingleBlock : detail::BitTrait<trait_bit::SingleBlock> {};
struct NoTerminator : detail::BitTrait<trait_bit::NoTerminator> {};
/// The order of ops in the regions means nothing: a use may come before its definition.
struct HasOnlyGraphRegion : detail::BitTrait<trait_bit::HasOnlyGraphRegion> {};
/// The symbols in the op's one block have distinct names, by which they are looked up.
struct SymbolTable : detail::BitTrait<trait_bit::SymbolTable> {};
/// Values defined directly in the op's regions are valid affine symbols.
struct AffineScope : detail::BitTrait<trait_bit::AffineScope> {};
/// The generic form has the op's declared attributes among the others, and not in `<{...}>`.
struct NoProperties {};
struct NoRegionArguments {
  static LogicalResult verifyTrait(Operation *op);
};

template <class... Parents> struct HasParent {
  static LogicalResult verifyTrait(Operation *op) {
    Operation *parent = op->getParentOp();
    if (parent && (Parents::classof(parent) || ...))
      return success();
    return detail::verifyParent(op, {Parents::getOperationName()...});
  }
};

/// Each region is empty, or one block that ends in a `Terminator`.
template <class Terminator> struct SingleBlockImplicitTerminator : SingleBlock {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyTerminators(op, Terminator::getOperationName());
  }
};

/// An op does not list these: they follow from its fields.
template <FieldGroup Group, unsigned N> struct Exactly {
  static bool holdsFor(const OpInfo &info) {
    return info.registered && info.counts[int(Group)].least == N && info.counts[int(Group)].most == N;
  }
};
using ZeroOperands = Exactly<FieldGroup::Operand, 0>;
using OneOperand = Exactly<FieldGroup::Operand, 1>;
using ZeroResults = Exactly<FieldGroup::Result, 0>;
using OneResult = Exactly<FieldGroup::Result, 1>;
using ZeroRegions = Exactly<FieldGroup::Region, 0>;
using OneRegion = Exactly<FieldGroup::Region, 1>;

inline bool hasElementwiseMappableTraits(Operation *op) { return op->hasTrait<Elementwise>(); }

} // namespace OpTrait

// Op definitions may leave out `OpTrait::`, except before SymbolTable, which is also a class.
using OpTrait::AffineScope, OpTrait::AlwaysSpeculatable, OpTrait::AttrSizedOperandSegments,
    OpTrait::ConstantLike, OpTrait::DependsOnParentOp, OpTrait::Elementwise, OpTrait::FoldsOnlyConstants,
    OpTrait::HasOnlyGraphRegion, OpTrait::HasParent, OpTrait::IsCommutative, OpTrait::IsIdempotent,
    OpTrait::IsInvolution, OpTrait::IsIsolatedFromAbove, OpTrait::IsTerminator, OpTrait::NoMemoryEffect,
    OpTrait::NoRegionArguments, OpTrait::NoTerminator, OpTrait::Pure, OpTrait::RecursivelySpeculatable,
    OpTrait::RecursiveMemoryEffects, OpTrait::ReturnLike, OpTrait::SameOperandsAndResultShape,
    OpTrait::SameOperandsAndResultType, OpTrait::SameTypeOperands, OpTrait::SingleBlock,
    OpTrait::SingleBlockImplicitTerminator;

} // namespace minir
