//! The comments that list a shader's signatures, or a library function's parameters.

use std::fmt::Write;

use super::super::library::Parameter;
use super::super::types::Class;
use super::Comments;
use crate::model::{SignatureElement, printable};

/// FXC's short names for system values, and for the registers of those that have no number.
#[rustfmt::skip]
const SYSTEM_VALUES: [(&str, &str, &str); 23] = [
    ("position", "POS", ""), ("clip distance", "CLIPDST", ""), ("cull distance", "CULLDST", ""),
    ("render target index", "RTINDEX", ""), ("viewport index", "VPINDEX", ""),
    ("vertex ID", "VERTID", ""), ("primitive ID", "PRIMID", "primID"), ("instance ID", "INSTID", ""),
    ("is front face", "FFACE", ""), ("sample index", "SAMPLE", ""),
    ("quad edge factor", "QUADEDGE", ""), ("quad inside factor", "QUADINT", ""),
    ("triangle edge factor", "TRIEDGE", ""), ("triangle inside factor", "TRIINT", ""),
    ("line detail factor", "LINEDET", ""), ("line density factor", "LINEDEN", ""),
    // The file does not mark these, so they go by their semantics.
    ("SV_Target", "TARGET", ""), ("SV_Depth", "DEPTH", "oDepth"), ("SV_Coverage", "COVERAGE", "oMask"),
    ("SV_DepthGreaterEqual", "DEPTHGE", "oDepthGE"), ("SV_DepthLessEqual", "DEPTHLE", "oDepthLE"),
    ("SV_StencilRef", "STENCILREF", "   oStencilRef"), ("SV_InnerCoverage", "INNERCOV", "special"),
];

/// Each component in its own column.
fn mask(out: &mut Comments, mask: u32) -> &mut Comments {
    out.text.extend(
        "xyzw".chars().zip(0..).map(|(it, bit)| if mask >> bit & 1 == 1 { it } else { ' ' }),
    );
    out
}

pub fn signature(out: &mut Comments, title: &str, elements: &[SignatureElement]) {
    out.lines(&["//"]);
    out.push("// ").push(title).lines(&[
        " signature:",
        "//",
        "// Name                 Index   Mask Register SysValue  Format   Used",
        "// -------------------- ----- ------ -------- -------- ------- ------",
    ]);
    let has_streams = elements.iter().any(|element| element.stream.value != 0);
    for element in elements {
        out.push("// ");
        if has_streams {
            _ = write!(out.text, "m{}:", element.stream.value);
        }
        out.name(&element.name.value).tab(23).number(element.index.value, 5);
        let known = SYSTEM_VALUES.iter().find(|(name, ..)| match &element.system_value.value {
            Some(value) => name == value,
            None => name.starts_with("SV_") && name.eq_ignore_ascii_case(&element.name.value),
        });
        let (_, system_value, special) = known.unwrap_or(&("", "NONE", "special"));
        match element.register.value {
            Some(register) => mask(out.spaces(3), element.mask.value.into()).number(register, 8),
            None => out.right("N/A", 6).right(special, 8),
        };
        let format = match element.min_precision.value.as_deref() {
            Some("min16float") => "min16f",
            Some("min10float") => "min2_8f",
            Some("min16int") => "min16i",
            Some("min16uint") => "min16u",
            _ => &element.component_type.value,
        };
        out.right(system_value, 8).right(format, 7);
        match element.register.value {
            Some(_) => mask(out.spaces(3), element.used_mask.value.into()),
            None => out.right(if element.used_mask.value == 0 { "NO" } else { "YES" }, 6),
        }
        .end(element.span);
    }
    match elements {
        [] => out.push("// no ").lines(&[title]),
        _ => out.lines(&["//"]),
    }
}

pub fn parameters(out: &mut Comments, file: &[u8], parameters: &[Parameter]) {
    let Some((result, others)) = parameters.split_first() else { return };
    let returns = if result.places[1].is_some() { "yes" } else { "no" };
    out.lines(&[
        "//",
        &format!("// Function parameter signature (return: {returns}, parameters: {}):", others.len()),
        "//",
        "// Name                 SemanticName         In 1st,Num,Mask Out 1st,Num,Mask Type                           ",
        "// -------------------- -------------------- --------------- ---------------- ------------------------------ ",
    ]);
    for parameter in parameters {
        let [name, semantic] = [parameter.name, parameter.semantic].map(|it| it.text(file));
        _ = write!(out.text, "// {:<20} {:<20}", printable(&name), printable(&semantic));
        let shape = parameter.shape;
        let (registers, components) = match shape.class {
            Class::COLUMN_MAJOR => (shape.columns, shape.rows),
            _ => (shape.rows, shape.columns),
        };
        for (place, (letter, width)) in parameter.places.into_iter().zip([('v', 3), ('o', 4)]) {
            match place {
                Some((register, first)) => {
                    out.spaces(width - 1)
                        .push(&format!("{letter}{register:<2}"))
                        .number(registers, 3);
                    mask(out.spaces(3), ((1 << components.min(4)) - 1) << first.min(4))
                }
                None => out.spaces(width + 13),
            };
        }
        out.push(" ").push(parameter.direction()).push(&shape.text("")).end(parameter.span);
    }
    out.lines(&["//"]);
}
