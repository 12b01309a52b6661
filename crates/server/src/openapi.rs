//! The one OpenAPI document, made from the routes and their types.

use std::sync::LazyLock;

use assize_record::Error;
use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::routes;

/// The court's events that no route gives.
const PRIVATE_EVENTS: [&str; 4] = ["returned", "filed", "noted", "skipped"];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Assize",
        description = "Puts a claim on trial. Ignore fields, events and codes that you do not know."
    ),
    components(schemas(Error, assize_service::ExportFormat))
)]
pub(crate) struct Outline;

/// The whole API.
pub fn openapi() -> &'static Value {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
        let mut document = json!(routes::all().into_openapi());
        let components = &mut document["components"];
        if let Some(events) = components["schemas"]["Event"]["oneOf"].as_array_mut() {
            events.retain(|event| {
                !PRIVATE_EVENTS.iter().any(|name| event["properties"]["type"]["enum"][0] == *name)
            });
        }
        components["responses"]["Failure"] = json!({
            "description": "An error. 429, and 503 for a full queue, come with `Retry-After`.",
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
        });
        components["securitySchemes"]["bearer"] = json!({"type": "http", "scheme": "bearer", "description": "The operator's key, or a report's token."});
        document["security"] = json!([{}, {"bearer": []}]);
        let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
        for operation in paths.filter_map(Value::as_object_mut).flat_map(|path| path.values_mut()) {
            operation["responses"]["default"] = json!({"$ref": "#/components/responses/Failure"});
        }
        document
    });
    &DOCUMENT
}
