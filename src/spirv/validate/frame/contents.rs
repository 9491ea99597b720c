//! What types hold at any depth, worked out once for each.

use std::ops::BitOr;

use super::{Context, Inst, Type, TypeTable};
use crate::spirv::grammar::{BuiltIn, Capability, Decoration, FPEncoding, Op, StorageClass};

/// A set of kinds of type. Join them with `|`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Holds(u64);

impl Holds {
    pub const INT8: Self = Self(1);
    pub const INT16: Self = Self(1 << 1);
    pub const INT64: Self = Self(1 << 2);
    /// IEEE 754 only, like the next.
    pub const FLOAT16: Self = Self(1 << 3);
    pub const FLOAT64: Self = Self(1 << 4);
    pub const BFLOAT16: Self = Self(1 << 5);
    pub const FLOAT8: Self = Self(1 << 6);
    /// An 8 or 16-bit number that the module may only load, store and convert, because it lacks
    /// `Int8`, `Int16` or `Float16`.
    pub const LIMITED_USE: Self = Self(1 << 7);
    pub const BOOL: Self = Self(1 << 8);
    pub const RUNTIME_ARRAY: Self = Self(1 << 9);
    /// Typed or not, in any storage class.
    pub const POINTER: Self = Self(1 << 10);
    pub const UNTYPED_POINTER: Self = Self(1 << 11);
    /// Typed or not, in any storage class but `PhysicalStorageBuffer`.
    pub const LOGICAL_POINTER: Self = Self(1 << 12);
    /// What [`Type::is_opaque`] accepts.
    pub const OPAQUE: Self = Self(1 << 13);
    /// An image, a sampler or a sampled image.
    pub const IMAGE_OR_SAMPLER: Self = Self(1 << 14);
    pub const COOPERATIVE_MATRIX: Self = Self(1 << 15);
    /// `OpTypeVectorIdEXT`, which is also `OpTypeCooperativeVectorNV`.
    pub const VECTOR_ID: Self = Self(1 << 16);
    pub const MATRIX: Self = Self(1 << 17);
    /// A vector whose known length is over 4.
    pub const LONG_VECTOR: Self = Self(1 << 18);
    /// A float with any encoding operand.
    pub const ENCODED_FLOAT: Self = Self(1 << 19);
    pub const ACCELERATION_STRUCTURE: Self = Self(1 << 20);
    /// An integer or a float of 32 bits.
    pub const NUMBER32: Self = Self(1 << 32);
    /// A float of 4 or 6 bits.
    pub const SUB_BYTE_FLOAT: Self = Self(1 << 33);
    /// A `bool` that lies in no structure of built-ins.
    pub const PLAIN_BOOL: Self = Self(1 << 34);
    /// A vector whose length is a specialization constant.
    pub const SPECIALIZED_VECTOR: Self = Self(1 << 35);
    pub const WORKGROUP_POINTER: Self = Self(1 << 36);
    /// A logical pointer that can never be a variable pointer.
    pub const FIXED_POINTER: Self = Self(1 << 37);
    /// An opaque type that no declared capability lets a structure hold.
    pub const UNSTORABLE_OPAQUE: Self = Self(1 << 38);
    /// A type that has no null value.
    pub const NO_NULL: Self = Self(1 << 39);
    /// A structure with `Block` or `BufferBlock`.
    pub const BLOCK: Self = Self(1 << 40);
    /// A structure with a member of which [`Type::has_built_in_at`] holds.
    pub const BUILT_IN_MEMBERS: Self = Self(1 << 41);
    /// A structure that has `Invariant`, itself or on a member.
    pub const INVARIANT: Self = Self(1 << 42);
    /// A structure that has members, all of one type.
    pub const ONE_MEMBER_TYPE: Self = Self(1 << 43);
    /// An image, a sampler, a buffer, a tensor or an acceleration structure.
    pub const DESCRIPTOR: Self = Self(1 << 44);
    const NOTHING: Self = Self(0);

    fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::NOTHING }
    }
}

impl BitOr for Holds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Default)]
struct Summary {
    own: Holds,
    held: Holds,
    reached: Holds,
    is_forward_pointer: bool,
}

pub struct Contents(TypeTable<Summary>);

