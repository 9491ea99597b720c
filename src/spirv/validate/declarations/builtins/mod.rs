//! Built-in variables: their types, storage classes and stages.

mod form;
mod mesh;
mod table;

use std::fmt::Arguments;

use self::table::{Kind, ROWS, Row, WRONG_SIDES};
use super::entry_points::check_workgroup_size;
use super::queries::*;
use super::resources::MISSING;
use super::stages::*;
use super::uses::*;
use crate::model::Code;
use crate::spirv::validate::frame::*;

use BuiltIn as B;

codes! {
    TYPE = "spirv/builtin-type": "A built-in has the wrong type.";
    pub STORAGE = "spirv/builtin-storage": "A built-in is an input where it must be an output, the reverse, or neither.";
    STAGE = "spirv/builtin-stage": "A built-in is used in a stage that does not have it, or without the mode or capability that it needs there.";
}

/// One decoration with `BuiltIn`.
#[derive(Clone, Copy)]
struct Declared<'a> {
    builtin: B,
    decorated: Decorated<'a>,
    target: Inst<'a>,
    ty: Type<'a>,
    node: Node,
    uses: &'a Uses<'a>,
}

pub(super) fn check(cx: &Context, uses: &Uses, doubts: &Doubts) {
    let mut mesh_outputs = Vec::new();
    for decorated in
        cx.all_decorations().filter(|it| it.kind == Decoration::BuiltIn && it.is_sound())
    {
        let Ok(declared) = Declared::of(decorated, uses) else { continue };
        if declared.builtin == B::WorkgroupSize {
            let _ = declared.check_size();
        }
        if cx.is_vulkan() && declared.check(doubts).is_ok() && mesh::is_output(declared.builtin) {
            mesh_outputs.push(declared);
        }
    }
    mesh::check(cx, &mesh_outputs, doubts);
}

impl<'a> Declared<'a> {
    fn of(decorated: Decorated<'a>, uses: &'a Uses) -> Check<Self> {
        let target =
            decorated.inst.cx.lookup(decorated.target).filter(|&it| is_sound(it)).ok_or(Stop)?;
        let ty = match decorated.member {
            Some(member) => member_operand(target, member).definition()?.as_type().ok_or(Stop)?,
            None if is_variable(target) => data_type(target)?,
            None => target.ty()?,
        };
        let node = uses.place(target).map_or(Node::local(target), |place| uses.nodes[place]);
        Ok(Self { builtin: B(decorated.value()), decorated, target, ty, node, uses })
    }

