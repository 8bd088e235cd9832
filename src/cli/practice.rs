use super::board::Serving;
use super::options::read_scenario;
use crate::error::Result;
use crate::rules::{Optional, RuleSet};
use crate::scenario::Side;
use crate::web::Practice;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

/// Play against the bot in your browser, with no keys or mail
#[derive(clap::Args)]
#[command(after_help = "Example: estafette practice --scenario marengo --as french")]
pub struct Args {
    #[command(flatten)]
    lesson: Lesson,
    /// austrian or french
    #[arg(long = "as", value_name = "SIDE", default_value = "austrian")]
    side: Side,
    #[command(flatten)]
    serving: Serving,
}

#[derive(clap::Args)]
pub struct Lesson {
    /// The battle of a practice game: a built-in scenario's name, or a scenario file
    #[arg(long, value_name = "NAME|FILE", default_value = "mill-brook")]
    scenario: String,
    /// Its rules
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: RuleSet,
    /// An optional rule of its scenario to leave out
    #[arg(long, value_enum, value_name = "RULE", value_delimiter = ',', ignore_case = true)]
    without: Vec<Optional>,
    /// The same number gives it the same deal
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.lesson.run(self.side, &self.serving)
    }
}

impl Lesson {
    pub fn run(self, side: Side, serving: &Serving) -> Result<()> {
        let board = Arc::new(read_scenario(&self.scenario)?);
        let seed = self.seed.map_or_else(crate::crypto::random, |seed| ChaCha8Rng::seed_from_u64(seed).random());
        serving.serve(Practice { board, rules: self.rules, without: self.without, side }.start(seed)?)
    }
}
