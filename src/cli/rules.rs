//! The options of `validate`, made from the validator's own lists of them.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::arguments::target_envs;
use crate::{Descriptor, DescriptorLayout, Limit, Relaxation, Rules};

pub struct RuleOptions(pub Rules);

impl Args for RuleOptions {
    fn augment_args(command: Command) -> Command {
        let option = |flag, heading| Arg::new(flag).long(flag).help_heading(heading);
        let target_env = option("target-env", "SPIR-V rules")
            .value_name("ENV")
            .value_parser(target_envs())
            .help("The environment whose rules apply [default: inferred from the module]");
        let relaxations = Relaxation::ALL.iter().map(|relaxation| {
            option(relaxation.flag(), "SPIR-V rules")
                .action(ArgAction::SetTrue)
                .help(relaxation.help())
        });
        let limits = Limit::ALL.iter().map(|limit| {
            let help = format!("{} [default: {}]", limit.help(), limit.default_value());
            option(limit.flag(), "SPIR-V limits")
                .value_name("N")
                .value_parser(value_parser!(u32))
                .help(help)
        });
        let descriptors = Descriptor::ALL.iter().map(|descriptor| {
            let option =
                option(descriptor.flag(), "SPIR-V descriptor heaps").value_name("SIZE:ALIGN");
            option.value_parser(descriptor_layout).help(descriptor.help())
        });
        command
            .args_override_self(true)
            .arg(target_env)
            .args(relaxations)
            .args(limits)
            .args(descriptors)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = Rules::new(matches.get_one("target-env").copied());
        for &relaxation in Relaxation::ALL.iter().filter(|it| matches.get_flag(it.flag())) {
            rules.allow(relaxation);
        }
        for &limit in Limit::ALL {
            matches.get_one(limit.flag()).inspect(|most| rules.set_limit(limit, **most));
        }
        for &descriptor in Descriptor::ALL {
            let given = matches.get_one(descriptor.flag());
            given.inspect(|layout| rules.set_descriptor_layout(descriptor, **layout));
        }
        Ok(Self(rules))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}

fn descriptor_layout(text: &str) -> Result<DescriptorLayout, &'static str> {
    let (size, alignment) = text.split_once(':').unwrap_or_default();
    match (size.parse(), alignment.parse()) {
        (Ok(size @ 1..), Ok(alignment @ 1..)) => Ok(DescriptorLayout { size, alignment }),
        _ => Err("expected two numbers above zero, as in 16:8"),
    }
}
