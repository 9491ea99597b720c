//! Holds PSV0 against the program header and the signatures, which state the same things.

use super::Psv;
use super::elements::Element;
use crate::container::layout::Layout;
use crate::container::parts::{Contents, Direction};
use crate::model::{Diagnostic, Diagnostics, SignatureElement, codes, components, counted};

codes! {
    NO_PROGRAM = "psv/no-program": "The container has PSV0, but no DXIL part.";
    STAGE = "psv/stage-mismatch": "PSV0 and the program header name different stages.";
    SIGNATURE = "psv/signature-mismatch": "PSV0's elements differ from those of the signature part.";
    REGISTERS = "psv/register-count": "PSV0's register count differs from what its elements take.";
}

pub fn check_agreement(layout: &Layout, contents: &Contents) -> Diagnostics {
    let mut problems = Diagnostics::default();
    let Some(part) = layout.find(b"PSV0") else { return problems };
    if layout.is_complete() && layout.find(b"DXIL").is_none() {
        let message = "The container has pipeline state, but no `DXIL` part for it to describe";
        problems.push(Diagnostic::error(NO_PROGRAM, part.tag_span(), message));
    }
    if let Some(psv) = &contents.psv {
        if let Some((own, program)) = psv.info.stage.zip(contents.code.map(|code| code.profile))
            && own.value != program.value.stage
        {
            let (stage, other) = (own.value, program.value.stage);
            let message = format!("The stage is `{stage}` here, but `{other}` in the program");
            let problem = Diagnostic::error(STAGE, own.span, message);
            problems.push(problem.related(program.span, "the program's version"));
        }
        for (direction, elements) in Direction::ALL.into_iter().zip(psv.elements.iter().flatten()) {
            let noun = direction.noun(contents.stage());
            let mut check = Check { psv, direction, noun, elements, problems: &mut problems };
            match contents.signature(direction) {
                Some(signature) if signature.intact => check.against(&signature.elements),
                None if layout.is_complete() => check.lacks_signature(),
                _ => {}
            }
            check.register_counts();
        }
    }
    problems.in_place(part.tag)
}

/// One direction's checks.
struct Check<'a> {
    psv: &'a Psv,
    direction: Direction,
    noun: &'static str,
    elements: &'a [Element],
    problems: &'a mut Diagnostics,
}

impl Check<'_> {
    fn lacks_signature(&mut self) {
        let count = self.psv.info.element_counts[self.direction as usize];
        if count.value > 0 {
            let (noun, elements) = (self.noun, counted(count.value, self.noun));
            let message = format!("PSV0 has {elements}, but the container has no {noun} signature");
            self.problems.push(Diagnostic::error(SIGNATURE, count.span, message));
        }
    }

    fn against(&mut self, signature: &[SignatureElement]) {
        // What cannot be read or named cannot be compared.
        if self.elements.iter().any(|element| element.name.is_none() || element.indices.is_none()) {
            return;
        }
        let noun = self.noun;
        let mut unmatched: Vec<_> =
            signature.iter().map(|theirs| (theirs.semantic().to_uppercase(), theirs)).collect();
        for element in self.elements {
            for row in 0..element.rows {
                let semantic = element.semantic(row);
                let key = (semantic.to_uppercase(), u32::from(element.stream));
                let found = unmatched
                    .iter()
                    .position(|(name, theirs)| theirs.stream.value == key.1 && *name == key.0);
                let Some(at) = found else {
                    let message = format!("The {noun} `{semantic}` is not in the {noun} signature");
                    self.problems.push(Diagnostic::error(SIGNATURE, element.span, message));
                    break;
                };
                self.compare(element, row, unmatched.remove(at).1);
            }
        }
        let count = self.psv.info.element_counts[self.direction as usize];
        for (_, theirs) in unmatched {
            let message = format!("The signature's {noun} `{}` is not in PSV0", theirs.semantic());
            let problem = Diagnostic::error(SIGNATURE, theirs.span, message);
            let problem = problem.related(count.span, "PSV0's element count");
            self.problems.push(problem.in_place(format!("the {noun} signature")));
        }
    }

    fn compare(&mut self, ours: &Element, row: u8, theirs: &SignatureElement) {
        let place = |register: Option<u32>, mask| match register {
            Some(register) => format!("register {register}.{}", components(mask)),
            None => format!("no register, {}", components(mask)),
        };
        let places = (
            (place(ours.register(row), ours.mask), ours.place_span),
            (
                place(theirs.register.value, theirs.mask.value),
                theirs.register.span.join(theirs.mask.span),
            ),
        );
        let types = (
            (ours.component_type.value.to_string(), ours.component_type.span),
            (theirs.component_type.value.clone(), theirs.component_type.span),
        );
        for ((here, span), (there, other_span)) in [places, types] {
            if here != there {
                let (noun, semantic) = (self.noun, theirs.semantic());
                let message = format!(
                    "The {noun} `{semantic}` has `{here}` here, but `{there}` in the signature"
                );
                let problem = Diagnostic::error(SIGNATURE, span, message);
                self.problems.push(problem.related(other_span, "the signature's element"));
            }
        }
    }

    fn register_counts(&mut self) {
        let streams = if self.direction == Direction::Output { 4 } else { 1 };
        for stream in 0..streams {
            let elements = self.elements.iter().filter(|element| element.stream == stream);
            let needed = elements.filter_map(|element| element.register(element.rows)).max();
            let (needed, stated) =
                (needed.unwrap_or(0), self.psv.info.vectors(self.direction, stream));
            if needed != u32::from(stated.value) {
                let (noun, needed) = (self.noun, counted(needed, "register"));
                let message =
                    format!("The {noun}s take {needed}, but the count is `{}`", stated.value);
                self.problems.push(Diagnostic::error(REGISTERS, stated.span, message));
            }
        }
    }
}
