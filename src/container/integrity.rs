//! Holds the checksum and the shader hash against the bytes.

use md5::{Digest, Md5};

use super::Container;
use super::checksum::Seal;
use crate::model::{Diagnostic, Span, Verdict, codes, hex_string};

codes! {
    WRONG = "container/checksum-wrong": "The checksum does not match the container's bytes.";
    UNSIGNED = "container/unsigned": "The checksum is all zeros.";
    BYPASS = "container/checksum-bypass": "The checksum is a value that asks the runtime not to check it.";
    HASH_WRONG = "container/hash-wrong": "The HASH part does not match the DXIL bitcode.";
}

#[derive(Clone, Copy)]
pub enum HashState {
    Matches,
    Differs {
        expected: [u8; 16],
    },
    /// It covers the source too, which the container need not hold.
    OfSource,
    NoBitcode,
}

pub fn hash_state(container: &Container) -> Option<HashState> {
    let hash = container.contents.hash?;
    if hash.includes_source {
        return Some(HashState::OfSource);
    }
    let digest = container.bitcode_digest.get_or_init(|| {
        let bitcode = container.contents.code?.bitcode?.span?;
        Some(Md5::digest(&container.file[bitcode.range()]).into())
    });
    Some(match *digest {
        None => HashState::NoBitcode,
        Some(digest) if digest == hash.digest.value => HashState::Matches,
        Some(expected) => HashState::Differs { expected },
    })
}

pub fn check(container: &Container, verdict: &mut Verdict) {
    // A cut file has its error already, and nothing to hold the checksum against.
    match container.layout.header.zip(container.seal()).filter(|_| !container.layout.is_cut()) {
        Some((header, seal)) => {
            verdict.checked.push("checksum".into());
            if let Some(problem) = seal_problem(seal, header.checksum.span) {
                verdict.diagnostics.push(problem.in_place("Header"));
            }
        }
        None => verdict.unchecked.push("checksum".into()),
    }
    let Some((hash, state)) = container.contents.hash.zip(hash_state(container)) else { return };
    match state {
        HashState::OfSource | HashState::NoBitcode => &mut verdict.unchecked,
        HashState::Matches | HashState::Differs { .. } => &mut verdict.checked,
    }
    .push("shader hash".into());
    if let HashState::Differs { expected } = state {
        let message = format!(
            "The shader hash is not the bitcode's, `{}`, so tools may pair the shader with the \
             wrong debug information",
            hex_string(&expected)
        );
        let problem = Diagnostic::warning(HASH_WRONG, hash.digest.span, message);
        verdict.diagnostics.push(problem.in_place("HASH"));
    }
}

fn seal_problem(seal: Seal, span: Span) -> Option<Diagnostic> {
    Some(match seal {
        Seal::Valid(_) => return None,
        Seal::Wrong { expected } => {
            let message = format!(
                "The checksum should be `{}`: the container changed after it was signed, and \
                 Direct3D will refuse it",
                hex_string(&expected)
            );
            Diagnostic::error(WRONG, span, message)
        }
        Seal::Unsigned => {
            let message = "The container is unsigned, so Direct3D will not load it as it is";
            Diagnostic::warning(UNSIGNED, span, message)
        }
        Seal::Bypass => {
            let message = "The checksum is the bypass value, which older runtimes refuse";
            Diagnostic::note(BYPASS, span, message)
        }
        Seal::PreviewBypass => {
            let message = "The checksum is the preview bypass value, which needs developer mode \
                           and experimental shader models";
            Diagnostic::note(BYPASS, span, message)
        }
    })
}
