# Programs in MLIR's C++ API. Each x.txt is what x.cpp prints when it is built against MLIR itself: see
# scripts/record-clients.
minir_add_programs(client minir::mlir_compat)
