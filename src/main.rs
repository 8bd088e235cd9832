fn main() -> std::process::ExitCode {
    estafette::cli::main()
}
