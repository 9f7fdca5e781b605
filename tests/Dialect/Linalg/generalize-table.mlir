// RUN: minir-opt --linalg-generalize-named-ops --mlir-print-local-scope
// EXPECTED: as MLIR
// Every product, convolution and pooling, with strides and dilations that tell the loops apart.

!in0 = tensor<i8>
!out0 = tensor<i32>
!in1 = tensor<?xi8>
!out1 = tensor<?xi32>
!in2 = tensor<?x?xi8>
!out2 = tensor<?x?xi32>
!in3 = tensor<?x?x?xi8>
!out3 = tensor<?x?x?xi32>
!in4 = tensor<?x?x?x?xi8>
!out4 = tensor<?x?x?x?xi32>
!in5 = tensor<?x?x?x?x?xi8>
!out5 = tensor<?x?x?x?x?xi32>
!in6 = tensor<?x?x?x?x?x?xi8>
!out6 = tensor<?x?x?x?x?x?xi32>
#strides1 = dense<[2]> : tensor<1xi64>
#dilations1 = dense<[7]> : tensor<1xi64>
#strides2 = dense<[2, 3]> : tensor<2xi64>
#dilations2 = dense<[7, 11]> : tensor<2xi64>
#strides3 = dense<[2, 3, 5]> : tensor<3xi64>
#dilations3 = dense<[7, 11, 13]> : tensor<3xi64>

