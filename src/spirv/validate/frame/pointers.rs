//! Access chains, and the variable that a pointer leads into.

use super::{Context, Inst};
use crate::spirv::IdMap;
use crate::spirv::grammar::Op;

/// The form of an access chain.
#[derive(Clone, Copy)]
pub struct Chain {
    pub is_untyped: bool,
    pub has_element: bool,
}

impl Chain {
    #[inline]
    pub fn of(op: Op) -> Option<Self> {
        let (is_untyped, has_element) = match op {
            Op::AccessChain | Op::InBoundsAccessChain => (false, false),
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain => (false, true),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => (true, false),
            Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => (true, true),
            _ => return None,
        };
        Some(Self { is_untyped, has_element })
    }

    pub fn base_word(self) -> usize {
        3 + usize::from(self.is_untyped)
    }

    pub fn first_index_word(self) -> usize {
        self.base_word() + 1 + usize::from(self.has_element)
    }
}

/// For each access chain or copy, the index of the instruction that it starts from, and whether
/// an access chain lies between them. Index 0 is no value, so it stands for none.
pub struct Origins(IdMap<(u32, bool)>);

impl Origins {
    fn of(cx: &Context) -> Self {
        let mut origins = cx.module.id_map();
        for raw in cx.module.instructions() {
            let chain = Chain::of(raw.opcode());
            if chain.is_some() || raw.opcode() == Op::CopyObject {
                let base = raw.id(chain.map_or(3, Chain::base_word));
                let (index, is_indexed) = match origins.get(base) {
                    (0, _) => (cx.module.definition_index(base).unwrap_or(0), false),
                    known => known,
                };
                origins.set(raw.id(2), (index, is_indexed || chain.is_some()));
            }
        }
        Self(origins)
    }
}

impl Inst<'_> {
    fn traced(self) -> (Self, bool) {
        if Chain::of(self.op()).is_none() && self.op() != Op::CopyObject {
            return (self, false);
        }
        let origins = self.cx.analyses.origins.get_or_init(|| Origins::of(self.cx));
        let (index, is_indexed) = origins.0.get(self.raw().id(2));
        (if index == 0 { self } else { self.cx.inst(index) }, is_indexed)
    }

    /// Where a pointer comes from, through any access chains and copies.
    pub fn origin(self) -> Self {
        self.traced().0
    }

    /// Its [origin](Self::origin), if only copies lie between them.
    pub fn original(self) -> Option<Self> {
        let (origin, is_indexed) = self.traced();
        (!is_indexed).then_some(origin)
    }
}
