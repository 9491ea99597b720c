//! The parts that only FXC writes, and what they add to the listing and the interface.

mod classes;
mod comments;
mod definitions;
mod heap;
mod layouts;
mod library;
mod listing;
mod reflection;
mod statistics;
mod types;

use std::sync::Arc;

pub use self::classes::read as read_classes;
pub use self::definitions::read as read_definitions;
pub use self::library::{read_function, read_header as read_library, read_parameters};
pub use self::listing::{listing, lossless_listing};
pub use self::reflection::{check, describe};
pub use self::statistics::read as read_statistics;
use crate::model::Code;
use crate::sm4;

pub const CODES: [&[Code]; 3] = [heap::CODES, library::CODES, types::CODES];

#[derive(Default)]
pub struct Fxc {
    pub code: Option<Arc<sm4::Program>>,
    definitions: Option<definitions::Definitions>,
    classes: Option<classes::Classes>,
    statistics: Option<statistics::Statistics>,
    library: Option<library::Header>,
    functions: Vec<library::Function>,
    /// Of a library function; the first stands for its result.
    parameters: Vec<library::Parameter>,
}

impl Fxc {
    /// Of the shader, or of each function of a library.
    pub fn flow(&self, file: &[u8]) -> sm4::Flow {
        let mut flow = sm4::Flow::default();
        self.code.iter().for_each(|code| flow.add("main".to_owned(), code));
        for (index, function) in self.functions.iter().enumerate() {
            let name = self.library.as_ref().and_then(|library| library.names.get(index));
            let name = name.map_or_else(|| format!("Function {index}"), |it| it.text(file).into());
            if let Some(code) = &function.contents.fxc.code {
                flow.add(name, code);
            }
        }
        flow
    }
}
