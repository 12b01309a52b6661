//! The examiner: what the wording of a text shows.

use assize_record::{Examination, Language};

use crate::Context;

/// The techniques, alerts and signs of reliability in a text.
pub fn examine(_text: &str, _context: &Context) -> Examination {
    Examination::default()
}

/// Whether a text is about health, illness, medicine or diet.
pub fn is_about_health(_text: &str, _language: Language) -> bool {
    false
}

/// Whether believing a text could lead to a dangerous medical decision. Such a text is about health, and
/// [`examine`] gives it a health alert.
pub fn is_medically_dangerous(_text: &str, _language: Language) -> bool {
    false
}
