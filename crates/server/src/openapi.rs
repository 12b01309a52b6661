//! The one OpenAPI document, made from the routes and their types.

use std::sync::LazyLock;

use assize_record::Error;
use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::{asker::SESSION_COOKIE, routes};

const BEARER: &str = "An API token, a Supabase or Firebase token, the operator's key, or a report's token. A route may \
                      ask for a `person` (anybody signed in), a `player` (one who is not banned), or a role.";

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
        components["securitySchemes"]["bearer"] =
            json!({"type": "http", "scheme": "bearer", "description": BEARER});
        components["securitySchemes"]["session"] =
            json!({"type": "apiKey", "in": "cookie", "name": SESSION_COOKIE});
        document["security"] = json!([{}, {"bearer": []}, {"session": []}]);
        let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
        for operation in paths.filter_map(Value::as_object_mut).flat_map(|path| path.values_mut()) {
            operation["responses"]["default"] = json!({"$ref": "#/components/responses/Failure"});
            if let Some(access) = operation.pointer("/security/0/bearer").cloned() {
                operation["security"] = json!([{"bearer": access}, {"session": access}]);
            }
        }
        document
    });
    &DOCUMENT
}
