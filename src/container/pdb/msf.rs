//! The envelope of a PDB: equal blocks, and a directory that strings them into streams.

use bytes::Bytes;

use crate::model::{
    Diagnostic, Diagnostics, Kind, Node, Read, Reader, Span, Spanned, Tree, Value, byte_size,
    codes, counted, grouped,
};

codes! {
    HEADER = "pdb/header": "A PDB's signature, block size or stream count is not one that the format has.";
    CUT = "pdb/cut": "A PDB is shorter than its header says, or ends inside a block.";
    BLOCK = "pdb/block-misplaced": "A stream of a PDB names a block that is missing or belongs to another.";
}

pub const MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
/// Streams refer to each other in 16 bits.
const MOST_STREAMS: u32 = u16::MAX as u32;
/// The size of a stream that was deleted.
const DELETED: u32 = u32::MAX;
/// Where a stream starts in a copy. Not 0, which would make a container in it an outermost one.
const COPY_OFFSET: u32 = 4;

/// The stretches of the file that hold a stream, in the stream's order.
#[derive(Clone, Default)]
pub struct Stream {
    pieces: Vec<Span>,
    /// Where each starts in the stream.
    starts: Vec<u32>,
}

impl Stream {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Whether it can be read where it lies.
    pub fn is_in_one_piece(&self) -> bool {
        self.pieces.len() <= 1
    }

    pub fn first_piece(&self) -> Span {
        self.pieces.first().copied().unwrap_or_default()
    }

    /// The file or a copy, and where the stream lies in that.
    pub fn gather(&self, file: &Bytes) -> (Bytes, Span) {
        if self.is_in_one_piece() {
            return (file.clone(), self.first_piece());
        }
        let mut copy = vec![0; COPY_OFFSET as usize];
        self.pieces.iter().for_each(|piece| copy.extend(&file[piece.range()]));
        let span = Span::between(COPY_OFFSET, copy.len() as u32);
        (copy.into(), span)
    }

    /// Where a span of what was gathered starts in the file, up to the end of that piece.
    pub fn locate(&self, span: Span) -> Span {
        if self.is_in_one_piece() || span == Span::default() {
            return span;
        }
        let offset = span.offset.saturating_sub(COPY_OFFSET);
        let index = self.starts.partition_point(|&start| start <= offset) - 1;
        let piece = self.pieces[index];
        Span::new(piece.offset.saturating_add(offset - self.starts[index]), span.length)
            .within(piece)
    }

    pub fn relocate(&self, mut problems: Diagnostics) -> Diagnostics {
        for problem in problems.listed_mut() {
            problem.span = self.locate(problem.span);
            problem.related.iter_mut().for_each(|it| it.span = self.locate(it.span));
        }
        problems
    }

    /// The tree is in file order, so it has the fields only of a stream that is in one piece.
    pub fn read<T>(
        &self,
        r: &mut Reader,
        label: &str,
        read: impl FnOnce(&mut Reader) -> Read<T>,
    ) -> Option<T> {
        if let [span] = self.pieces[..] {
            return r.region(label.to_owned(), span, |r| {
                r.describe_group(|node| node.value = byte_size(span.length).into());
                read(r)
            });
        }
        self.show(r, label);
        let (copy, span) = Some(self).filter(|it| !it.is_empty())?.gather(r.file());
        let mut unseen = Reader::new(&copy, span, Tree::Skip);
        let result = read(&mut unseen);
        self.relocate(unseen.finish().1).listed().iter().for_each(|it| r.report(it.clone()));
        result.ok()
    }

    /// Gives its bytes an owner, without reading them.
    pub fn show(&self, r: &mut Reader, label: &str) {
        for (index, &piece) in self.pieces.iter().enumerate() {
            r.attach(|| {
                let mut node = Node::sized(Kind::Opaque, label.to_owned(), piece);
                if !self.is_in_one_piece() {
                    node.note = format!("piece {} of {}", index + 1, self.pieces.len()).into();
                }
                node
            });
        }
    }
}

/// Each block goes to one stream at most, so that all streams together are no larger than the file.
struct Blocks {
    file: Span,
    size: u32,
    /// How many bytes of each are in use.
    used: Vec<u32>,
    is_cut: bool,
}

/// The streams, by index. Gives an owner to every byte that is in none of them.
pub fn read(r: &mut Reader) -> Read<Vec<Stream>> {
    let (mut blocks, directory_size, map) = r.group("Header", read_header)?;
    let map_size = directory_size.div_ceil(blocks.size) * 4;
    let numbers = (map.value..=u32::MAX).map(|number| Spanned::new(number, map.span));
    let map = blocks.claim(r, map_size, numbers);
    let directory = map.read(r, "Directory's blocks", |r| Ok(blocks.stream(r, directory_size)));
    let streams =
        directory.and_then(|it| it.read(r, "Directory", |r| read_directory(r, &mut blocks)));
    blocks.show_rest(r);
    Ok(streams.unwrap_or_default())
}

