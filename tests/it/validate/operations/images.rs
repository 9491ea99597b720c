//! Image types and instructions.

use super::*;

const IMAGES: Setting = Setting {
    needs: "Shader ImageQuery ImageGatherExtended SparseResidency InputAttachment",
    globals: "
        %flat = OpTypeImage %float 2D 0 0 0 1 Unknown  %cube = OpTypeImage %float Cube 0 0 0 1 Unknown
        %samples = OpTypeImage %float 2D 0 0 1 1 Unknown  %store = OpTypeImage %uint 2D 0 0 0 2 R32ui
        %subpass = OpTypeImage %float SubpassData 0 0 0 2 Unknown
        %formatless = OpTypeImage %float 2D 0 0 0 2 Unknown
        %sampler = OpTypeSampler  %sflat = OpTypeSampledImage %flat  %scube = OpTypeSampledImage %cube
        %resident = OpTypeStruct %uint %vec4
        %t = OpUndef %flat  %ms = OpUndef %samples  %st = OpUndef %store  %s = OpUndef %sampler
        %tex = OpUndef %sflat  %sky = OpUndef %scube  %input = OpUndef %subpass
        %any = OpUndef %formatless  %place = OpUndef %uvec2",
    ..FRAGMENT
};

#[test]
fn types() {
    let globals = "%store = OpTypeImage %uint 3D 0 0 0 2 Rgba8ui
        %x = OpTypeImage «image-type: %vec2» 2D 0 0 0 1 Unknown
        %x = OpTypeImage %float 2D «image-type: 3» 0 0 1 Unknown
        %x = OpTypeImage %float 2D 0 0 0 «image-type: 0» Unknown
        %x = OpTypeImage %float 2D 0 0 0 2 «image-type: R32ui»
        %x = OpTypeImage %float 2D 0 0 «missing-capability: 1» 2 R32f
        %x = OpTypeSampledImage «image-type: %store»
        %x = OpTypeSampledImage «image-type: %float»";
    Setting { globals, ..FRAGMENT }.check("");
}

#[test]
fn sampling() {
    IMAGES.check(
        "%1 = OpImageSampleImplicitLod %vec4 %tex %v2 Bias|ConstOffset %f %uv2
        %2 = OpImageSampleExplicitLod %vec4 %sky %v3 Grad %v3 %v3
        %3 = OpImageSampleProjDrefImplicitLod %float %tex %v3 %f
        %4 = OpImageSparseSampleImplicitLod %resident %tex %v2
        %5 = OpImageGather %vec4 %tex %v2 %u1 Offset %place
        %x = OpImageSampleImplicitLod %vec4 «operand-type: %t» %v2
        %x = OpImageSampleImplicitLod «result-type: %uvec4» %tex %v2
        %x = OpImageSampleImplicitLod %vec4 %sky «operand-type: %v2»
        %x = OpImageSampleProjImplicitLod %vec4 «operand-type: %sky» %v4
        %x = OpImageSampleDrefImplicitLod %float %tex %v2 «operand-type: %u1»
        %x = OpImageSparseSampleImplicitLod «result-type: %vec4» %tex %v2
        %x = OpImageGather %vec4 %tex %v2 «operand-not-constant: %varying»",
    );
}

#[test]
fn image_operands() {
    IMAGES.check(
        "%1 = OpImageFetch %vec4 %ms %uv2 Sample %u1  %2 = OpImageFetch %vec4 %t %uv2 Lod %u1
        %x = «image-operand: OpImageFetch» %vec4 %ms %uv2
        %x = OpImageFetch %vec4 %t %uv2 «image-operand: Sample» %u1
        %x = OpImageFetch %vec4 %t %uv2 Lod «operand-type: %f»
        %x = OpImageSampleImplicitLod %vec4 %tex %v2 «image-operand: Lod» %f
        %x = OpImageSampleExplicitLod %vec4 %tex %v2 Grad %v2 «operand-type: %v3»
        %x = OpImageSampleImplicitLod %vec4 %tex %v2 ConstOffset «operand-not-constant: %place»
        %x = OpImageSampleImplicitLod %vec4 %tex %v2 «image-operand: Offset» %place",
    );
    let arguments = "vulkan1.1 --allow-offset-texture-operand";
    Setting { arguments, ..IMAGES }
        .check("%1 = OpImageSampleImplicitLod %vec4 %tex %v2 Offset %place");
}

