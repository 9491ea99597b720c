//! Random Direct3D programs and root signatures of any size, as text.

use fastrand::Rng;

/// The text of a shader of about so many bytes. It has `0.25` or `b0` in it, to be changed.
pub type Writer = fn(&mut Rng, usize) -> String;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Arithmetic in the syntax that both generations share. `constant` spells a constant register.
fn arithmetic(rng: &mut Rng, constant: fn(u32) -> String) -> String {
    let (name, sources) =
        [("mov", 1), ("add", 2), ("mul", 2), ("max", 2), ("mad", 3)][rng.usize(..5)];
    let mut line = format!("{name} r{}.{}", rng.u32(..12), pick(rng, &["x", "xy", "xyz", "w"]));
    for _ in 0..sources {
        let register = match rng.u32(..4) {
            0 => constant(rng.u32(..64)),
            _ => format!("r{}", rng.u32(..12)),
        };
        line += &format!(", {register}.{}", pick(rng, &["xxxx", "xyzx", "wzyx", "yzwy"]));
    }
    line + "\n"
}

/// `count` lines, some of them within branches and loops.
fn body(
    rng: &mut Rng,
    count: usize,
    blocks: [[&str; 2]; 2],
    constant: fn(u32) -> String,
) -> String {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for _ in 0..count {
        match rng.u32(..40) {
            0 if ends.len() < 4 => {
                let [start, end] = blocks[rng.usize(..2)];
                text += start;
                ends.push(end);
            }
            1 => text += ends.pop().unwrap_or_default(),
            _ => text += &arithmetic(rng, constant),
        }
    }
    ends.into_iter().rfold(text, |text, end| text + end)
}

pub fn shader_model_5(rng: &mut Rng, size: usize) -> String {
    let blocks = [["if_nz r1.x\n", "endif\n"], ["loop\nbreakc_z r2.y\n", "endloop\n"]];
    let body = body(rng, size / 28, blocks, |row| format!("cb0[{row}]"));
    format!(
        "ps_5_0\ndcl_constantbuffer CB0[64], immediateIndexed\ndcl_output o0.xyzw\ndcl_temps 12\n\
         mov r0.x, l(0.25)\n{body}mov o0.xyzw, r0.xyzw\nret\n"
    )
}

pub fn shader_model_3(rng: &mut Rng, size: usize) -> String {
    let blocks = [["if_lt r1.x, r2.x\n", "endif\n"], ["rep i0\n", "endrep\n"]];
    let body = body(rng, size / 16, blocks, |row| format!("c{row}"));
    format!("ps_3_0\ndef c64, 0.25, 1, 2, 3\n{body}mov oC0, r0\n")
}

pub fn root_signature(rng: &mut Rng, size: usize) -> String {
    let range = |index: usize| {
        let (kind, count) = (pick(rng, &["SRV(t", "UAV(u", "CBV(b"]), rng.u32(1..9));
        format!("{kind}{}, numDescriptors = {count}, space = {})", index % 64 * 8, 1 + index / 64)
    };
    format!(
        "CBV(b0), DescriptorTable({})",
        (0..size / 24).map(range).collect::<Vec<_>>().join(",\n")
    )
}