func.func @quantized_matmul(%a: !in2, %b: !in2, %y: i16, %z: i32, %c: !out2) -> !out2 {
  %r = linalg.quantized_matmul ins(%a, %b, %y, %z : !in2, !in2, i16, i32) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @matmul_transpose_a(%a: !in2, %b: !in2, %c: !out2) -> !out2 {
  %r = linalg.matmul_transpose_a ins(%a, %b : !in2, !in2) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @matmul_transpose_b(%a: !in2, %b: !in2, %c: !out2) -> !out2 {
  %r = linalg.matmul_transpose_b ins(%a, %b : !in2, !in2) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @mmt4d(%a: !in4, %b: !in4, %c: !out4) -> !out4 {
  %r = linalg.mmt4d ins(%a, %b : !in4, !in4) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @batch_mmt4d(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.batch_mmt4d ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @batch_matmul_transpose_a(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.batch_matmul_transpose_a ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @batch_matmul_transpose_b(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.batch_matmul_transpose_b ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @quantized_batch_matmul(%a: !in3, %b: !in3, %y: i16, %z: i32, %c: !out3) -> !out3 {
  %r = linalg.quantized_batch_matmul ins(%a, %b, %y, %z : !in3, !in3, i16, i32) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @matvec(%a: !in2, %b: !in1, %c: !out1) -> !out1 {
  %r = linalg.matvec ins(%a, %b : !in2, !in1) outs(%c : !out1) -> !out1
  return %r : !out1
}

func.func @vecmat(%a: !in1, %b: !in2, %c: !out1) -> !out1 {
  %r = linalg.vecmat ins(%a, %b : !in1, !in2) outs(%c : !out1) -> !out1
  return %r : !out1
}

func.func @batch_matvec(%a: !in3, %b: !in2, %c: !out2) -> !out2 {
  %r = linalg.batch_matvec ins(%a, %b : !in3, !in2) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @batch_vecmat(%a: !in2, %b: !in3, %c: !out2) -> !out2 {
  %r = linalg.batch_vecmat ins(%a, %b : !in2, !in3) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @dot(%a: !in1, %b: !in1, %c: !out0) -> !out0 {
  %r = linalg.dot ins(%a, %b : !in1, !in1) outs(%c : !out0) -> !out0
  return %r : !out0
}

func.func @conv_1d(%a: !in1, %b: !in1, %c: !out1) -> !out1 {
  %r = linalg.conv_1d ins(%a, %b : !in1, !in1) outs(%c : !out1) -> !out1
  return %r : !out1
}

func.func @conv_2d(%a: !in2, %b: !in2, %c: !out2) -> !out2 {
  %r = linalg.conv_2d ins(%a, %b : !in2, !in2) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @conv_3d(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.conv_3d ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @conv_1d_nwc_wcf(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.conv_1d_nwc_wcf {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @conv_1d_ncw_fcw(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.conv_1d_ncw_fcw {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @conv_2d_nhwc_hwcf(%a: !in4, %b: !in4, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nhwc_hwcf {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in4) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_nhwc_fhwc(%a: !in4, %b: !in4, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nhwc_fhwc {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in4) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_nhwc_hwcf_q(%a: !in4, %b: !in4, %y: i16, %z: i32, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nhwc_hwcf_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in4, !in4, i16, i32) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_nhwc_fhwc_q(%a: !in4, %b: !in4, %y: i16, %z: i32, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nhwc_fhwc_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in4, !in4, i16, i32) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_nchw_fchw_q(%a: !in4, %b: !in4, %y: i16, %z: i32, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nchw_fchw_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in4, !in4, i16, i32) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_nchw_fchw(%a: !in4, %b: !in4, %c: !out4) -> !out4 {
  %r = linalg.conv_2d_nchw_fchw {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in4) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @conv_2d_ngchw_fgchw(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.conv_2d_ngchw_fgchw {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_2d_ngchw_gfchw(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.conv_2d_ngchw_gfchw {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_2d_nhwgc_gfhwc(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.conv_2d_nhwgc_gfhwc {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_2d_nhwgc_gfhwc_q(%a: !in5, %b: !in5, %y: i16, %z: i32, %c: !out5) -> !out5 {
  %r = linalg.conv_2d_nhwgc_gfhwc_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in5, !in5, i16, i32) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_2d_ngchw_gfchw_q(%a: !in5, %b: !in5, %y: i16, %z: i32, %c: !out5) -> !out5 {
  %r = linalg.conv_2d_ngchw_gfchw_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in5, !in5, i16, i32) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_3d_ndhwc_dhwcf(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.conv_3d_ndhwc_dhwcf {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_3d_ndhwc_dhwcf_q(%a: !in5, %b: !in5, %y: i16, %z: i32, %c: !out5) -> !out5 {
  %r = linalg.conv_3d_ndhwc_dhwcf_q {strides = #strides3, dilations = #dilations3}
      ins(%a, %b, %y, %z : !in5, !in5, i16, i32) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @conv_3d_ncdhw_fcdhw(%a: !in5, %b: !in5, %c: !out5) -> !out5 {
  %r = linalg.conv_3d_ncdhw_fcdhw {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in5) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @depthwise_conv_1d_nwc_wc(%a: !in3, %b: !in2, %c: !out3) -> !out3 {
  %r = linalg.depthwise_conv_1d_nwc_wc {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in2) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @depthwise_conv_1d_ncw_cw(%a: !in3, %b: !in2, %c: !out3) -> !out3 {
  %r = linalg.depthwise_conv_1d_ncw_cw {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in2) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @depthwise_conv_1d_nwc_wcm(%a: !in3, %b: !in3, %c: !out4) -> !out4 {
  %r = linalg.depthwise_conv_1d_nwc_wcm {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in3) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @depthwise_conv_2d_nhwc_hwc(%a: !in4, %b: !in3, %c: !out4) -> !out4 {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in3) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @depthwise_conv_2d_nchw_chw(%a: !in4, %b: !in3, %c: !out4) -> !out4 {
  %r = linalg.depthwise_conv_2d_nchw_chw {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in3) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @depthwise_conv_2d_nhwc_hwc_q(%a: !in4, %b: !in3, %y: i16, %z: i32, %c: !out4) -> !out4 {
  %r = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in4, !in3, i16, i32) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @depthwise_conv_2d_nhwc_hwcm(%a: !in4, %b: !in4, %c: !out5) -> !out5 {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in4) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: !in4, %b: !in4, %y: i16, %z: i32, %c: !out5) -> !out5 {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = #strides2, dilations = #dilations2}
      ins(%a, %b, %y, %z : !in4, !in4, i16, i32) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @depthwise_conv_3d_ndhwc_dhwc(%a: !in5, %b: !in4, %c: !out5) -> !out5 {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in4) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @depthwise_conv_3d_ncdhw_cdhw(%a: !in5, %b: !in4, %c: !out5) -> !out5 {
  %r = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in4) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: !in5, %b: !in5, %c: !out6) -> !out6 {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in5) outs(%c : !out6) -> !out6
  return %r : !out6
}

func.func @pooling_nhwc_sum(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nhwc_sum {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nchw_sum(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nchw_sum {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nhwc_max(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nhwc_max {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nhwc_max_unsigned(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nhwc_max_unsigned {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nchw_max(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nchw_max {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nhwc_min(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nhwc_min {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nhwc_min_unsigned(%a: !in4, %b: !in2, %c: !out4) -> !out4 {
  %r = linalg.pooling_nhwc_min_unsigned {strides = #strides2, dilations = #dilations2}
      ins(%a, %b : !in4, !in2) outs(%c : !out4) -> !out4
  return %r : !out4
}

func.func @pooling_nwc_sum(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_nwc_sum {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_ncw_sum(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_ncw_sum {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_nwc_max(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_nwc_max {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_nwc_max_unsigned(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_nwc_max_unsigned {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_ncw_max(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_ncw_max {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_nwc_min(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_nwc_min {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_nwc_min_unsigned(%a: !in3, %b: !in1, %c: !out3) -> !out3 {
  %r = linalg.pooling_nwc_min_unsigned {strides = #strides1, dilations = #dilations1}
      ins(%a, %b : !in3, !in1) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @pooling_ndhwc_sum(%a: !in5, %b: !in3, %c: !out5) -> !out5 {
  %r = linalg.pooling_ndhwc_sum {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in3) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @pooling_ndhwc_max(%a: !in5, %b: !in3, %c: !out5) -> !out5 {
  %r = linalg.pooling_ndhwc_max {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in3) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @pooling_ndhwc_min(%a: !in5, %b: !in3, %c: !out5) -> !out5 {
  %r = linalg.pooling_ndhwc_min {strides = #strides3, dilations = #dilations3}
      ins(%a, %b : !in5, !in3) outs(%c : !out5) -> !out5
  return %r : !out5
}

func.func @matmul(%a: !in2, %b: !in2, %c: !out2) -> !out2 {
  %r = linalg.matmul ins(%a, %b : !in2, !in2) outs(%c : !out2) -> !out2
  return %r : !out2
}

func.func @batch_matmul(%a: !in3, %b: !in3, %c: !out3) -> !out3 {
  %r = linalg.batch_matmul ins(%a, %b : !in3, !in3) outs(%c : !out3) -> !out3
  return %r : !out3
}

func.func @batch_reduce_matmul(%a: !in3, %b: !in3, %c: !out2) -> !out2 {
  %r = linalg.batch_reduce_matmul ins(%a, %b : !in3, !in3) outs(%c : !out2) -> !out2
  return %r : !out2
}
