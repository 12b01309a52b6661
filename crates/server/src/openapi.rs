//! The one OpenAPI document, made from the routes and their types.

use std::sync::LazyLock;

use assize_record::Error;
use serde_json::{Map, Value, json};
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
        spread_answer(&mut components["schemas"]);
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
            if let Some(data) = operation.pointer_mut("/responses/200/content/text~1event-stream/schema") {
                *data = stream_event(data);
            }
            if let Some(access) = operation.pointer("/security/0/bearer").cloned() {
                operation["security"] = json!([{"bearer": access}, {"session": access}]);
            }
        }
        document
    });
    &DOCUMENT
}

/// A stream's schema is that of one event, whose `data` is JSON in a string.
fn stream_event(data: &Value) -> Value {
    let data = json!({"type": "string", "contentMediaType": "application/json", "contentSchema": data});
    json!({"type": "object", "required": ["data"], "properties": {"id": {"type": "string"}, "data": data}})
}

/// Makes an answer's fields optional ones of a report. As derived, a report must be an answer or null.
fn spread_answer(schemas: &mut Value) {
    let answer = fields(&schemas["Answer"], schemas);
    let mut report = schemas["Report"]["allOf"][1].take();
    report["description"] = schemas["Report"]["description"].take();
    report["properties"].as_object_mut().expect("the second part has its own fields").extend(answer);
    schemas["Report"] = report;
}

/// An object's fields, with those that are flattened into it.
fn fields(object: &Value, schemas: &Value) -> Map<String, Value> {
    let name = object["$ref"].as_str().and_then(|path| path.rsplit('/').next());
    let object = name.map_or(object, |name| &schemas[name]);
    let flattened = object["allOf"].as_array().into_iter().flatten().flat_map(|part| fields(part, schemas));
    flattened.chain(object["properties"].as_object().cloned().unwrap_or_default()).collect()
}
