fn main() -> std::process::ExitCode {
    shaderscope::cli::main()
}
