//! The runtime information: a block whose first fields depend on the stage.

use std::borrow::Cow;

use super::skip_later_fields;
use crate::container::parts::Direction;
use crate::container::profile::Stage;
use crate::model::{
    Fact, Field, Kind, Read, Reader, Span, Spanned, StringTable, counted, enumeration,
};

const STAGE_BLOCK_SIZE: u32 = 16;
/// Where version 1 and later state the stage.
const STAGE_OFFSET: u32 = 24;

enumeration! {
    struct Flag(u8) {
        NO = 0: "no",
        1: "yes",
    }
}

enumeration! {
    struct Domain(u32) {
        0: "undefined",
        1: "isoline",
        2: "triangle",
        3: "quad",
    }
}

enumeration! {
    struct TessellatorOutput(u32) {
        0: "undefined",
        1: "point",
        2: "line",
        3: "clockwise triangle",
        4: "counter-clockwise triangle",
    }
}

enumeration! {
    struct InputPrimitive(u32) {
        0: "undefined",
        1: "point",
        2: "line",
        3: "triangle",
        6: "line with adjacency",
        7: "triangle with adjacency",
    }
}

enumeration! {
    struct Topology(u32) {
        0: "undefined",
        1: "point list",
        2: "line list",
        3: "line strip",
        4: "triangle list",
        5: "triangle strip",
    }
}

enumeration! {
    struct MeshTopology(u8) {
        0: "undefined",
        1: "line",
        2: "triangle",
    }
}

#[derive(Default)]
pub struct RuntimeInfo {
    /// `None` in version 0, which leaves it to the program.
    pub stage: Option<Spanned<Stage>>,
    pub threads: Option<Spanned<[u32; 3]>>,
    pub entry_name: Option<Spanned<String>>,
    pub(super) facts: Vec<Fact>,
    pub(super) uses_view_id: bool,
    /// By direction.
    pub(super) element_counts: [Spanned<u8>; 3],
    input_vectors: Spanned<u8>,
    output_vectors: [Spanned<u8>; 4],
    patch_vectors: Spanned<u8>,
    wave_lanes: Option<Spanned<(u32, u32)>>,
}

impl RuntimeInfo {
    fn is(&self, stage: Stage) -> bool {
        self.stage.is_some_and(|own| own.value == stage)
    }

    /// By direction.
    pub(super) fn element_labels(&self) -> [&'static str; 3] {
        let third =
            if self.is(Stage::MESH) { "Per-primitive elements" } else { "Patch constant elements" };
        ["Input elements", "Output elements", third]
    }

    /// How many registers a signature takes. Only outputs have more than one stream.
    pub(super) fn vectors(&self, direction: Direction, stream: u8) -> Spanned<u8> {
        match direction {
            Direction::Input => self.input_vectors,
            Direction::Output => self.output_vectors[usize::from(stream) % 4],
            Direction::Patch => self.patch_vectors,
        }
    }

    /// `None` if any size will do.
    pub fn required_wave_size(&self) -> Option<Spanned<String>> {
        let lanes = self.wave_lanes?;
        let text = match lanes.value {
            (0, 0 | u32::MAX) => return None,
            (least, u32::MAX) => format!("{least} or more lanes"),
            (least, most) if least == most => format!("{least} lanes"),
            (least, most) => format!("{least} to {most} lanes"),
        };
        Some(lanes.map(|_| text))
    }

    /// Reads the reader's whole region.
    pub(super) fn read(
        &mut self,
        r: &mut Reader,
        version: u32,
        program_stage: Option<Stage>,
        strings: Option<StringTable>,
    ) -> Read<()> {
        let own_stage = r.peek_at::<u8>(r.position() + STAGE_OFFSET).filter(|_| version >= 1);
        let stage = own_stage.map(|stage| Stage(stage.into())).or(program_stage);
        r.describe_group(|group| group.value = stage.map(Field::value).unwrap_or_default());
        let block = Span::new(r.position(), STAGE_BLOCK_SIZE);
        r.confined(block, |r| self.read_stage_block(r, stage))?;
        let (least, most) = (r.field("Minimum wave lanes")?, r.field("Maximum wave lanes")?);
        if most.value == u32::MAX {
            r.describe_last(|node| node.note = "no limit".into());
        }
        let lanes = Spanned::new((least.value, most.value), least.span.join(most.span));
        self.wave_lanes = Some(lanes);
        let size = self.required_wave_size().map_or("any".to_owned(), |size| size.value);
        self.facts.push(Fact::new("Wave size", size, lanes.span));
        if version >= 1 {
            self.read_signature_counts(r)?;
        }
        if version >= 2 {
            self.read_threads(r, stage)?;
        }
        if version >= 3 {
            self.read_entry_name(r, strings)?;
        }
        if version >= 4 {
            self.fact::<u32>(r, "Group-shared bytes")?;
        }
        skip_later_fields(r)
    }

    /// Reads a field that is also worth a line among the facts.
    fn fact<T: Field>(&mut self, r: &mut Reader, label: &'static str) -> Read<Spanned<T>> {
        let field = r.field::<T>(label)?;
        self.facts.push(Fact::new(label, field.value.value(), field.span));
        Ok(field)
    }

