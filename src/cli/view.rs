use super::options::{Output, Reader};
use crate::error::{Error, Result};
use crate::render::map::{self, Frame};
use crate::render::{self, Cover, Page, Picture};
use crate::store::{self, files::Secrecy};
use std::path::PathBuf;

/// Show what is asked of you, what happened, and the position
#[derive(clap::Args)]
#[command(after_help = "Example: estafette view game.toml --format png -o map.png")]
pub struct Args {
    game: PathBuf,
    /// Whose view [default: the holder's; on a referee's copy, public]
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true)]
    reader: Option<Reader>,
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// For svg and png: a close-up of this locale, or of the `front`
    #[arg(long, value_name = "LOCALE|front")]
    around: Option<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Svg,
    Png,
    Html,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let game = store::open(&self.game)?;
        let view = game.view(self.reader.map_or(game.own_side(), Reader::side))?;
        let frame = match self.around.as_deref() {
            None => Frame::Whole,
            Some("front") => Frame::Front,
            Some(name) => Frame::Around(
                crate::orders::parse_locale(name, &view.table.board)
                    .map_err(|problem| Error::Unusable(problem.to_string()))?,
            ),
        };
        let svg = || {
            map::position(&view, frame)
                .ok_or_else(|| Error::Refused("this scenario has no outlines, so it has no picture".to_owned()))
        };
        let bytes = match self.format {
            Format::Text => render::text(Some(&Page::of(&view)), &Cover::default()).into_bytes(),
            Format::Json => render::json(&view).into_bytes(),
            Format::Svg => svg()?.into_bytes(),
            Format::Png => map::png(&svg()?),
            Format::Html => {
                let pictures = Vec::from_iter(svg().ok().map(|svg| Picture::embedded("The battlefield", &svg)));
                render::html(Some(&Page::of(&view)), &Cover { pictures, ..Cover::default() }).into_bytes()
            }
        };
        self.output.write(bytes, if view.own.is_some() { Secrecy::OwnerOnly } else { Secrecy::Public }, &[&self.game])
    }
}
