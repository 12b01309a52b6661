//! The shapes of which every reply's schema is built.

pub(super) use assize_chat::shape::{list, object, one_of, schema, text, up_to};
use assize_record::Exhibit;
use serde_json::Value;

pub(super) fn exhibit_id(exhibits: &[Exhibit]) -> Value {
    one_of(exhibits.iter().map(|exhibit| exhibit.id.to_string()).chain(["none".to_owned()]))
}
