use shaderscope::TargetEnv;
use shaderscope::internal::spirv::Header;
use shaderscope::internal::spirv::grammar::{Capability, ExecutionMode};

use super::edit::{Edit, fixture};

fn inferred(module: Edit) -> String {
    module.verdict(None).environment.unwrap()
}

#[test]
fn a_shader_gets_the_oldest_vulkan_that_takes_it() {
    let names = ["1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3"];
    for (minor, name) in (0..).zip(names) {
        assert_eq!(
            inferred(fixture("call-chain", "spv1.6").version(minor)),
            format!("vulkan{name}")
        );
    }
}

#[test]
fn other_modules_get_their_own_api() {
    let shader = || fixture("call-chain", "spv1.6");
    let kernel = || fixture("opencl-std-math", "spv1.6");
    let opengl = || shader().literal("OpExecutionMode", 2, ExecutionMode::OriginLowerLeft.0);
    let declaring = |module: Edit, it: Capability| module.literal("OpCapability", 1, it.0);
    assert_eq!(inferred(opengl()), "opengl4.5");
    assert_eq!(inferred(opengl().version(3)), "spv1.3");
    assert_eq!(inferred(declaring(shader(), Capability::Linkage)), "spv1.0");
    assert_eq!(inferred(kernel()), "opencl1.2");
    assert_eq!(inferred(declaring(kernel(), Capability::GenericPointer)), "opencl2.0");
    assert_eq!(inferred(kernel().version(1)), "opencl2.2");
    assert_eq!(inferred(kernel().version(4)), "spv1.4");
    assert_eq!(inferred(kernel().remove("OpEntryPoint")), "spv1.0");
}

#[test]
fn each_environment_has_a_newest_version() {
    for env in TargetEnv::ALL {
        let name =
            if env.name().starts_with("opencl") { "opencl-std-native" } else { "call-chain" };
        let newest = u32::from(env.newest_spirv().minor());
        let mut errors = fixture(name, env.name()).version(newest).errors();
        // The kernel has `Int64`, which the embedded profile lacks.
        errors.retain(|it| !(env.name().ends_with("embedded") && it.message.ends_with("`Int64`")));
        assert_eq!(errors, [], "{env}");
        if newest < 6 {
            let module = fixture(name, env.name()).version(newest + 1);
            let errors = module.errors();
            assert_eq!(
                (&*errors[0].code, errors[0].span),
                ("spirv/version-too-new", Header::VERSION_SPAN)
            );
            module.confirm(false);
        }
    }
}

#[test]
fn the_verdict_says_what_was_checked() {
    let verdict = fixture("call-chain", "vulkan1.0").verdict(None);
    assert!(verdict.checked.iter().any(|family| family == "extended instructions"));
    assert!(verdict.checked.iter().any(|family| family == "functions and control flow"));
}
