//! Derivatives, primitives, mesh shading and rays.

use super::*;

#[test]
fn derivatives() {
    FRAGMENT.check(
        "%1 = OpDPdx %vec2 %v2
        %x = OpFwidth «result-type: %uint» %u1",
    );
    Setting { entry: "OpEntryPoint Vertex %main \"main\"", ..COMPUTE }
        .check("%x = «wrong-entry-point: OpDPdy» %float %f");
}

#[test]
fn primitives() {
    let needs = "Geometry GeometryStreams";
    let entry = "OpEntryPoint Geometry %main \"main\" OpExecutionMode %main InputPoints
        OpExecutionMode %main OutputPoints OpExecutionMode %main OutputVertices 1";
    Setting { needs, entry, ..COMPUTE }.check(
        "OpEmitStreamVertex %u1 OpEndPrimitive
        OpEmitStreamVertex «operand-not-constant: %varying»",
    );
    Setting { needs, ..FRAGMENT }.check("«wrong-entry-point: OpEmitVertex»");
}

#[test]
fn mesh_outputs() {
    let setting = Setting {
        arguments: "vulkan1.3",
        needs: "MeshShadingEXT SPV_EXT_mesh_shader",
        entry: "OpEntryPoint MeshEXT %main \"main\" OpExecutionMode %main LocalSize 1 1 1
            OpExecutionMode %main OutputTrianglesEXT OpExecutionMode %main OutputVertices 3
            OpExecutionMode %main OutputPrimitivesEXT 1",
        ..COMPUTE
    };
    setting.check(
        "OpSetMeshOutputsEXT %u3 %u1
        OpSetMeshOutputsEXT «mesh-output: %u4» %u1
        OpSetMeshOutputsEXT %varying «mesh-output: %u2»
        OpSetMeshOutputsEXT «operand-type: %f» %u1",
    );
}

const RAYS: Setting = Setting {
    arguments: "vulkan1.2",
    needs: "RayTracingKHR RayQueryKHR ShaderInvocationReorderEXT SPV_KHR_ray_tracing
        SPV_KHR_ray_query SPV_EXT_shader_invocation_reorder SPV_KHR_maximal_reconvergence",
    entry: "OpEntryPoint RayGenerationKHR %main \"main\" %payload",
    globals: "
        %structure = OpTypeAccelerationStructureKHR  %scene = OpUndef %structure
        %outgoing = OpTypePointer RayPayloadKHR %vec4  %payload = OpVariable %outgoing RayPayloadKHR
        %query = OpTypeRayQueryKHR  %to_query = OpTypePointer Function %query
        %hit = OpTypeHitObjectEXT  %to_hit = OpTypePointer Function %hit",
    ..COMPUTE
};

#[test]
fn ray_tracing() {
    RAYS.check(
        "OpTraceRayKHR %scene %u0 %u1 %u0 %u0 %u0 %v3 %f %v3 %f %payload
        OpTraceRayKHR %scene %u0 %u1 %u0 %u0 %u0 «operand-type: %v4» %f %v3 %f %payload
        OpExecuteCallableKHR %u0 «operand-type: %payload»
        %x = «wrong-entry-point: OpReportIntersectionKHR» %bool %f %u0",
    );
    let entry = "OpEntryPoint RayGenerationKHR %main \"main\" %payload
        OpExecutionMode %main MaximallyReconvergesKHR";
    Setting { entry, ..RAYS }.check("«wrong-entry-point: OpReorderThreadWithHintEXT» %u1 %u1");
}

#[test]
fn queries_and_hit_objects() {
    RAYS.check(
        "%q = OpVariable %to_query Function  %h = OpVariable %to_hit Function
        OpRayQueryInitializeKHR %q %scene %u0 %u1 %v3 %f %v3 %f
        %1 = OpRayQueryGetIntersectionBarycentricsKHR %vec2 %q %u1
        OpHitObjectTraceRayEXT %h %scene %u0 %u1 %u0 %u0 %u0 %v3 %f %v3 %f %payload
        %2 = OpHitObjectGetWorldRayOriginEXT %vec3 %h  OpReorderThreadWithHitObjectEXT %h %u1 %u1
        %x = OpRayQueryProceedKHR %bool «operand-type: %h»
        %x = OpRayQueryGetIntersectionTKHR %float %q «operand-not-constant: %varying»
        %x = OpRayQueryGetIntersectionObjectToWorldKHR «result-type: %vec4» %q %u1
        %x = OpHitObjectIsHitEXT %bool «operand-type: %q»
        OpReorderThreadWithHitObjectEXT %h «operand-count: %u1»",
    );
}

#[test]
fn hlsl_may_interpolate_a_loaded_input_before_legalization() {
    let setting = Setting {
        needs: "Shader InterpolationFunction",
        imports: "%glsl = OpExtInstImport \"GLSL.std.450\"",
        entry: "OpEntryPoint Fragment %main \"main\" %in OpExecutionMode %main OriginUpperLeft
            OpDecorate %in Location 0",
        globals: "%input = OpTypePointer Input %float  %in = OpVariable %input Input",
        ..FRAGMENT
    };
    let body = |value| {
        format!("%1 = OpLoad %float %in %2 = OpExtInst %float %glsl InterpolateAtCentroid {value}")
    };
    setting.check(&body("«operand-type: %1»"));
    Setting { arguments: "vulkan1.1 --before-hlsl-legalization", ..setting }.check(&body("%1"));
}

#[test]
fn debug_printf() {
    let setting = Setting {
        needs: "Shader SPV_KHR_non_semantic_info",
        imports: "%print = OpExtInstImport \"NonSemantic.DebugPrintf\"",
        entry: "OpEntryPoint Vertex %main \"main\" %format = OpString \"%u\"",
        ..COMPUTE
    };
    setting.check(
        "%1 = OpExtInst %void %print 1 %format %u1
        %x = OpExtInst %void %print 1 «operand-kind: %u1»
        %x = OpExtInst «result-type: %uint» %print 1 %format %u1",
    );
}
