//! What a module declares about itself: stage, workgroup size, source file, debug names.

use hashbrown::HashMap;

use super::grammar::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op};
use super::{Id, Instruction, Module, Section};
use crate::model::Order;

/// What all of a module's entry points are, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage(pub &'static str);

impl Stage {
    /// Entry points of several stages, or none and the ability to be linked.
    pub const LIBRARY: Self = Self("library");
    pub const KERNEL: Self = Self("kernel");

    pub fn of(model: ExecutionModel) -> Option<Self> {
        Some(Self(match model {
            ExecutionModel::Vertex => "vertex",
            ExecutionModel::TessellationControl => "tessellation control",
            ExecutionModel::TessellationEvaluation => "tessellation evaluation",
            ExecutionModel::Geometry => "geometry",
            ExecutionModel::Fragment => "fragment",
            ExecutionModel::GLCompute => "compute",
            ExecutionModel::Kernel => Self::KERNEL.0,
            ExecutionModel::TaskNV | ExecutionModel::TaskEXT => "task",
            ExecutionModel::MeshNV | ExecutionModel::MeshEXT => "mesh",
            ExecutionModel::RayGenerationKHR => "ray generation",
            ExecutionModel::IntersectionKHR => "intersection",
            ExecutionModel::AnyHitKHR => "any hit",
            ExecutionModel::ClosestHitKHR => "closest hit",
            ExecutionModel::MissKHR => "miss",
            ExecutionModel::CallableKHR => "callable",
            _ => return None,
        }))
    }

    /// With a capital.
    pub fn title(self) -> String {
        self.0[..1].to_uppercase() + &self.0[1..]
    }
}

/// Found once, because the tree asks for it row by row.
pub(super) struct Declarations {
    stage: Option<Stage>,
    source_file: Option<u32>,
    /// 1 more than the index of each id's first `OpName`; 0 if it has none.
    debug_names: super::IdMap<u32>,
    /// Each `OpMemberName`'s structure, member and index, sorted.
    member_names: Vec<(Id, u32, u32)>,
    /// The index of an `OpEntryPoint` for each function that has one.
    entry_points: HashMap<Id, u32>,
}

impl Module {
    /// The well-formed instructions of every region of `section`.
    pub fn section(&self, section: Section) -> impl Iterator<Item = Instruction<'_>> + Clone {
        let regions = self.regions().iter().filter(move |region| region.section == section);
        let instructions =
            regions.flat_map(|region| self.instructions_in(region.instructions.clone()));
        instructions.filter(|instruction| !instruction.is_malformed())
    }

    /// Those of [`Self::section`] that have `opcode`.
    pub fn declared(
        &self,
        section: Section,
        opcode: Op,
    ) -> impl Iterator<Item = Instruction<'_>> + Clone {
        self.section(section).filter(move |instruction| instruction.opcode() == opcode)
    }

    /// The first `OpName` of `id`, whose string starts at word 2.
    pub fn debug_name(&self, id: Id) -> Option<Instruction<'_>> {
        Some(self.instruction(self.declarations().debug_names.get(id).checked_sub(1)?))
    }

    /// The first `OpMemberName` of a member, whose string starts at word 3.
    pub fn member_name(&self, structure: Id, member: u32) -> Option<Instruction<'_>> {
        let names = &self.declarations().member_names;
        let &(id, number, index) =
            names.get(names.partition_point(|&name| name < (structure, member, 0)))?;
        ((id, number) == (structure, member)).then(|| self.instruction(index))
    }

    /// An `OpEntryPoint` of `function`, whose name starts at word 3.
    pub(super) fn entry_point_of(&self, function: Id) -> Option<Instruction<'_>> {
        self.declarations().entry_points.get(&function).map(|&index| self.instruction(index))
    }

    /// `SPIR-V 1.5`.
    pub(super) fn format_name(&self) -> String {
        match self.words.len() {
            ..2 => "SPIR-V".to_owned(),
            _ => format!("SPIR-V {}", self.header.version),
        }
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.declarations().stage
    }

    /// The `OpString` that names the first source file.
    pub(super) fn source_file(&self) -> Option<Instruction<'_>> {
        self.declarations().source_file.map(|index| self.instruction(index))
    }

    pub(super) fn declares(&self, capability: Capability) -> bool {
        self.declared(Section::Mode, Op::Capability)
            .any(|declared| declared.word(1) == capability.0)
    }

    /// The size that all entry points agree on, with specialization constants at their defaults.
    pub(super) fn workgroup_size(&self) -> Option<[u32; 3]> {
        let constants = |holder: Instruction| {
            let [x, y, z] = [3, 4, 5]
                .map(|n| u32::try_from(self.definition(holder.id(n))?.constant()?.bits()).ok());
            Some([x?, y?, z?])
        };
        // A constant decorated as the built-in overrides the execution modes.
        let built_in = self
            .declared(Section::Annotations, Op::Decorate)
            .filter(|decoration| {
                decoration.words[2..] == [Decoration::BuiltIn.0, BuiltIn::WorkgroupSize.0]
            })
            .filter_map(|decoration| self.definition(decoration.id(1)))
            .find(|target| {
                matches!(target.opcode(), Op::ConstantComposite | Op::SpecConstantComposite)
            });
        if let Some(composite) = built_in {
            return constants(composite);
        }
        let sizes = self.execution_modes().filter_map(|mode| match ExecutionMode(mode.word(2)) {
            ExecutionMode::LocalSize => Some(Some([3, 4, 5].map(|n| mode.word(n)))),
            ExecutionMode::LocalSizeId => Some(constants(mode)),
            _ => None,
        });
        agreed(sizes)?
    }

    pub(super) fn execution_modes(&self) -> impl Iterator<Item = Instruction<'_>> + Clone {
        self.section(Section::Mode)
            .filter(|mode| matches!(mode.opcode(), Op::ExecutionMode | Op::ExecutionModeId))
    }

    fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| {
            let mut debug_names = self.id_map();
            for name in self.declared(Section::Debug, Op::Name) {
                if debug_names.get(name.id(1)) == 0 {
                    debug_names.set(name.id(1), name.index + 1);
                }
            }
            let files = self
                .declared(Section::Debug, Op::Source)
                .filter_map(|source| self.definition(source.id(3)));
            let source_file =
                files.filter(|file| file.opcode() == Op::String).map(Instruction::index).next();
            let member_names = self.declared(Section::Debug, Op::MemberName);
            let mut member_names: Vec<_> =
                member_names.map(|it| (it.id(1), it.word(2), it.index)).collect();
            member_names.order();
            let entry_points = self.declared(Section::Mode, Op::EntryPoint);
            let entry_points = entry_points.map(|it| (it.id(2), it.index)).collect();
            let stage = self.find_stage();
            Declarations { stage, source_file, debug_names, member_names, entry_points }
        })
    }

    fn find_stage(&self) -> Option<Stage> {
        let entry_points = self.declared(Section::Mode, Op::EntryPoint);
        let mut stages =
            entry_points.map(|entry| Stage::of(ExecutionModel(entry.word(1)))).peekable();
        match stages.peek() {
            Some(_) => agreed(stages).unwrap_or(Some(Stage::LIBRARY)),
            None => self.declares(Capability::Linkage).then_some(Stage::LIBRARY),
        }
    }
}

/// The one value that all `items` have.
fn agreed<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}