#[test]
fn reads_writes_and_queries() {
    IMAGES.check(
        "%1 = OpImageRead %uvec4 %st %place  OpImageWrite %st %place %u1
        %2 = OpImageRead %vec4 %input %uv2  %3 = OpImageQuerySizeLod %uvec2 %t %u0
        %4 = OpImageQuerySamples %uint %ms  %5 = OpImageQueryLod %vec2 %tex %v2  %6 = OpImage %flat %tex
        %x = OpImageRead «result-type: %uint» %st %place
        %x = OpImageRead %vec4 «operand-type: %t» %place
        %x = OpImageRead %vec4 «missing-capability: %any» %place
        %x = OpImageRead %vec4 %input «operand-value: %place»
        OpImageWrite %st %place «operand-type: %v4»
        %x = OpImageQuerySize %uvec2 «operand-type: %t»
        %x = OpImageQuerySize «result-type: %uint» %st
        %x = OpImageQuerySamples %uint «operand-type: %t»
        %x = OpImage «result-type: %cube» %tex",
    );
}

#[test]
fn a_sampled_image_stays_in_its_block() {
    IMAGES.check(
        "%1 = OpSampledImage %sflat %t %s  %2 = OpImageSampleImplicitLod %vec4 %1 %v2
        %x = OpSampledImage %scube «operand-type: %t» %s
        %x = «sampled-image-use: OpSampledImage» %sflat %t %s OpBranch %next %next = OpLabel %y = OpImage %flat %x",
    );
}

#[test]
fn texel_pointers() {
    let globals = "%store = OpTypeImage %uint 2D 0 0 0 2 R32ui  %texel = OpTypePointer Image %uint
        %handle = OpTypePointer UniformConstant %store  %image = OpVariable %handle UniformConstant
        %wrong = OpTypePointer Image %float";
    Setting { arguments: "spv1.3", globals, ..COMPUTE }.check(
        "%1 = OpImageTexelPointer %texel %image %uv2 %u0
        %x = OpImageTexelPointer «result-type: %wrong» %image %uv2 %u0
        %x = OpImageTexelPointer %texel %image «operand-type: %uv4» %u0
        %x = OpImageTexelPointer %texel %image %uv2 «operand-value: %u1»",
    );
}

#[test]
fn weights_serve_only_image_processing() {
    let setting = Setting {
        arguments: "spv1.4",
        needs: "Shader TextureSampleWeightedQCOM SPV_QCOM_image_processing",
        entry: "OpEntryPoint Fragment %main \"main\" %photo %kernel
            OpExecutionMode %main OriginUpperLeft OpDecorate %kernel WeightTextureQCOM",
        globals: "%flat = OpTypeImage %float 2D 0 0 0 1 Unknown  %sflat = OpTypeSampledImage %flat
            %handle = OpTypePointer UniformConstant %sflat
            %photo = OpVariable %handle UniformConstant  %kernel = OpVariable %handle UniformConstant",
        ..FRAGMENT
    };
    setting.check(
        "%p = OpLoad %sflat %photo  %k = OpLoad %sflat %kernel  %1 = OpImageSampleWeightedQCOM %vec4 %p %v2 %k
        %w = «image-processing: OpLoad» %sflat %photo  %x = OpImageSampleWeightedQCOM %vec4 %p %v2 %w
        %x = OpImageSampleImplicitLod %vec4 «image-processing: %k» %v2",
    );
}

#[test]
fn messages_name_the_kind_of_image() {
    let messages =
        IMAGES.messages("%x = OpImageSampleProjImplicitLod %vec4 «operand-type: %sky» %v4");
    assert!(messages[0].contains("is `samplerCube`"), "{messages:?}");
}
