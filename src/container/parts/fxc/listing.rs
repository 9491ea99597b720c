//! The listing as FXC prints it: comments and code, for the shader or for each library function.

use std::sync::Arc;

use bytes::Bytes;

use super::comments;
use crate::container::parts::Contents;
use crate::model::{Budget, Interface, Joined, Listing};

pub fn listing(file: &Bytes, contents: &Arc<Contents>) -> Option<Box<dyn Listing>> {
    let (fxc, mut budget) = (&contents.fxc, Budget::default());
    let mut pieces: Vec<Box<dyn Listing>> = Vec::new();
    if let Some(library) = &fxc.library {
        pieces.push(Box::new(comments::library(file, library)));
    }
    let mut has_code = false;
    for contents in [contents].into_iter().chain(fxc.functions.iter().map(|it| &it.contents)) {
        let Some(code) = &contents.fxc.code else { continue };
        pieces.push(Box::new(comments::heading(file, contents, &mut budget)));
        pieces.extend(contents.level9.iter().map(|program| program.listing()));
        pieces.push(code.listing(names(file, contents, fxc.functions.len())));
        pieces.push(Box::new(comments::footing(&contents.fxc)));
        has_code = true;
    }
    has_code.then(|| Box::new(Joined::new(pieces)) as _)
}

/// The comments stay, since they say what the registers hold.
pub fn lossless_listing(file: &Bytes, contents: &Arc<Contents>) -> Option<Box<dyn Listing>> {
    let code = contents.fxc.code.as_ref()?.lossless_listing(names(file, contents, 1))?;
    let heading = comments::heading(file, contents, &mut Budget::default());
    Some(Box::new(Joined::new(vec![Box::new(heading), code])))
}

/// Of one of so many `programs`.
fn names(
    file: &Bytes,
    contents: &Arc<Contents>,
    programs: usize,
) -> Box<dyn Fn() -> Interface + Send + Sync> {
    let (file, contents) = (file.clone(), Arc::clone(contents));
    Box::new(move || {
        let mut interface = contents.signature_interface();
        super::describe(&file, &contents.fxc, Budget::share(programs), &mut interface);
        interface
    })
}