    fn read_stage_block(&mut self, r: &mut Reader, stage: Option<Stage>) -> Read<()> {
        match stage.filter(|stage| stage.name().is_some()) {
            None => return r.skip_rest(Kind::Opaque, "Fields of an unknown stage").map(drop),
            Some(Stage::VERTEX) => {
                self.fact::<Flag>(r, "Writes position")?;
            }
            Some(Stage::HULL) => {
                self.fact::<u32>(r, "Input control points")?;
                self.fact::<u32>(r, "Output control points")?;
                self.fact::<Domain>(r, "Tessellator domain")?;
                self.fact::<TessellatorOutput>(r, "Tessellator output")?;
            }
            Some(Stage::DOMAIN) => {
                self.fact::<u32>(r, "Input control points")?;
                self.fact::<Flag>(r, "Writes position")?;
                r.skip(Kind::Padding, "Padding", 3)?;
                self.fact::<Domain>(r, "Tessellator domain")?;
            }
            Some(Stage::GEOMETRY) => self.read_geometry_block(r)?,
            Some(Stage::PIXEL) => {
                self.fact::<Flag>(r, "Writes depth")?;
                self.fact::<Flag>(r, "Runs per sample")?;
            }
            Some(Stage::MESH) => {
                self.fact::<u32>(r, "Group-shared bytes used")?;
                self.fact::<u32>(r, "Group-shared bytes that depend on the view ID")?;
                self.fact::<u32>(r, "Payload bytes")?;
                self.fact::<u16>(r, "Maximum vertices")?;
                self.fact::<u16>(r, "Maximum primitives")?;
            }
            Some(Stage::AMPLIFICATION) => {
                self.fact::<u32>(r, "Payload bytes")?;
            }
            Some(_) => {}
        }
        r.skip_rest(Kind::Padding, "Unused by this stage").map(drop)
    }

    fn read_geometry_block(&mut self, r: &mut Reader) -> Read<()> {
        let primitive = r.field::<InputPrimitive>("Input primitive")?;
        let name = match primitive.value.0 {
            patch @ 8..=39 => format!("patch of {}", counted(patch - 7, "control point")),
            _ => primitive.value.to_string(),
        };
        r.describe_last(|node| node.value = name.clone().into());
        self.facts.push(Fact::new("Input primitive", name, primitive.span));
        self.fact::<Topology>(r, "Output topology")?;
        let names = ["Stream 0", "Stream 1", "Stream 2", "Stream 3"];
        let mask = r.flags::<u32>("Output streams", &names)?;
        let streams = (0..4).filter(|stream| mask.value >> stream & 1 == 1);
        let streams: Vec<_> = streams.map(|stream| stream.to_string()).collect();
        self.facts.push(Fact::new("Output streams", streams.join(", "), mask.span));
        self.fact::<Flag>(r, "Writes position").map(drop)
    }

    fn read_signature_counts(&mut self, r: &mut Reader) -> Read<()> {
        let stage = r.field::<u8>("Stage")?.map(|stage| Stage(stage.into()));
        r.describe_last(|node| node.value = stage.value.value());
        self.facts.insert(0, Fact::new("Stage", stage.value, stage.span));
        self.stage = Some(stage);
        self.uses_view_id = self.fact::<Flag>(r, "Uses the view ID")?.value != Flag::NO;
        match stage.value {
            Stage::GEOMETRY => {
                self.fact::<u16>(r, "Maximum vertices")?;
            }
            Stage::HULL | Stage::DOMAIN => {
                self.patch_vectors = self.fact(r, "Patch constant registers")?;
                r.skip(Kind::Padding, "Padding", 1)?;
            }
            Stage::MESH => {
                self.patch_vectors = self.fact(r, "Per-primitive registers")?;
                self.fact::<MeshTopology>(r, "Output topology")?;
            }
            _ => {
                r.skip(Kind::Padding, "Unused by this stage", 2)?;
            }
        }
        let [inputs, outputs, third] = self.element_labels();
        self.element_counts = [r.field(inputs)?, r.field(outputs)?, r.field(third)?];
        self.input_vectors = self.fact(r, "Input registers")?;
        self.output_vectors[0] = self.fact(r, "Output registers")?;
        let labels = [
            "Output registers, stream 1",
            "Output registers, stream 2",
            "Output registers, stream 3",
        ];
        for (stream, label) in (1..).zip(labels) {
            let is_used = self.is(Stage::GEOMETRY);
            self.output_vectors[stream] =
                if is_used { self.fact(r, label) } else { r.field(label) }?;
        }
        Ok(())
    }

    fn read_threads(&mut self, r: &mut Reader, stage: Option<Stage>) -> Read<()> {
        let [x, y, z] =
            [r.field("Threads in X")?, r.field("Threads in Y")?, r.field("Threads in Z")?];
        if stage.is_some_and(Stage::has_thread_groups) {
            let threads = Spanned::new([x.value, y.value, z.value], x.span.join(z.span));
            self.threads = Some(threads);
            self.facts.extend(self.thread_group());
        }
        Ok(())
    }

    pub fn thread_group(&self) -> Option<Fact> {
        let Spanned { value: [x, y, z], span } = self.threads?;
        Some(Fact::new("Thread group", format!("{x} × {y} × {z}"), span))
    }

    fn read_entry_name(&mut self, r: &mut Reader, strings: Option<StringTable>) -> Read<()> {
        let pointer = strings.unwrap_or_default().pointer(r, "Entry point name offset")?;
        if let Some(strings) = strings {
            strings.check(r, "the entry point's name", pointer);
            let name = strings.get(r.file(), pointer.value).filter(|name| !name.value.is_empty());
            self.entry_name = name.map(|name| name.map(Cow::into_owned));
            self.facts.extend(
                self.entry_name.iter().map(|it| Fact::new("Entry point", &it.value, it.span)),
            );
        }
        Ok(())
    }
}
