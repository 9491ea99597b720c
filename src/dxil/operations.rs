//! The `dx.op` operations, whose first argument is their number.

use std::sync::LazyLock;

pub const CREATE_HANDLE: u32 = 57;
pub const CREATE_HANDLE_FOR_LIB: u32 = 160;
pub const ANNOTATE_HANDLE: u32 = 216;
pub const CREATE_HANDLE_FROM_BINDING: u32 = 217;
pub const CREATE_HANDLE_FROM_HEAP: u32 = 218;

/// Each row has the first operation's number, the names of it and of those that follow, and the
/// parameters that they share.
#[rustfmt::skip]
const ROWS: &[(u16, &str, &str)] = &[
    (0, "TempRegLoad", "index"),
    (1, "TempRegStore", "index,value"),
    (2, "MinPrecXRegLoad", "regIndex,index,component"),
    (3, "MinPrecXRegStore", "regIndex,index,component,value"),
    (4, "LoadInput", "inputSigId,rowIndex,colIndex,gsVertexAxis"),
    (5, "StoreOutput", "outputSigId,rowIndex,colIndex,value"),
    (6, "FAbs Saturate IsNaN IsInf IsFinite IsNormal Cos Sin Tan Acos Asin Atan Hcos Hsin Htan Exp Frc Log Sqrt Rsqrt \
        Round_ne Round_ni Round_pi Round_z Bfrev Countbits FirstbitLo FirstbitHi FirstbitSHi", "value"),
    (35, "FMax FMin IMax IMin UMax UMin IMul UMul UDiv UAddc USubb", "a,b"),
    (46, "FMad Fma IMad UMad Msad Ibfe Ubfe", "a,b,c"),
    (53, "Bfi", "width,offset,value,replacedValue"),
    (54, "Dot2", "ax,ay,bx,by"),
    (55, "Dot3", "ax,ay,az,bx,by,bz"),
    (56, "Dot4", "ax,ay,az,aw,bx,by,bz,bw"),
    (57, "CreateHandle", "resourceClass,rangeId,index,nonUniformIndex"),
    (58, "CBufferLoad", "handle,byteOffset,alignment"),
    (59, "CBufferLoadLegacy", "handle,regIndex"),
    (60, "Sample", "~,clamp"),
    (61, "SampleBias", "~,bias,clamp"),
    (62, "SampleLevel", "~,LOD"),
    (63, "SampleGrad", "~,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp"),
    (64, "SampleCmp", "~,compareValue,clamp"),
    (65, "SampleCmpLevelZero", "~,compareValue"),
    (66, "TextureLoad", "srv,mipLevelOrSampleCount,coord0,coord1,coord2,offset0,offset1,offset2"),
    (67, "TextureStore", "srv,coord0,coord1,coord2,value0,value1,value2,value3,mask"),
    (68, "BufferLoad", "srv,index,wot"),
    (69, "BufferStore", "uav,coord0,coord1,value0,value1,value2,value3,mask"),
    (70, "BufferUpdateCounter", "uav,inc"),
    (71, "CheckAccessFullyMapped", "status"),
    (72, "GetDimensions", "handle,mipLevel"),
    (73, "TextureGather", "srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel"),
    (74, "TextureGatherCmp", "srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel,compareValue"),
    (75, "Texture2DMSGetSamplePosition", "srv,index"),
    (76, "RenderTargetGetSamplePosition", "index"),
    (77, "RenderTargetGetSampleCount", ""),
    (78, "AtomicBinOp", "handle,atomicOp,offset0,offset1,offset2,newValue"),
    (79, "AtomicCompareExchange", "handle,offset0,offset1,offset2,compareValue,newValue"),
    (80, "Barrier", "barrierMode"),
    (81, "CalculateLOD", "handle,sampler,coord0,coord1,coord2,clamped"),
    (82, "Discard", "condition"),
    (83, "DerivCoarseX DerivCoarseY DerivFineX DerivFineY", "value"),
    (87, "EvalSnapped", "inputSigId,inputRowIndex,inputColIndex,offsetX,offsetY"),
    (88, "EvalSampleIndex", "inputSigId,inputRowIndex,inputColIndex,sampleIndex"),
    (89, "EvalCentroid", "inputSigId,inputRowIndex,inputColIndex"),
    (90, "SampleIndex Coverage InnerCoverage", ""),
    (93, "ThreadId GroupId ThreadIdInGroup", "component"),
    (96, "FlattenedThreadIdInGroup", ""),
    (97, "EmitStream CutStream EmitThenCutStream", "streamId"),
    (100, "GSInstanceID", ""),
    (101, "MakeDouble", "lo,hi"),
    (102, "SplitDouble", "value"),
    (103, "LoadOutputControlPoint", "inputSigId,row,col,index"),
    (104, "LoadPatchConstant", "inputSigId,row,col"),
    (105, "DomainLocation", "component"),
    (106, "StorePatchConstant", "outputSigID,row,col,value"),
    (107, "OutputControlPointID PrimitiveID CycleCounterLegacy WaveIsFirstLane WaveGetLaneIndex WaveGetLaneCount", ""),
    (113, "WaveAnyTrue WaveAllTrue", "cond"),
    (115, "WaveActiveAllEqual", "value"),
    (116, "WaveActiveBallot", "cond"),
    (117, "WaveReadLaneAt", "value,lane"),
    (118, "WaveReadLaneFirst", "value"),
    (119, "WaveActiveOp", "value,op,sop"),
    (120, "WaveActiveBit", "value,op"),
    (121, "WavePrefixOp", "value,op,sop"),
    (122, "QuadReadLaneAt", "value,quadLane"),
    (123, "QuadOp", "value,op"),
    (124, "BitcastI16toF16 BitcastF16toI16 BitcastI32toF32 BitcastF32toI32 BitcastI64toF64 BitcastF64toI64 LegacyF32ToF16 \
        LegacyF16ToF32 LegacyDoubleToFloat LegacyDoubleToSInt32 LegacyDoubleToUInt32 WaveAllBitCount WavePrefixBitCount", "value"),
    (137, "AttributeAtVertex", "inputSigId,inputRowIndex,inputColIndex,VertexID"),
    (138, "ViewID", ""),
    (139, "RawBufferLoad", "srv,index,elementOffset,mask,alignment"),
    (140, "RawBufferStore", "uav,index,elementOffset,value0,value1,value2,value3,mask,alignment"),
    (141, "InstanceID InstanceIndex HitKind RayFlags", ""),
    (145, "DispatchRaysIndex DispatchRaysDimensions WorldRayOrigin WorldRayDirection ObjectRayOrigin ObjectRayDirection", "col"),
    (151, "ObjectToWorld WorldToObject", "row,col"),
    (153, "RayTMin RayTCurrent IgnoreHit AcceptHitAndEndSearch", ""),
    (157, "TraceRay", "AccelerationStructure,RayFlags,InstanceInclusionMask,RayContributionToHitGroupIndex,\
        MultiplierForGeometryContributionToShaderIndex,MissShaderIndex,^,payload"),
    (158, "ReportHit", "THit,HitKind,Attributes"),
    (159, "CallShader", "ShaderIndex,Parameter"),
    (160, "CreateHandleForLib", "Resource"),
    (161, "PrimitiveIndex", ""),
    (162, "Dot2AddHalf", "acc,ax,ay,bx,by"),
    (163, "Dot4AddI8Packed Dot4AddU8Packed", "acc,a,b"),
    (165, "WaveMatch", "value"),
    (166, "WaveMultiPrefixOp", "value,mask0,mask1,mask2,mask3,op,sop"),
    (167, "WaveMultiPrefixBitCount", "value,mask0,mask1,mask2,mask3"),
    (168, "SetMeshOutputCounts", "numVertices,numPrimitives"),
    (169, "EmitIndices", "PrimitiveIndex,VertexIndex0,VertexIndex1,VertexIndex2"),
    (170, "GetMeshPayload", ""),
    (171, "StoreVertexOutput", "outputSigId,rowIndex,colIndex,value,vertexIndex"),
    (172, "StorePrimitiveOutput", "outputSigId,rowIndex,colIndex,value,primitiveIndex"),
    (173, "DispatchMesh", "threadGroupCountX,threadGroupCountY,threadGroupCountZ,payload"),
    (174, "WriteSamplerFeedback", "feedbackTex,sampledTex,sampler,c0,c1,c2,c3,clamp"),
    (175, "WriteSamplerFeedbackBias", "feedbackTex,sampledTex,sampler,c0,c1,c2,c3,bias,clamp"),
    (176, "WriteSamplerFeedbackLevel", "feedbackTex,sampledTex,sampler,c0,c1,c2,c3,lod"),
    (177, "WriteSamplerFeedbackGrad", "feedbackTex,sampledTex,sampler,c0,c1,c2,c3,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp"),
    (178, "AllocateRayQuery", "constRayFlags"),
    (179, "RayQuery_TraceRayInline", "rayQueryHandle,accelerationStructure,rayFlags,instanceInclusionMask,^"),
    (180, "RayQuery_ Proceed Abort CommitNonOpaqueTriangleHit", "rayQueryHandle"),
    (183, "RayQuery_CommitProceduralPrimitiveHit", "rayQueryHandle,t"),
    (184, "RayQuery_ CommittedStatus CandidateType", "rayQueryHandle"),
    (186, "RayQuery_ CandidateObjectToWorld3x4 CandidateWorldToObject3x4 CommittedObjectToWorld3x4 CommittedWorldToObject3x4", "rayQueryHandle,row,col"),
    (190, "RayQuery_ CandidateProceduralPrimitiveNonOpaque CandidateTriangleFrontFace CommittedTriangleFrontFace", "rayQueryHandle"),
    (193, "RayQuery_ CandidateTriangleBarycentrics CommittedTriangleBarycentrics", "rayQueryHandle,component"),
    (195, "RayQuery_RayFlags", "rayQueryHandle"),
    (196, "RayQuery_ WorldRayOrigin WorldRayDirection", "rayQueryHandle,component"),
    (198, "RayQuery_ RayTMin CandidateTriangleRayT CommittedRayT CandidateInstanceIndex CandidateInstanceID \
        CandidateGeometryIndex CandidatePrimitiveIndex", "rayQueryHandle"),
    (205, "RayQuery_ CandidateObjectRayOrigin CandidateObjectRayDirection", "rayQueryHandle,component"),
    (207, "RayQuery_ CommittedInstanceIndex CommittedInstanceID CommittedGeometryIndex CommittedPrimitiveIndex", "rayQueryHandle"),
    (211, "RayQuery_ CommittedObjectRayOrigin CommittedObjectRayDirection", "rayQueryHandle,component"),
    (213, "GeometryIndex", ""),
    (214, "RayQuery_ CandidateInstanceContributionToHitGroupIndex CommittedInstanceContributionToHitGroupIndex", "rayQueryHandle"),
    (216, "AnnotateHandle", "res,props"),
    (217, "CreateHandleFromBinding", "bind,index,nonUniformIndex"),
    (218, "CreateHandleFromHeap", "index,samplerHeap,nonUniformIndex"),
    (219, "Unpack4x8", "unpackMode,pk"),
    (220, "Pack4x8", "packMode,x,y,z,w"),
    (221, "IsHelperLane", ""),
    (222, "QuadVote", "cond,op"),
    (223, "TextureGatherRaw", "srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1"),
    (224, "SampleCmpLevel", "~,compareValue,lod"),
    (225, "TextureStoreSample", "srv,coord0,coord1,coord2,value0,value1,value2,value3,mask,sampleIdx"),
    (238, "AllocateNodeOutputRecords", "output,numRecords,perThread"),
    (239, "GetNodeRecordPtr", "recordhandle,arrayIndex"),
    (240, "IncrementOutputCount", "output,count,perThread"),
    (241, "OutputComplete", "output"),
    (242, "GetInputRecordCount FinishedCrossGroupSharing", "input"),
    (244, "BarrierByMemoryType", "MemoryTypeFlags,SemanticFlags"),
    (245, "BarrierByMemoryHandle BarrierByNodeRecordHandle", "object,SemanticFlags"),
    (247, "CreateNodeOutputHandle", "MetadataIdx"),
    (248, "IndexNodeHandle", "NodeOutputHandle,ArrayIndex"),
    (249, "AnnotateNodeHandle", "node,props"),
    (250, "CreateNodeInputRecordHandle", "MetadataIdx"),
    (251, "AnnotateNodeRecordHandle", "noderecord,props"),
    (252, "NodeOutputIsValid", "output"),
    (253, "GetRemainingRecursionLevels", ""),
    (254, "SampleCmpGrad", "~,compareValue,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp"),
    (255, "SampleCmpBias", "~,compareValue,bias,clamp"),
    (256, "StartVertexLocation StartInstanceLocation", ""),
    (258, "AllocateRayQuery2", "constRayFlags,constRayQueryFlags"),
    (262, "HitObject_TraceRay", "accelerationStructure,rayFlags,instanceInclusionMask,rayContributionToHitGroupIndex,\
        multiplierForGeometryContributionToHitGroupIndex,missShaderIndex,^,payload"),
    (263, "HitObject_FromRayQuery", "rayQueryHandle"),
    (264, "HitObject_FromRayQueryWithAttrs", "rayQueryHandle,HitKind,CommittedAttribs"),
    (265, "HitObject_MakeMiss", "RayFlags,MissShaderIndex,^"),
    (266, "HitObject_MakeNop", ""),
    (267, "HitObject_Invoke", "hitObject,payload"),
    (268, "MaybeReorderThread", "hitObject,coherenceHint,numCoherenceHintBitsFromLSB"),
    (269, "HitObject_ IsMiss IsHit IsNop RayFlags RayTMin RayTCurrent", "hitObject"),
    (275, "HitObject_ WorldRayOrigin WorldRayDirection ObjectRayOrigin ObjectRayDirection", "hitObject,component"),
    (279, "HitObject_ ObjectToWorld3x4 WorldToObject3x4", "hitObject,row,col"),
    (281, "HitObject_ GeometryIndex InstanceIndex InstanceID PrimitiveIndex HitKind ShaderTableIndex", "hitObject"),
    (287, "HitObject_SetShaderTableIndex", "hitObject,shaderTableIndex"),
    (288, "HitObject_LoadLocalRootTableConstant", "hitObject,offset"),
    (289, "HitObject_Attributes", "hitObject,attributes"),
    (303, "RawBufferVectorLoad", "buf,index,elementOffset,alignment"),
    (304, "RawBufferVectorStore", "uav,index,elementOffset,value0,alignment"),
    (309, "VectorReduceAnd VectorReduceOr", "a"),
    (311, "FDot", "a,b"),
];

