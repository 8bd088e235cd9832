//! Players that are programs. They see one side's view and nothing else.

mod random;
mod script;

pub use random::RandomPlayer;
pub use script::random_orders;
pub use script::random_orders as suggest;
