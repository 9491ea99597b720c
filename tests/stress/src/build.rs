//! Writes shaders piece by piece.

pub type Part = ([u8; 4], Vec<u8>);

pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// An unsigned container.
pub fn container(parts: &[Part]) -> Vec<u8> {
    let count = parts.len() as u32;
    let (mut offsets, mut bodies) = (Vec::new(), Vec::new());
    for (tag, body) in parts {
        offsets.push(32 + count * 4 + bodies.len() as u32);
        bodies.extend([tag, &words(&[body.len() as u32])[..], body].concat());
    }
    let size = 32 + count * 4 + bodies.len() as u32;
    [b"DXBC", &[0; 16][..], &words(&[1, size, count]), &words(&offsets), &bodies].concat()
}

/// The body of a pixel shader's `DXIL` part.
pub fn dxil_part(bitcode: &[u8]) -> Vec<u8> {
    let size = bitcode.len() as u32;
    let header = [0x60, 6 + size.div_ceil(4), u32::from_le_bytes(*b"DXIL"), 0x100, 16, size];
    let mut body = [&words(&header), bitcode].concat();
    body.resize(body.len().next_multiple_of(4), 0);
    body
}

/// The text of a fragment shader, by section. It declares a few types and constants itself.
#[derive(Default)]
pub struct Spirv {
    pub head: String,
    pub entries: String,
    /// The variables of `%main`.
    pub interface: String,
    /// Modes, debug instructions and decorations.
    pub notes: String,
    pub globals: String,
    pub functions: String,
    pub body: String,
}

impl Spirv {
    pub fn text(self) -> Vec<u8> {
        let Self { head, entries, interface, notes, globals, functions, body } = self;
        format!(
            "OpCapability Shader\nOpCapability PhysicalStorageBufferAddresses\n{head}\
             OpMemoryModel PhysicalStorageBuffer64 GLSL450\n\
             {entries}OpEntryPoint Fragment %main \"main\" {interface}\n\
             OpExecutionMode %main OriginUpperLeft\n{notes}\
             %void = OpTypeVoid\n%plain = OpTypeFunction %void\n%bool = OpTypeBool\n\
             %uint = OpTypeInt 32 0\n%float = OpTypeFloat 32\n%yes = OpConstantTrue %bool\n\
             %one = OpConstant %uint 1\n%half = OpConstant %float 0.5\n{globals}{functions}\
             %main = OpFunction %void None %plain\n%entry = OpLabel\n{body}OpReturn\nOpFunctionEnd\n"
        )
        .into()
    }
}
