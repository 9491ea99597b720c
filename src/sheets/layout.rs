//! A buffer as rows of 16 bytes, in which members, unused members and padding can be told apart.

use std::ops::Range;

use crate::model::{Budget, Buffer, LayoutCell, LayoutRow, Member, Order, Repeat, path_end};

const ROW_BYTES: u32 = 16;
/// An array longer than this shows its first two elements and its last.
const WHOLE_ARRAY: u32 = 4;
/// From here on, members are drawn whole, without their insides.
const MOST_PIECES: usize = 600;

struct Piece {
    bytes: Range<u64>,
    cell: LayoutCell,
}

struct Cutter<'a> {
    /// Of the steps into arrays and structures, which all buffers share.
    budget: &'a mut Budget,
    pieces: Vec<Piece>,
    /// Of the buffer's own member being cut.
    index: u32,
    unused: bool,
}

/// A member without a name goes by its position, as the code refers to it.
pub fn name(member: &Member, index: usize) -> String {
    if member.name.is_empty() { format!("#{index}") } else { member.name.clone() }
}

pub fn rows(buffer: &Buffer, budget: &mut Budget) -> Vec<LayoutRow> {
    let mut cutter = Cutter { budget, pieces: Vec::new(), index: 0, unused: false };
    for (index, member) in (0..).zip(buffer.members.iter()) {
        (cutter.index, cutter.unused) = (index, member.used == Some(false));
        cutter.cut(member, &member.arrays, member.offset.into(), name(member, index as usize));
    }
    cutter.pieces.order_by(|piece| piece.bytes.start);
    let (row_bytes, mut rows) = (u64::from(ROW_BYTES), Vec::new());
    let mut drawn = 0;
    for Piece { bytes: Range { start, end }, cell } in cutter.pieces {
        // Members overlap only in a damaged file; the table below has their true offsets.
        let (mut at, end) = (start.max(drawn), end.min(u32::MAX.into()));
        while at < end {
            let (column, whole_rows) = (at % row_bytes, (end - at) / row_bytes);
            let repeats =
                if column == 0 && whole_rows > WHOLE_ARRAY.into() { whole_rows } else { 1 };
            let stop = end.min(at - column + repeats * row_bytes);
            let bytes = column as u8..(column + stop - at).min(row_bytes) as u8;
            row_at(&mut rows, (at - column) as u32, repeats as u32)
                .cells
                .push(LayoutCell { bytes, ..cell.clone() });
            (at, drawn) = (stop, stop);
        }
    }
    pad_to(&mut rows, buffer.size.checked_next_multiple_of(ROW_BYTES).unwrap_or(0));
    rows
}

fn row_at(rows: &mut Vec<LayoutRow>, offset: u32, repeats: u32) -> &mut LayoutRow {
    if rows.last().is_none_or(|row| row.offset != offset) {
        pad_to(rows, offset);
        rows.push(LayoutRow { offset, repeats, cells: Vec::new() });
    }
    let last = rows.len() - 1;
    &mut rows[last]
}

fn pad_to(rows: &mut Vec<LayoutRow>, end: u32) {
    let offset = rows.last().map_or(0, |row| row.offset.saturating_add(row.repeats * ROW_BYTES));
    if offset < end {
        rows.push(LayoutRow { offset, repeats: (end - offset) / ROW_BYTES, cells: Vec::new() });
    }
}

impl Cutter<'_> {
    /// Cuts up `member` at `offset`, of whose array dimensions `arrays` are left.
    fn cut(&mut self, member: &Member, arrays: &[Repeat], offset: u64, label: String) {
        [&label, &member.type_name].into_iter().for_each(|text| self.budget.spend_text(text));
        let is_full = self.pieces.len() >= MOST_PIECES || !self.budget.spend();
        match arrays {
            _ if is_full => self.add(member, offset, extent(member, arrays), label),
            [array, inner @ ..] => self.cut_array(member, *array, inner, offset, &label),
            [] if !member.members.is_empty() => {
                for (index, inner) in member.members.iter().enumerate() {
                    let label = format!("{}.{}", path_end(&label), name(inner, index));
                    self.cut(inner, &inner.arrays, offset + u64::from(inner.offset), label);
                }
            }
            [] => {
                let Repeat { count, stride } =
                    member.vectors.unwrap_or(Repeat { count: None, stride: 0 });
                for vector in 0..u64::from(count.unwrap_or(1).min(WHOLE_ARRAY)) {
                    self.add(
                        member,
                        offset + vector * u64::from(stride),
                        member.unit_size.into(),
                        label.clone(),
                    );
                }
            }
        }
    }

    fn cut_array(
        &mut self,
        member: &Member,
        array: Repeat,
        inner: &[Repeat],
        offset: u64,
        label: &str,
    ) {
        let start = |index: u32| {
            offset.saturating_add(u64::from(index) * u64::from(array.stride)).min(1 << 32)
        };
        let element = |cutter: &mut Self, index: u32| {
            cutter.cut(member, inner, start(index), format!("{label}[{index}]"))
        };
        match array.count {
            Some(count @ ..=WHOLE_ARRAY) => (0..count).for_each(|index| element(self, index)),
            Some(count) => {
                (0..2).for_each(|index| element(self, index));
                let length = start(count - 1) - start(2);
                self.add(member, start(2), length, format!("{label}[2…{}]", count - 2));
                element(self, count - 1);
            }
            None => {
                element(self, 0);
                self.add(member, start(1), array.stride.into(), format!("{label}[1…]"));
            }
        }
    }

    fn add(&mut self, member: &Member, offset: u64, length: u64, label: String) {
        let (type_name, span) = (member.type_name.clone(), member.span);
        let unused = self.unused || member.used == Some(false);
        let cell = LayoutCell { bytes: 0..0, label, type_name, unused, member: self.index, span };
        self.pieces.push(Piece { bytes: offset..offset.saturating_add(length), cell });
    }
}

/// From the first byte to the last, with these array dimensions.
fn extent(member: &Member, arrays: &[Repeat]) -> u64 {
    let steps = |repeat: &Repeat| {
        u64::from(repeat.count.unwrap_or(1).saturating_sub(1)) * u64::from(repeat.stride)
    };
    arrays
        .iter()
        .chain(&member.vectors)
        .map(steps)
        .fold(member.unit_size.into(), u64::saturating_add)
}
