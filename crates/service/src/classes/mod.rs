//! Classes.

mod classroom;
