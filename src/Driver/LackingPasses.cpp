// MLIR's well-known passes that minir lacks, each with the nearest that it has.
#include "Driver/LackingPasses.h"

#include "minir/Pass/PassRegistry.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {
namespace {

struct LackingPasses {
  StringRef nearest; ///< A pass of ours.
  StringRef names;   ///< Parted by spaces. A few are those of earlier releases, which tutorials still use.
};

constexpr LackingPasses kLackingPasses[] = {
    {"lower-to-emitc",
     "convert-func-to-emitc convert-math-to-emitc convert-memref-to-emitc convert-scf-to-emitc "
     "form-expressions"},
    {"lower-to-llvm",
     "convert-async-to-llvm convert-openmp-to-llvm convert-memref-to-llvm convert-std-to-llvm "
     "convert-linalg-to-llvm llvm-legalize-for-export convert-math-to-funcs convert-complex-to-standard "
     "convert-complex-to-libm flatten-memref convert-scf-to-openmp convert-affine-for-to-gpu "
     "convert-parallel-loops-to-gpu gpu-map-parallel-loops gpu-kernel-outlining convert-gpu-to-nvvm "
     "convert-gpu-to-rocdl convert-gpu-to-spirv convert-nvvm-to-llvm gpu-to-llvm gpu-module-to-binary "
     "gpu-lower-to-nvvm-pipeline nvvm-attach-target convert-arith-to-spirv convert-func-to-spirv "
     "convert-scf-to-spirv async-parallel-for async-to-async-runtime"},
    {"one-shot-bufferize",
     "buffer-deallocation buffer-deallocation-simplification bufferization-lower-deallocations "
     "buffer-results-to-out-params drop-equivalent-buffer-results eliminate-empty-tensors "
     "promote-buffers-to-stack optimize-allocation-liveness expand-realloc arith-bufferize "
     "func-bufferize linalg-bufferize scf-bufferize tensor-bufferize finalizing-bufferize sparsifier "
     "sparsification sparsification-and-bufferization"},
    {"convert-elementwise-to-linalg",
     "tosa-to-linalg tosa-to-linalg-named tosa-to-linalg-pipeline tosa-to-arith tosa-to-tensor "
     "tosa-to-scf tosa-infer-shapes tosa-validate"},
    {"convert-linalg-to-loops", "convert-linalg-to-parallel-loops convert-linalg-to-std"},
    {"convert-linalg-to-affine-loops", "affine-raise-from-memref"},
    {"linalg-generalize-named-ops", "linalg-specialize-generic-ops linalg-named-op-conversion"},
    {"linalg-fuse-elementwise-ops",
     "linalg-fold-into-elementwise linalg-inline-scalar-operands linalg-fusion-for-tensor-ops"},
    {"linalg-fold-reshapes-by-collapsing", "linalg-fold-unit-extent-dims linalg-detensorize"},
    {"affine-loop-tile",
     "scf-parallel-loop-tiling linalg-tile linalg-block-pack-matmul affine-data-copy-generate "
     "affine-pipeline-data-transfer affine-loop-coalescing affine-parallelize transform-interpreter"},
    {"affine-loop-unroll",
     "affine-loop-unroll-jam affine-super-vectorize scf-for-loop-peeling scf-for-loop-specialization "
     "scf-parallel-loop-specialization"},
    {"affine-loop-fusion", "scf-parallel-loop-fusion"},
    {"affine-scalrep", "memref-dataflow-opt"},
    {"mem2reg", "sroa"},
    {"lower-affine", "affine-expand-index-ops affine-expand-index-ops-as-affine"},
    {"convert-scf-to-cf",
     "convert-scf-to-std scf-for-to-while scf-forall-to-for scf-forall-to-parallel lift-cf-to-scf"},
    {"loop-invariant-code-motion",
     "affine-loop-invariant-code-motion loop-invariant-subset-hoisting buffer-hoisting "
     "buffer-loop-hoisting"},
    {"int-range-optimizations", "arith-int-range-narrowing arith-unsigned-when-equivalent"},
    {"symbol-dce", "symbol-privatize duplicate-function-elimination"},
    {"view-op-graph", "print-op-stats print-ir"},
    {"canonicalize",
     "remove-dead-values affine-loop-normalize affine-simplify-structures affine-simplify-min-max "
     "scf-for-loop-canonicalization scf-for-loop-range-folding fold-memref-alias-ops "
     "fold-tensor-subset-ops normalize-memrefs resolve-shaped-type-result-dims "
     "resolve-ranked-shaped-type-result-dims composite-fixed-point-pass topological-sort strip-debuginfo"},
};

} // namespace

std::string describeLackingPass(StringRef name) {
  for (const LackingPasses &row : kLackingPasses) {
    SmallVector<StringRef> names;
    row.names.split(names, ' ');
    if (!is_contained(names, name))
      continue;
    std::string message = "'" + name.str() + "' is a pass of MLIR's that minir lacks";
    // A tool of the user's may not have registered ours.
    return PassRegistryEntry::lookup(row.nearest) ? message + "; the nearest is '" + row.nearest.str() + "'"
                                                  : message;
  }
  return "";
}

} // namespace minir::detail
