//! A shader in each kind of file that the intake looks into.

use std::io::{Cursor, Write};

use base64::Engine;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// None for a large shader, whose bytes would draw most of the damage.
pub fn of(shader: &[u8]) -> Vec<Vec<u8>> {
    if shader.len() > 400 {
        return Vec::new();
    }
    let hex = |bytes: &[u8], between: &str| {
        bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(between)
    };
    let array = format!("const BYTE g_main[] = /* a */ {{\n0x{} }};\n", hex(shader, ", 0x"));
    let dump = shader.chunks(16).zip(0..).map(|(row, n)| format!("{n:07x}0: {}\n", hex(row, " ")));
    let base64 = base64::engine::general_purpose::STANDARD.encode(shader);
    let utf16 = [0xFEFF].into_iter().chain(array.encode_utf16()).flat_map(u16::to_le_bytes);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(shader).unwrap();
    let gzip = gzip.finish().unwrap();
    vec![
        utf16.collect(),
        dump.collect::<String>().into(),
        format!("{{\"code\": \"{base64}\"}}").into(),
        [b"\0\x01pack", shader, b"\xFF", shader].concat(),
        compress_to_vec(shader, CompressionLevel::Fastest),
        zip(&[("a/b.cso", shader), ("c.gz", &gzip), ("d.h", array.as_bytes())]),
        array.into(),
        gzip,
    ]
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