impl Contents {
    /// In file order: only a forward pointer can name a later type, and nothing looks through one.
    fn of(cx: &Context) -> Self {
        let mut contents = Self(TypeTable::new(cx));
        for (declaration, ty) in cx.type_declarations() {
            *contents.0.get_mut(ty) = match declaration.op() {
                Op::TypeForwardPointer => {
                    let held = pointer_in(StorageClass(declaration.raw().word(2)));
                    Summary { own: held, held, reached: held, is_forward_pointer: true }
                }
                _ => contents.summarize(ty),
            };
        }
        contents
    }

    fn at(&self, inst: Inst, word: usize) -> Summary {
        inst.cx.lookup(inst.raw().id(word)).map(|part| self.0.get(Type(part))).unwrap_or_default()
    }

    #[rustfmt::skip]
    fn summarize(&self, ty: Type) -> Summary {
        let own = match ty.op() {
            Op::TypePointer => pointer_in(StorageClass(ty.0.raw().word(2))),
            _ => kind_of(ty) | limits_of(ty) | traits_of_structure(ty) | Holds::DESCRIPTOR.only_if(ty.is_descriptor()),
        };
        let mut summary = Summary { own, held: own, reached: own, ..self.0.get(ty) };
        let (parts, is_inside) = match ty.op() {
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeVector | Op::TypeVectorIdEXT
            | Op::TypeMatrix | Op::TypeImage | Op::TypeSampledImage
            | Op::TypeCooperativeMatrixNV | Op::TypeCooperativeMatrixKHR => (2..3, true),
            Op::TypeStruct => (2..ty.0.raw().words().len(), true),
            Op::TypeFunction => (2..ty.0.raw().words().len(), false),
            Op::TypePointer if !summary.is_forward_pointer => (3..4, false),
            _ => return summary,
        };
        for part in parts.map(|word| self.at(ty.0, word)) {
            summary.held = summary.held | part.held.only_if(is_inside);
            summary.reached = summary.reached | part.reached;
        }
        summary.held.0 &= !Holds::PLAIN_BOOL.only_if(own.0 & Holds::BUILT_IN_MEMBERS.0 != 0).0;
        summary
    }
}

fn pointer_in(class: StorageClass) -> Holds {
    Holds::POINTER
        | match class {
            StorageClass::PhysicalStorageBuffer => Holds::NO_NULL,
            StorageClass::StorageBuffer => Holds::LOGICAL_POINTER,
            StorageClass::Workgroup => Holds::LOGICAL_POINTER | Holds::WORKGROUP_POINTER,
            _ => Holds::LOGICAL_POINTER | Holds::FIXED_POINTER,
        }
}

