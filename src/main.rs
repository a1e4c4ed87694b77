//! The `roshambo` command.

fn main() -> std::process::ExitCode {
    roshambo::cli::main()
}
