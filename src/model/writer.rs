//! Builds little-endian bytes, with offsets that are filled in once their targets are placed.

#[derive(Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
}

/// A 32-bit field that is still to be filled in.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Reserved(usize);

impl Writer {
    pub fn position(&self) -> u32 {
        self.bytes.len() as u32
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn u16(&mut self, value: u16) {
        self.bytes(&value.to_le_bytes());
    }

    pub fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub fn align(&mut self, multiple: usize, fill: u8) {
        self.bytes.resize(self.bytes.len().next_multiple_of(multiple), fill);
    }

    pub fn reserve(&mut self) -> Reserved {
        self.u32(0);
        Reserved(self.bytes.len() - 4)
    }

    pub fn patch(&mut self, Reserved(at): Reserved, value: u32) {
        self.bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }

    /// Fills in the offset of what is written next.
    pub fn patch_here(&mut self, offset: Reserved) {
        self.patch(offset, self.position());
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}
