pub mod crypto;
pub mod orders;
pub mod render;
pub mod rules;
pub mod scenario;
pub mod seat;
pub mod text;
pub mod view;