    fn at_declaration(self) -> Problem<'a> {
        declaration(self.target, self.decorated)
    }

    /// Its first use, if that has some of `reach`.
    fn at_use(self, reach: Reach) -> Problem<'a> {
        let user = self.node.first_use.map(|index| self.target.cx.inst(index));
        match user.filter(|&user| self.uses.reach(user) & reach != 0) {
            Some(user) => Problem::from(user).see(self.decorated.inst, "the built-in"),
            None => self.at_declaration(),
        }
    }

    /// `rule` follows the built-in's name. One error stands for all members of a block.
    fn refuse(self, at: Problem, code: Code, vuid: u16, rule: Arguments) -> Check {
        let (builtin, subject) = (self.builtin, subject(self.target, self.decorated.member));
        let citation = std::fmt::from_fn(|f| match vuid {
            0 => Ok(()),
            _ => write!(f, " (VUID-{builtin}-{builtin}-{vuid:05})"),
        });
        fail!(at.once_for(self.target.index), code, "`{builtin}` ({subject}) {rule}{citation}")
    }

    fn check(self, doubts: &Doubts) -> Check {
        let row = ROWS.iter().find(|row| row.builtin == self.builtin);
        let is_heap = matches!(self.builtin, B::SamplerHeapEXT | B::ResourceHeapEXT);
        let at = self.at_declaration();
        if self.builtin == B::VertexId {
            return self.refuse(
                at,
                STAGE,
                0,
                format_args!("is OpenGL's; Vulkan has `VertexIndex`"),
            );
        }
        if self.decorated.member.is_some()
            && (is_heap || row.is_some_and(|it| it.kind == Kind::Alone))
        {
            return self.refuse(at, STORAGE, 0, format_args!("must be a variable of its own"));
        }
        let row = row.ok_or(Stop)?;
        if matches!(row.kind, Kind::Plain | Kind::Alone) && !row.form.fits(self.ty) {
            return self.refuse_type(at, row);
        }
        if matches!(self.builtin, B::TessLevelInner | B::TessLevelOuter)
            && !has_anywhere(self.target, Decoration::Patch)
        {
            doubts.rule_out(Decoration::Patch)?;
            let at = at.vuid("StandaloneSpirv-TessLevelInner-10880");
            return self.refuse(at, MISSING, 0, format_args!("needs `Patch`"));
        }
        self.check_storage(row)?;
        self.check_stages(row)?;
        self.check_used_type(row)
    }

    fn refuse_type(self, at: Problem, row: &Row) -> Check {
        self.refuse(
            at,
            TYPE,
            row.type_vuid,
            format_args!("is `{}`; expected {}", self.ty, row.form),
        )
    }

    fn check_storage(self, row: &Row) -> Check {
        if self.builtin == B::WorkgroupSize {
            return match is_constant(self.target) {
                true => Ok(()),
                false => self.refuse(
                    self.at_declaration(),
                    STORAGE,
                    row.storage_vuid,
                    format_args!("must be a constant"),
                ),
            };
        }
        let (expected, opposite) = match row.side {
            Some(Side::Input) => ("`Input`", self.node.declared[Side::Output as usize]),
            Some(_) => ("`Output`", self.node.declared[Side::Input as usize]),
            None => ("`Input` or `Output`", None),
        };
        let Some(index) =
            opposite.into_iter().chain(self.node.declared[Side::Other as usize]).min()
        else {
            return Ok(());
        };
        let wrong = self.target.cx.inst(index);
        let class = declared_storage(wrong).filter(|_| is_sound(wrong)).ok_or(Stop)?;
        let at = Problem::from(wrong).see(self.decorated.inst, "the built-in");
        self.refuse(
            at,
            STORAGE,
            row.storage_vuid,
            format_args!("is in `{class}`; expected {expected}"),
        )
    }

    fn check_stages(self, row: &Row) -> Check {
        use Capability as C;
        let reach = self.node.reach;
        let wrong = reach & ALL_STAGES & !row.stages;
        if wrong != 0 {
            let (found, allowed) = (stage_names(wrong), stage_names(row.stages));
            let rule = format_args!("is used in a {found} shader; it exists in {allowed}");
            return self.refuse(self.at_use(wrong), STAGE, row.stage_vuid, rule);
        }
        for &(_, side, stages, vuid) in WRONG_SIDES.iter().filter(|it| it.0 == self.builtin) {
            let wrong = self.node.reach_by_side[side as usize] & stages;
            if wrong != 0 {
                let role = if side == Side::Input { "input" } else { "output" };
                let rule = format_args!("cannot be an {role} of a {} shader", stage_names(wrong));
                return self.refuse(self.at_use(wrong), STORAGE, vuid, rule);
            }
        }
        let (stages, any, vuid): (Stages, &[C], _) = match self.builtin {
            B::FragDepth if reach & KEEPS_DEPTH != 0 => {
                let rule = format_args!("needs the execution mode `DepthReplacing`");
                return self.refuse(self.at_use(KEEPS_DEPTH), STAGE, 4216, rule);
            }
            B::Layer => {
                (VERTEX | EVALUATION, &[C::ShaderLayer, C::ShaderViewportIndexLayerEXT], 4273)
            }
            B::ViewportIndex => (
                VERTEX | EVALUATION,
                &[C::ShaderViewportIndex, C::ShaderViewportIndexLayerEXT],
                4405,
            ),
            B::PrimitiveId => {
                (FRAGMENT, &[C::Geometry, C::Tessellation, C::MeshShadingEXT, C::MeshShadingNV], 0)
            }
            _ => return Ok(()),
        };
        if reach & stages == 0 || any.iter().any(|&it| self.target.cx.declared.has(it)) {
            return Ok(());
        }
        let at = self.at_use(stages).vuid_in_vulkan(if vuid == 0 {
            "PrimitiveId-Fragment-04333"
        } else {
            ""
        });
        let (stages, any) = (stage_names(reach & stages), any_of(any));
        self.refuse(
            at,
            STAGE,
            vuid,
            format_args!("needs the capability {any} in a {stages} shader"),
        )
    }

    fn check_used_type(self, row: &Row) -> Check {
        let reach = self.node.reach;
        let is_array = self.decorated.member.is_none() && row.form.fits_element(self.ty);
        match row.kind {
            _ if row.form.fits(self.ty) => Ok(()),
            Kind::PerVertex => {
                let wrong = reach & if is_array { VERTEX | FRAGMENT } else { ALL_STAGES };
                if wrong == 0 { Ok(()) } else { self.refuse_type(self.at_use(wrong), row) }
            }
            _ if reach & OUTSIDE_MESH == 0 || self.builtin == B::CullPrimitiveEXT => Ok(()),
            _ if is_array && self.builtin != B::PrimitiveShadingRateKHR => Ok(()),
            _ => self.refuse_type(self.at_declaration(), row),
        }
    }

    fn check_size(self) -> Check {
        let (cx, constant) = (self.target.cx, self.target);
        let extent = |word| constant.operand_at(word).integer();
        if constant.op() != Op::ConstantComposite {
            return Ok(());
        }
        let size = [extent(3)?, extent(4)?, extent(5)?];
        check_workgroup_size(constant, size, None)?;
        cx.declared
            .entry_points()
            .iter()
            .try_for_each(|entry| check_workgroup_size(constant, size, Some(entry)))
    }
}