fn read_header(r: &mut Reader) -> Read<(Blocks, u32, Spanned<u32>)> {
    let (file, magic) = (r.bounds(), r.field::<[u8; 32]>("Magic")?);
    if magic.value != *MAGIC {
        return Err(r.stop(Diagnostic::error(
            HEADER,
            magic.span,
            "The signature is not that of MSF 7.00",
        )));
    }
    r.describe_last(|node| node.value = Value::Text("Microsoft C/C++ MSF 7.00".to_owned()));
    let size = r.field::<u32>("Block size")?;
    r.field::<u32>("Current free block map")?;
    let count = r.field::<u32>("Block count")?;
    let directory_size = r.field::<u32>("Directory size")?.value;
    r.field::<u32>("Reserved")?;
    let map = r.field::<u32>("Block that lists the directory's")?;
    if size.value < 512 || !size.value.is_power_of_two() {
        let message = format!("The block size is `{}`, not a power of two from 512 up", size.value);
        return Err(r.stop(Diagnostic::error(HEADER, size.span, message)));
    }
    // DXC counts one block too few, so the count is only a least.
    let present = file.length.div_ceil(size.value);
    let needed = u64::from(count.value.max(present)) * u64::from(size.value);
    let is_cut = needed > file.length.into();
    if is_cut {
        let (needed, length) = (counted(needed, "byte"), grouped(file.length.into()));
        let message = format!("The PDB's blocks need {needed}, but it has only {length}");
        r.report(Diagnostic::error(CUT, count.span, message));
    }
    let mut used = vec![0; present as usize];
    used[0] = r.position() - file.offset;
    Ok((Blocks { file, size: size.value, used, is_cut }, directory_size, map))
}

fn read_directory(r: &mut Reader, blocks: &mut Blocks) -> Read<Vec<Stream>> {
    let count = r.field::<u32>("Stream count")?;
    if count.value > MOST_STREAMS {
        let message = format!("The stream count is `{}`, but the most is 65,535", count.value);
        return Err(r.stop(Diagnostic::error(HEADER, count.span, message)));
    }
    let sizes = r.records("Stream sizes", count.value, 4, |r, index| {
        let size = r.field::<u32>("Size")?.value;
        r.describe_last(|node| node.note = format!("stream {index}").into());
        Ok(if size == DELETED { 0 } else { size })
    });
    let stream = |(index, size)| {
        let stream = blocks.stream(r, size);
        if size > 0 {
            r.describe_last(|node| node.note = format!("stream {index}").into());
        }
        stream
    };
    Ok(sizes.into_iter().enumerate().map(stream).collect())
}

impl Blocks {
    /// Reads the numbers of the blocks that hold `length` bytes.
    fn stream(&mut self, r: &mut Reader, length: u32) -> Stream {
        if length == 0 {
            return Stream::default();
        }
        let (file, size) = (self.file, self.size);
        let numbers = r.records("Blocks", length.div_ceil(size), 4, move |r, _| {
            let number = r.field::<u32>("Block")?;
            let block = block(file, size, number.value);
            r.describe_last(|node| node.link = (!block.is_empty()).then_some(block));
            Ok(number)
        });
        self.claim(r, length, numbers.into_iter())
    }

    /// The stream ends early at a block that it cannot have.
    fn claim(
        &mut self,
        r: &mut Reader,
        mut length: u32,
        numbers: impl Iterator<Item = Spanned<u32>>,
    ) -> Stream {
        let mut pieces: Vec<Span> = Vec::new();
        for number in numbers.take(length.div_ceil(self.size) as usize) {
            let cause = match self.used.get_mut(number.value as usize) {
                Some(used @ 0) => {
                    let block = block(self.file, self.size, number.value);
                    *used = length.min(block.length);
                    length -= *used;
                    match pieces.last_mut() {
                        Some(last) if last.end() == block.offset => last.length += *used,
                        _ => pieces.push(Span::new(block.offset, *used)),
                    }
                    continue;
                }
                Some(_) => "is already in use".to_owned(),
                None if self.is_cut => break,
                None => format!("is not among the {}", counted(self.used.len(), "block")),
            };
            let message = format!("Block `{}` {cause}", number.value);
            r.report(Diagnostic::error(BLOCK, number.span, message));
            break;
        }
        let starts =
            pieces.iter().scan(0, |end, piece| Some(std::mem::replace(end, *end + piece.length)));
        Stream { starts: starts.collect(), pieces }
    }

    fn show_rest(&self, r: &mut Reader) {
        for (number, &used) in (0..).zip(&self.used) {
            let block = block(self.file, self.size, number);
            let (kind, label) = match (used, number % self.size) {
                (1.., _) => (Kind::Padding, "Rest of the block"),
                (0, 1 | 2) => (Kind::Opaque, "Free block map"),
                (0, _) => (Kind::Opaque, "Unused block"),
            };
            if used < block.length {
                r.attach(|| {
                    Node::sized(kind, label, Span::between(block.offset + used, block.end()))
                });
            }
        }
    }
}

fn block(file: Span, size: u32, number: u32) -> Span {
    Span::new(file.offset.saturating_add(number.saturating_mul(size)), size).within(file)
}
