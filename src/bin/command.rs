fn main() -> std::process::ExitCode {
    shaderscope::internal::run_command()
}
