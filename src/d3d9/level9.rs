//! The `Aon9` part: a Direct3D 9 program for feature level 9, and where its registers come from.

use std::sync::Arc;

use super::listing::Lines;
use super::outline;
use super::program::Program;
use super::version::Version;
use crate::model::{
    Cell, Claims, Field, Listing, Node, Read, Reader, Span, Spanned, Tree, enumeration,
};

enumeration! {
    struct Conversion(u8) {
        0: "FLT",
        1: "BOOL",
        2: "INT",
        3: "UINT",
    }
}

enumeration! {
    struct RuntimeValue(u16) {
        0: "Vertex Shader position offset",
    }
}

struct Mappings {
    label: &'static str,
    stride: u32,
    /// Reads a record, and gives its line of the listing.
    read: fn(&mut Reader) -> Read<String>,
    title: &'static str,
    columns: [&'static str; 2],
}

const CONSTANTS: &str = "Constant buffer to DX9 shader constant mappings";
const SCALAR_COLUMNS: [&str; 2] =
    ["Target Reg Buffer  Source Reg Component", "---------- ------- ---------- ---------"];

/// In the order of the header.
static MAPPINGS: [Mappings; 5] = [
    Mappings {
        label: "Float mappings",
        stride: 12,
        read: read_floats,
        title: CONSTANTS,
        columns: [
            "Target Reg Buffer  Start Reg # of Regs        Data Conversion",
            "---------- ------- --------- --------- ----------------------",
        ],
    },
    Mappings {
        label: "Integer mappings",
        stride: 8,
        read: |r| read_scalar(r, 'i'),
        title: CONSTANTS,
        columns: SCALAR_COLUMNS,
    },
    Mappings {
        label: "Boolean mappings",
        stride: 8,
        read: |r| read_scalar(r, 'b'),
        title: CONSTANTS,
        columns: SCALAR_COLUMNS,
    },
    Mappings {
        label: "Sampler mappings",
        stride: 4,
        read: read_sampler,
        title: "Sampler/Resource to DX9 shader sampler mappings",
        columns: [
            "Target Sampler Source Sampler  Source Resource",
            "-------------- --------------- ----------------",
        ],
    },
    Mappings {
        label: "Runtime mappings",
        stride: 4,
        read: read_runtime,
        title: "Runtime generated constant mappings",
        columns: [
            "Target Reg                               Constant Description",
            "---------- --------------------------------------------------",
        ],
    },
];
const LISTED_ORDER: [usize; 5] = [2, 1, 0, 3, 4];

#[derive(Clone)]
pub struct Level9 {
    /// The listing's lines for each of [`MAPPINGS`].
    mappings: Vec<Vec<Cell>>,
    program: Arc<Program>,
}

impl Level9 {
    /// Reads the part's body, which is the reader's region.
    pub fn read(r: &mut Reader) -> Read<Self> {
        r.field::<u32>("Data size")?;
        r.field::<Version>("Version")?;
        let size = r.field::<u32>("Program size")?;
        let start = r.field::<u32>("Program offset")?;
        let place = |mappings: &Mappings| {
            r.group(mappings.label, |r| Ok((r.field::<u16>("Count")?, r.field::<u16>("Offset")?)))
        };
        let places = MAPPINGS.iter().map(place).collect::<Read<Vec<_>>>()?;
        let mut claims = Claims::default();
        claims.claim(Span::between(r.bounds().offset, r.position()));
        let program = claims.follow(r, "the program", start, size.value.into(), read_program);
        let table = |(kind, (count, offset)): (&'static Mappings, (Spanned<u16>, Spanned<u16>))| {
            let (count, stride) = (u32::from(count.value), kind.stride);
            let record = |r: &mut Reader, _| {
                let (span, text) = (r.bounds(), (kind.read)(r)?);
                r.describe_group(|node| {
                    node.label = "Mapping".into();
                    node.value = Vec::from_iter(text.split_whitespace()).join(" ").into();
                });
                Ok(Cell { text: format!("// {text}"), span })
            };
            let read = |r: &mut Reader| Ok(r.records(kind.label, count, stride, record));
            let length = (count * stride).into();
            claims
                .follow(r, "the mappings", offset.map(u32::from), length, read)
                .unwrap_or_default()
        };
        let mappings = MAPPINGS.iter().zip(places).map(table).collect();
        let program = program?;
        r.describe_group(|part| part.value = program.version.value());
        Ok(Self { mappings, program })
    }

    /// The mappings and the code, which FXC lists between the signatures and the main program.
    pub fn listing(&self) -> Box<dyn Listing> {
        let (mut header, mut title) = (Vec::new(), "");
        let heading = |title: &str| {
            ["//".to_owned(), format!("// {title}:"), "//".to_owned()].map(Cell::text)
        };
        for (kind, lines) in LISTED_ORDER.map(|at| (&MAPPINGS[at], &self.mappings[at])) {
            if lines.is_empty() {
                continue;
            }
            if std::mem::replace(&mut title, kind.title) != kind.title {
                header.extend(heading(title));
            }
            header.extend(kind.columns.map(|line| Cell::text(format!("// {line}"))));
            header.extend(lines.iter().cloned().chain([Cell::text("//")]));
        }
        header.extend(heading("Level9 shader bytecode"));
        Box::new(Lines::plain(&self.program, header))
    }
}

fn read_program(r: &mut Reader) -> Read<Arc<Program>> {
    let span = r.remaining();
    r.take("Version", 4)?;
    let mut unseen = Reader::new(r.file(), span, Tree::Skip);
    let program = Arc::new(Program::read(&mut unseen));
    unseen.finish().1.listed().iter().for_each(|problem| r.report(problem.clone()));
    r.attach(|| Node::group("Bytecode", span, outline::rows(&program).into()));
    Ok(program)
}

fn fields<T: Field + Default, const N: usize>(
    r: &mut Reader,
    labels: [&'static str; N],
) -> Read<[T; N]> {
    let mut values = [T::default(); N];
    for (value, label) in values.iter_mut().zip(labels) {
        *value = r.field(label)?.value;
    }
    Ok(values)
}

fn read_floats(r: &mut Reader) -> Read<String> {
    let labels = ["Buffer", "First register", "Registers", "Target register"];
    let [buffer, first, count, target]: [u16; 4] = fields(r, labels)?;
    let [x, y, z, w]: [Conversion; 4] =
        fields(r, ["Type of x", "Type of y", "Type of z", "Type of w"])?;
    Ok(format!("c{target:<9} cb{buffer:<5} {first:>9} {count:>9}  ({x:>4},{y:>4},{z:>4},{w:>4})"))
}

fn read_scalar(r: &mut Reader, letter: char) -> Read<String> {
    let labels = ["Buffer", "Register", "Component", "Target register"];
    let [buffer, register, component, target]: [u16; 4] = fields(r, labels)?;
    Ok(format!("{letter}{target:<9} cb{buffer:<5} {register:>10} {component:>9}"))
}

fn read_sampler(r: &mut Reader) -> Read<String> {
    let [resource, sampler, target]: [u8; 3] =
        fields(r, ["Resource", "Sampler", "Target sampler"])?;
    r.field::<u8>("Reserved")?;
    Ok(format!("s{target:<13} s{sampler:<14} t{resource:<16}"))
}

fn read_runtime(r: &mut Reader) -> Read<String> {
    let value = r.field::<RuntimeValue>("Value")?.value;
    Ok(format!("c{:<9} {value:>50}", r.field::<u16>("Target register")?.value))
}
