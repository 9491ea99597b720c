//! IFCE: the classes that can stand behind a shader's interfaces.

use std::ops::Range;

use super::heap::{Heap, Name, Pointers, Table};
use crate::container::parts::{Contents, Context};
use crate::model::{Read, Reader, Span, counted};

/// The most classes that a table shows for one slot.
const MOST_CANDIDATES: usize = 256;

pub struct Class {
    pub name: Name,
    /// Its constant buffer stride, and how many textures and samplers it has.
    pub needs: [u16; 3],
    pub span: Span,
}

pub struct Instance {
    pub name: Name,
    pub class: u16,
    pub elements: u16,
    /// Its constant buffer, offset in that, first texture and first sampler.
    pub places: [u16; 4],
    pub span: Span,
}

pub struct Slots {
    pub first: u32,
    pub count: u32,
    classes: Range<usize>,
    functions: Range<usize>,
    tables: [Table; 2],
    pub span: Span,
}

#[derive(Default)]
pub struct Classes {
    pub classes: Vec<Class>,
    pub instances: Vec<Instance>,
    pub slots: Vec<Slots>,
    pub slot_count: u32,
    ids: Vec<u32>,
}

impl Classes {
    /// Of a table that shows them. Direct3D has 253 slots.
    pub const MOST_ROWS: usize = 1024;

    /// The ids of the classes that can fill the slots, and of their function tables.
    pub fn candidates(&self, slots: &Slots) -> [&[u32]; 2] {
        [&slots.classes, &slots.functions]
            .map(|ids| &self.ids[ids.clone()][..ids.len().min(MOST_CANDIDATES)])
    }
}

impl Instance {
    pub fn title(&self, file: &[u8]) -> String {
        match self.elements {
            ..=1 => self.name.text(file).into_owned(),
            elements => format!("{}[{elements}]", self.name.text(file)),
        }
    }

    pub fn place_texts(&self) -> [String; 4] {
        self.places.map(|place| if place == u16::MAX { "-".to_owned() } else { place.to_string() })
    }
}

impl Slots {
    /// Such as `0-2`.
    pub fn title(&self) -> String {
        match self.count {
            ..=1 => self.first.to_string(),
            count => format!("{}-{}", self.first, self.first.saturating_add(count - 1)),
        }
    }
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let classes = Heap::read(r, read_tables)?;
    r.describe_group(|part| part.value = counted(classes.slot_count, "slot").into());
    contents.fxc.classes.get_or_insert(classes);
    Ok(())
}

fn read_tables(r: &mut Reader, heap: &mut Heap) -> Read<Classes> {
    let pointers = heap.pointers;
    let mut count = |label| r.field::<u32>(label).map(|field| field.value);
    let counts = [count("Instance count")?, count("Class count")?, count("Slot range count")?];
    let mut all = Classes { slot_count: count("Slot count")?, ..Classes::default() };
    let instances = Table::new("Instances", pointers.offset(r, "Instances offset")?, counts[0], 16);
    let classes = Table::new("Classes", pointers.offset(r, "Classes offset")?, counts[1], 12);
    let slots = Table::new("Slot ranges", pointers.offset(r, "Slot ranges offset")?, counts[2], 16);
    r.field::<u64>("Reserved")?;
    heap.end_header(r);
    heap.table(r, instances, &mut all.instances, move |r, _| read_instance(r, pointers));
    heap.table(r, classes, &mut all.classes, move |r, _| read_class(r, pointers));
    heap.table(r, slots, &mut all.slots, move |r, _| read_slots(r, pointers));
    let mut next = 0_u32;
    for slots in &mut all.slots {
        (slots.first, next) = (next, next.saturating_add(slots.count));
        let [classes, functions] = slots.tables;
        slots.classes =
            heap.table(r, classes, &mut all.ids, |r, _| Ok(r.field::<u16>("Class")?.value.into()));
        slots.functions =
            heap.table(r, functions, &mut all.ids, |r, _| Ok(r.field("Table")?.value));
    }
    Ok(all)
}

fn shorts<const N: usize>(r: &mut Reader, labels: [&'static str; N]) -> Read<[u16; N]> {
    let mut values = [0; N];
    for (value, label) in values.iter_mut().zip(labels) {
        *value = r.field(label)?.value;
    }
    Ok(values)
}

fn read_class(r: &mut Reader, pointers: Pointers) -> Read<Class> {
    let name = pointers.name(r, "Name offset")?;
    name.label_group(r);
    let [_, needs @ ..] = shorts(r, ["ID", "Constant buffer stride", "Textures", "Samplers"])?;
    Ok(Class { name, needs, span: r.bounds() })
}

fn read_instance(r: &mut Reader, pointers: Pointers) -> Read<Instance> {
    let name = pointers.name(r, "Name offset")?;
    name.label_group(r);
    let labels =
        ["Class", "Elements", "Constant buffer", "Offset in vectors", "Texture", "Sampler"];
    let [class, elements, places @ ..] = shorts(r, labels)?;
    Ok(Instance { name, class, elements, places, span: r.bounds() })
}

fn read_slots(r: &mut Reader, pointers: Pointers) -> Read<Slots> {
    let (count, classes) = (r.field("Slots")?.value, r.field::<u32>("Class count")?.value);
    let tables = [
        Table::new("Classes of a slot", pointers.offset(r, "Classes offset")?, classes, 2),
        Table::new("Function tables of a slot", pointers.offset(r, "Tables offset")?, classes, 4),
    ];
    Ok(Slots { first: 0, count, classes: 0..0, functions: 0..0, tables, span: r.bounds() })
}
