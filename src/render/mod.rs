//! Text, pictures and pages, each made from a view alone.

mod ask;
mod json;
pub mod map;
mod page;
mod reading;
mod report;
mod special;
mod templates;

pub use json::json;
pub use page::{Page, ground};
pub use reading::reading;
pub use report::{MESSAGE_MARKS, notice, report};
pub use templates::{CLOSING, Cover, OPENING, Picture, Sheet, html, site_page, text};
