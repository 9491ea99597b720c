//! Rules about what a module declares: its layout, capabilities, decorations and interfaces.

mod annotations;
mod blocks;
mod builtins;
mod client_capabilities;
mod debug;
mod decorations;
mod entry_points;
mod execution_modes;
mod interfaces;
mod limits;
mod locations;
mod memory_model;
mod order;
mod queries;
mod requirements;
mod resources;
mod stages;
mod static_use;
mod uses;

pub(super) use client_capabilities::takes_capabilities;

use super::frame::*;
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[
    annotations::CODES,
    blocks::CODES,
    builtins::CODES,
    client_capabilities::CODES,
    debug::CODES,
    decorations::CODES,
    entry_points::CODES,
    execution_modes::CODES,
    interfaces::CODES,
    limits::CODES,
    locations::CODES,
    memory_model::CODES,
    order::CODES,
    requirements::CODES,
    resources::CODES,
    static_use::CODES,
];

/// What needs no other rule's verdict: where each instruction stands, and whether it is enabled.
pub(super) fn check_form(cx: &Context) {
    order::check(cx);
    requirements::check(cx);
    limits::check(cx);
}

#[inline(always)]
pub(super) fn check(inst: Inst) -> Check {
    match inst.op() {
        Op::Capability | Op::ConditionalCapabilityINTEL => client_capabilities::check(inst),
        Op::MemoryModel => memory_model::check(inst),
        Op::SamplerImageAddressingModeNV => memory_model::check_handle_width(inst),
        Op::EntryPoint => entry_points::check(inst),
        Op::ExecutionMode | Op::ExecutionModeId => execution_modes::check(inst),
        Op::SourceContinued | Op::MemberName | Op::Line => debug::check(inst),
        Op::Constant | Op::SpecConstant | Op::Switch => limits::check_literals(inst),
        Op::Decorate | Op::DecorateId => annotations::check(inst),
        Op::MemberDecorate | Op::MemberDecorateIdEXT => annotations::check_member(inst),
        Op::GroupDecorate | Op::GroupMemberDecorate => annotations::check_group_use(inst),
        _ => Ok(()),
    }
}

/// The rules that relate declarations to each other, once each has had its own. Says what was left
/// unchecked, if anything.
pub(super) fn check_module(cx: &Context) -> Option<&'static str> {
    let (uses, doubts) = (uses::Uses::of(cx), queries::Doubts::of(cx));
    entry_points::check_module(cx);
    decorations::check(cx, &uses);
    resources::check(cx, &doubts);
    // An error on a variable ends its checks, so those that explain no other come last.
    if cx.is_vulkan() {
        blocks::check(cx, &doubts);
        locations::check(cx, &doubts);
    }
    interfaces::check(cx, &doubts);
    let unchecked = static_use::check(cx, &uses);
    resources::check_bindings(cx, &uses, &doubts);
    builtins::check(cx, &uses, &doubts);
    unchecked
}
