//! The examples that end each command's help.

use clap::Command;

/// The word after `shaderscope` says whose help shows it. The first of each is in the main help.
const EXAMPLES: &[&str] = &[
    "shaderscope dump lit.dxil",
    "shaderscope dump --format json lit.dxil",
    "shaderscope reflect lit.dxbc",
    "shaderscope dis blur.spv",
    "shaderscope dis --lossless lit.dxbc",
    "shaderscope asm blur.spvasm -o blur.spv",
    "shaderscope asm lit.asm --into lit.dxbc -o patched.dxbc",
    "shaderscope edit lit.dxil --remove STAT --sign -o small.dxil",
    "shaderscope list assets.zip",
    "shaderscope extract game.pak -o shaders",
    "shaderscope validate --target-env vulkan1.2 build/shaders",
    "shaderscope validate --format sarif build/shaders",
    "shaderscope link lit.vs.dxil lit.ps.dxil",
    "shaderscope diff old.spv new.spv",
    "shaderscope completions bash",
];

pub fn add_to(command: Command) -> Command {
    let first_of_each = command.get_subcommands().filter_map(|it| of(it.get_name()).next());
    let help = help(&command, first_of_each);
    command.after_help(help).mut_subcommands(|command| {
        let help = self::help(&command, of(command.get_name()));
        command.after_help(help)
    })
}

fn of(name: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().copied().filter(move |example| example.split(' ').nth(1) == Some(name))
}

fn help(command: &Command, examples: impl Iterator<Item = &'static str>) -> String {
    let heading = command.get_styles().get_header();
    let examples: String = examples.map(|example| format!("\n  {example}")).collect();
    let rest = command.get_after_help().map(|rest| format!("\n\n{rest}")).unwrap_or_default();
    format!("{heading}Examples:{heading:#}{examples}{rest}")
}

#[test]
fn every_command_has_examples_that_parse() {
    let grammar = super::arguments::grammar();
    for name in grammar.get_subcommands().map(Command::get_name) {
        assert!(of(name).next().is_some(), "`{name}` has no example");
        for example in of(name) {
            grammar.clone().try_get_matches_from(example.split(' ')).expect(example);
        }
    }
}
