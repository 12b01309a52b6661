//! The examiner and the debrief: what the wording of a claim shows, and what to learn from a case.
