use super::common::output::Output;
use crate::error::Result;
use crate::store::files::Secrecy;
use clap_complete::Shell;

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(
    after_help = "Load it from your shell's start-up file.\n\nExample: estafette completions bash -o estafette.bash"
)]
pub struct Args {
    /// Your shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        let (name, mut script) = (command.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        self.output.write(script, Secrecy::Public, &[])
    }
}