/// What `~` and `^` stand for among the parameters.
const SAMPLE: &str = "srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2";
const RAY: &str = "Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax";

/// Such as `Dot2(ax,ay,bx,by)`.
pub fn signature(number: u32) -> Option<&'static str> {
    static SIGNATURES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let mut signatures = Vec::new();
        for &(first, names, parameters) in ROWS {
            // A first word that ends in an underscore begins each of the other names.
            let (prefix, names) = names.find("_ ").map_or(("", names), |at| names.split_at(at + 1));
            let parameters = parameters.replace('~', SAMPLE).replace('^', RAY);
            signatures.resize(first.into(), String::new());
            signatures.extend(
                names.split_whitespace().map(|name| format!("{prefix}{name}({parameters})")),
            );
        }
        signatures
    });
    SIGNATURES.get(number as usize).map(String::as_str).filter(|it| !it.is_empty())
}

/// The name of the argument at `position`, the operation's number being at 0.
pub fn parameter(number: u32, position: usize) -> Option<&'static str> {
    let parameters = signature(number)?.strip_suffix(')')?.split_once('(')?.1;
    parameters.split(',').nth(position.checked_sub(1)?)
}

/// For an operation whose next argument is a signature element's ID: the signature, counted as
/// inputs, outputs, then patch constants or primitives.
pub fn signature_used(number: u32) -> Option<usize> {
    match number {
        4 | 87..=89 | 137 => Some(0),
        5 | 103 | 171 => Some(1),
        104 | 106 | 172 => Some(2),
        _ => None,
    }
}
