//! What FXC writes: reflection, and the code of shader models 4 and 5.

mod assembler;
mod hostile;
mod listing;
mod reflection;

use shaderscope::model::{Listing, Printer};

use super::*;

const LAYOUT: &str = "layout.ps_5_0.dxbc";

fn printed(listing: &dyn Listing, mut printer: Printer) -> Printer {
    listing.print(0..listing.line_count(), &mut printer);
    printer
}

fn text(listing: Option<Box<dyn Listing>>) -> String {
    printed(&*listing.unwrap(), Printer::plain()).text().to_owned()
}

/// Each fixture that FXC listed, with that listing.
fn listed_fixtures() -> impl Iterator<Item = (String, String)> {
    fixtures_with(".asm").into_iter().filter(|name| name.ends_with(".dxbc")).map(|name| {
        let listing = String::from_utf8(fixture(&format!("{name}.asm"))).unwrap();
        (name, listing)
    })
}