#[rustfmt::skip]
fn limits_of(ty: Type) -> Holds {
    let declared = &ty.0.cx.declared;
    let is_texture = matches!(ty.op(), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
    let is_storable = !ty.is_opaque()
        || is_texture && declared.has(Capability::BindlessTextureNV)
        || ty.is_descriptor() && declared.has(Capability::DescriptorHeapEXT);
    let has_null = match ty.op() {
        Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue | Op::TypeArray
        | Op::TypeMatrix | Op::TypeStruct | Op::TypeUntypedPointerKHR => true,
        Op::TypeTensorARM => ty.0.args().len() == 3,
        _ => ty.is_scalar() || ty.is_vector() || ty.is_cooperative_matrix(),
    };
    let length = (ty.op() == Op::TypeVectorIdEXT).then(|| ty.0.cx.lookup(ty.0.raw().id(3))).flatten();
    Holds::UNSTORABLE_OPAQUE.only_if(!is_storable)
        | Holds::NO_NULL.only_if(!has_null)
        | Holds::SPECIALIZED_VECTOR.only_if(length.is_some_and(Inst::is_spec_constant))
}

fn traits_of_structure(ty: Type) -> Holds {
    if ty.op() != Op::TypeStruct {
        return Holds::NOTHING;
    }
    let decorations = ty.decorations().chain(ty.all_member_decorations());
    let traits = decorations.map(|it| match (it.kind, it.member) {
        (Decoration::Block | Decoration::BufferBlock, None) => Holds::BLOCK,
        (Decoration::BuiltIn, Some(member)) => {
            Holds::BUILT_IN_MEMBERS.only_if(ty.has_built_in_at(member))
        }
        (Decoration::Invariant, _) => Holds::INVARIANT,
        _ => Holds::NOTHING,
    });
    let members = ty.0.raw().words().get(2..).unwrap_or_default();
    let is_uniform = members.first().is_some_and(|first| members.iter().all(|it| it == first));
    traits.fold(Holds::ONE_MEMBER_TYPE.only_if(is_uniform), BitOr::bitor)
}

fn kind_of(ty: Type) -> Holds {
    let limited = |capability| Holds::LIMITED_USE.only_if(!ty.0.cx.declared.has(capability));
    let long = || Holds::LONG_VECTOR.only_if(ty.count().is_some_and(|count| count > 4));
    let kind = match (ty.op(), ty.0.raw().word(2), ty.encoding()) {
        (Op::TypeBool, ..) => Holds::BOOL | Holds::PLAIN_BOOL,
        (Op::TypeInt | Op::TypeFloat, 32, _) => Holds::NUMBER32,
        (Op::TypeFloat, 4 | 6, _) => Holds::ENCODED_FLOAT | Holds::SUB_BYTE_FLOAT,
        (Op::TypeInt, 8, _) => Holds::INT8 | limited(Capability::Int8),
        (Op::TypeInt, 16, _) => Holds::INT16 | limited(Capability::Int16),
        (Op::TypeInt, 64, _) => Holds::INT64,
        (Op::TypeFloat, 16, None) => Holds::FLOAT16 | limited(Capability::Float16),
        (Op::TypeFloat, 64, None) => Holds::FLOAT64,
        (Op::TypeFloat, _, Some(encoding)) => {
            let is_float8 =
                matches!(encoding, FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT);
            let bfloat = Holds::BFLOAT16.only_if(encoding == FPEncoding::BFloat16KHR);
            Holds::ENCODED_FLOAT | bfloat | Holds::FLOAT8.only_if(is_float8)
        }
        (Op::TypeVector, ..) => long(),
        (Op::TypeVectorIdEXT, ..) => Holds::VECTOR_ID | long(),
        (Op::TypeMatrix, ..) => Holds::MATRIX,
        (Op::TypeRuntimeArray, ..) => Holds::RUNTIME_ARRAY,
        (Op::TypeUntypedPointerKHR, class, _) => {
            pointer_in(StorageClass(class)) | Holds::UNTYPED_POINTER
        }
        (Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, ..) => Holds::IMAGE_OR_SAMPLER,
        (Op::TypeAccelerationStructureKHR, ..) => Holds::ACCELERATION_STRUCTURE,
        (Op::TypeCooperativeMatrixNV | Op::TypeCooperativeMatrixKHR, ..) => {
            Holds::COOPERATIVE_MATRIX
        }
        _ => Holds::NOTHING,
    };
    kind | Holds::OPAQUE.only_if(ty.is_opaque())
}

impl Type<'_> {
    #[inline]
    fn summary(self) -> Summary {
        self.0.cx.analyses.contents.get_or_init(|| Contents::of(self.0.cx)).0.get(self)
    }

    /// Whether it is itself one of these kinds.
    pub fn is(self, kinds: Holds) -> bool {
        self.summary().own.0 & kinds.0 != 0
    }

    /// Whether it is, or has as an element or member at any depth, one of these kinds.
    #[inline]
    pub fn holds(self, kinds: Holds) -> bool {
        self.summary().held.0 & kinds.0 != 0
    }

    /// Like [`Self::holds`], but also through function types and pointers, except forward pointers.
    #[inline]
    pub fn reaches(self, kinds: Holds) -> bool {
        self.summary().reached.0 & kinds.0 != 0
    }

    /// Whether it [reaches](Self::reaches) [`Holds::LIMITED_USE`].
    #[inline]
    pub fn has_limited_use(self) -> bool {
        self.reaches(Holds::LIMITED_USE)
    }

    #[rustfmt::skip]
    pub fn is_opaque(self) -> bool {
        matches!(
            self.op(),
            Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::TypeOpaque | Op::TypeEvent
            | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue | Op::TypePipe
            | Op::TypePipeStorage | Op::TypeNamedBarrier
        )
    }

    /// What a descriptor heap can hold.
    #[rustfmt::skip]
    pub fn is_descriptor(self) -> bool {
        matches!(
            self.op(),
            Op::TypeBufferEXT | Op::TypeImage | Op::TypeTensorARM | Op::TypeSampler
            | Op::TypeAccelerationStructureKHR
        )
    }

    /// Whether a member is a built-in other than a descriptor heap.
    pub fn has_built_in_at(self, member: u32) -> bool {
        let built_in = self.member_decorations(member).value(Decoration::BuiltIn).map(BuiltIn);
        built_in.is_some_and(|it| !matches!(it, BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT))
    }
}
