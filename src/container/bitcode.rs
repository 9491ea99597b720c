//! Joins what the bitcode says to what the other parts say.

use crate::dxil::Facts;
use crate::model::{Fact, Overview};

/// The other parts tell only a range of these.
const BETTER_IN_BITCODE: &str = "Validator version";

/// Adds the facts that no other part gave to the shader's, compiler's and device's groups.
pub fn add_facts(overview: &mut Overview, facts: Facts) {
    let Facts { shader, compiler, requirements } = facts;
    for (group, facts) in overview.groups.iter_mut().zip([shader, compiler, requirements]) {
        if facts.iter().any(|fact| fact.label == BETTER_IN_BITCODE) {
            group.facts.retain(|fact| fact.label != BETTER_IN_BITCODE);
        }
        let is_new = |fact: &Fact| group.facts.iter().all(|known| known.label != fact.label);
        let new: Vec<_> = facts.into_iter().filter(is_new).collect();
        group.facts.extend(new);
    }
}
