use super::edit::{WHOLE, fixture};

#[test]
fn a_limit_holds_for_every_entry_point_that_reaches_the_instruction() {
    let module = fixture("call-chain", "vulkan1.0").id("%call_idle", 3, "%outer");
    let errors = module
        .has(&[("interface-incomplete", "%fog", WHOLE), ("wrong-entry-point", "%centre", WHOLE)]);
    assert_eq!(
        errors[1].message,
        "`InterpolateAtCentroid` needs a fragment shader, but is reached from the `Vertex` entry point `place`"
    );
}

#[test]
fn only_vulkan_forbids_recursion() {
    let recursive = |env| fixture("call-chain", env).id("%call_inner", 3, "%outer");
    recursive("spv1.0").is_accepted();
    let message = recursive("vulkan1.0").has_only("recursion", "%call_inner", 3);
    assert!(message.ends_with("(VUID-StandaloneSpirv-None-04634)"));
}
