//! The selected bytes, read as numbers for the status bar.

use crate::model::Bits;

pub fn of(bytes: &[u8], bits: Option<Bits>, big_endian: bool) -> Vec<String> {
    if bytes.is_empty() || bytes.len() > 16 {
        return Vec::new();
    }
    let append = |number: u128, byte: &u8| number << 8 | u128::from(*byte);
    let number = match big_endian {
        true => bytes.iter().fold(0, append),
        false => bytes.iter().rfold(0, append),
    };
    match (bits, bytes.len()) {
        (Some(Bits { offset, length: 1 }), _) => {
            vec![if number >> offset & 1 == 1 { "set" } else { "clear" }.to_owned()]
        }
        (Some(Bits { offset, length: length @ 2..=64 }), _) => {
            let (field, width) = (number >> offset & ((1 << length) - 1), length as usize);
            vec![format!("u{width} {field}"), format!("0b{field:0width$b}")]
        }
        (None, size @ (1 | 2 | 4 | 8)) => whole(number as u64, size * 8),
        _ => Vec::new(),
    }
}

fn whole(number: u64, width: usize) -> Vec<String> {
    let signed = (number << (64 - width)).cast_signed() >> (64 - width);
    // A small integer is also a denormal float, which nobody means.
    let float = match width {
        32 => {
            Some(f32::from_bits(number as u32)).filter(|f| f.is_normal()).map(|f| format!("{f:?}"))
        }
        64 => Some(f64::from_bits(number)).filter(|f| f.is_normal()).map(|f| format!("{f:?}")),
        _ => None,
    };
    let digits = (64 - number.leading_zeros() as usize).max(1).next_multiple_of(8);
    let readings = [
        Some(format!("u{width} {number}")),
        (signed < 0).then(|| format!("i{width} {signed}")),
        float.map(|float| format!("f{width} {float}")),
        Some(format!("0x{number:X}")),
        (digits <= 16).then(|| format!("0b{number:0digits$b}")),
    ];
    readings.into_iter().flatten().collect()
}
