//! ILDN: the name of the file that holds the debug information.

use std::borrow::Cow;

use super::{Contents, Context};
use crate::model::{Diagnostic, Read, Reader, codes, counted};

codes! {
    LENGTH = "container/debug-name-length": "The debug name's stated length is not its length.";
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    r.flags::<u16>("Flags", &[])?;
    let length = r.field::<u16>("Name length")?;
    let name = r.string("Name")?;
    let actual = name.span.length - 1;
    if actual != u32::from(length.value) {
        let (stated, actual) = (length.value, counted(actual, "byte"));
        let message = format!("The name's length is given as `{stated}`, but it has {actual}");
        r.report(Diagnostic::error(LENGTH, length.span, message).related(name.span, "the name"));
    }
    contents.debug_name.get_or_insert_with(|| name.map(Cow::into_owned));
    Ok(())
}
