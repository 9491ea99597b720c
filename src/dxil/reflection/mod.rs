//! What DXIL's named metadata says about a shader.

mod bindings;
mod facts;
mod item;
mod layout;
mod sources;

pub use self::bindings::{bindings, explain_missing_names};
pub use self::facts::Facts;
pub use self::item::{Item, plain_name};
use self::layout::Layouts;
pub use self::sources::{SourceMap, has_source};
use super::module::Module;
use crate::model::Interface;

pub fn reflect(module: &Module, interface: &mut Interface) {
    let mut layouts = Layouts::new(module);
    for binding in bindings(module) {
        if !layouts.budget.spend() {
            break;
        }
        let mut resource = binding.resource();
        layouts.budget.spend_text(&resource.name.value);
        interface.buffers.extend(binding.describe_contents(&mut layouts, &mut resource));
        interface.resources.push(resource);
    }
    layouts.budget.account(interface);
    // A library's first entry has no function, and its others may each have a size of their own.
    let entry = Item::first(module, "dx.entryPoints");
    interface.workgroup_size =
        facts::thread_group(entry).map(|it| it.value).or(interface.workgroup_size);
}
