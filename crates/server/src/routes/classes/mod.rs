//! Classes.

mod classroom;

pub use self::classroom::keep_out_stakes;
