//! Classes: the codes that let pupils in, and the pace of a projected trial.

mod code;
mod pace;
mod tally;

pub use self::{
    code::ClassCode,
    pace::{Beat, ClassTrialStage, Pace},
    tally::ClassTally,
};
