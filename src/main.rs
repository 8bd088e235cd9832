fn main() -> std::process::ExitCode {
    estafette::command_line()
}
